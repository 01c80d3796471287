"""Reasoning from what one player sees: how good a move is, and what the others may hold."""
