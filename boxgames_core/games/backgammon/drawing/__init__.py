"""How backgammon looks on a screen."""
