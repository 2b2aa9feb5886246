"""The operations, served to other programs: over standard input and output, and over HTTP."""
