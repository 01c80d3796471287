"""Reads a lesson's source without Jupyter: its cells, whom each is for, and its links."""
