"""One input from bytes to bytes: read it, upgrade it, write it."""
