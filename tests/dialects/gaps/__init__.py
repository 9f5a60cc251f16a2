"""For a dialect NAME, `KNOWN_GAPS` in NAME.py names the ops whose custom syntax is not read, or not printed, yet."""
