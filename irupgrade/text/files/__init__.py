"""Whole files of text: their chunks, aliases, names and comments, and which release they are from."""
