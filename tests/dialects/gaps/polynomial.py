"""The dialect is gone, so its one op that C++ parses is kept as text."""

KNOWN_GAPS = ["polynomial.constant"]
