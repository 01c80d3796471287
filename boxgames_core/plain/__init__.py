"""The coach and the board for a game that brings none of its own."""
