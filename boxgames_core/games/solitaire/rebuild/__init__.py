"""Rebuilds the shipped tables from nothing: `python -m boxgames_core.games.solitaire.rebuild`."""
