"""The text of attributes, types and locations."""
