"""A live class as plain objects: its steps, its pupils, their work, and what each screen shows."""
