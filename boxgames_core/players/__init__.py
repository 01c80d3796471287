"""Whoever plays by itself: advice, bots, the arena and the tournament."""
