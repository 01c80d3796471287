"""The documents of a live class. Each brings its styles and its script in one answer."""
