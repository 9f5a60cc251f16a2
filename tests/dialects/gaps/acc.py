"""The acc ops whose custom syntax is kept as text."""

KNOWN_GAPS = ("acc.compute_region",)
