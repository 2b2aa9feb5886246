"""What the game is: rules, positions, moves, notation, the referee and drawing."""
