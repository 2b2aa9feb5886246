"""`calcula dingo`: the command line of the card games."""
