"""The screen for setting up a position, and the ways to it and on from it."""
