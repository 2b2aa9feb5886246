"""Positions, moves and rules as text, as a spreadsheet's export and as JSON: in and out."""
