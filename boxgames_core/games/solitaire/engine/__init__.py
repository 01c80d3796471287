"""What computers need to play and to learn the game."""
