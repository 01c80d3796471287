"""How backgammon looks on a screen and in figures."""
