"""The text of ops: generic syntax, formats, and what a dialect needs to bring a custom syntax."""
