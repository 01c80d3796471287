"""The app as a plain object: the screens, and `Box`, which takes events and gives pages."""
