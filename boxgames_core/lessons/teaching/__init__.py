"""The teacher's Python in a live class: it makes a notebook a deck, and draws for the tablets."""
