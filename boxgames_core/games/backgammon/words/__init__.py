"""What the board and the coach say."""
