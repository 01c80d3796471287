"""The moves, what a player sees of a position, and what is possible in it."""
