"""How peg solitaire looks on a screen and in figures."""
