"""Whether a consumer reads a file correctly as it is, and if not, whether an upgrade would help."""
