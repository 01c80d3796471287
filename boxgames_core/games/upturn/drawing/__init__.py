"""How Upturn looks on a screen."""
