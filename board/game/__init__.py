"""A whole game: the bag, the turns and the saved file."""
