"""What `plot` does to a matplotlib figure once it is drawn. These modules load matplotlib."""
