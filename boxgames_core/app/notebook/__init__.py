"""The Box of a board in a notebook or a class: what it opens on, and what it keeps."""
