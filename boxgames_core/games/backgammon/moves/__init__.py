"""How the checkers move, and which plays a roll allows."""
