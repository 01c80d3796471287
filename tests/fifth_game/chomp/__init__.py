"""Chomp, as an example of a game that a package adds to the box."""
