"""What the box can show: a game, its review, a course. Each screen turns its state into a Page."""
