"""A tournament on the projector, on a tablet, and in the teacher's own view."""
