"""Carries a live class: its addresses, its sockets, who may do what, and its notebook's process.

What a class is, and what each of its screens shows, is in `boxgames_core.classroom`.
"""
