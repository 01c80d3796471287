"""A game in progress: seats, chance, undo, the tutor, and how it is saved."""
