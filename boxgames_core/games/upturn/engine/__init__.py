"""How good is a move in Upturn? A weighted sum of what a player can see."""
