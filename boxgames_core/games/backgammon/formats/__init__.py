"""The files of other backgammon programs."""
