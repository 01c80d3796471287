"""What the rules and the notation both need to know of a position."""
