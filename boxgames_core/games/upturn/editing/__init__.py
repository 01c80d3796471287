"""Setting up a position by touch, and judging it."""
