"""What to play: listings, best moves and hints."""
