"""How large things may be. Each limit is far above real files, and keeps a small file from costing much."""

from irupgrade.errors import InputError

MAX_NESTING = 1000
"""Of regions, attributes and types."""

MAX_RANK = 1000
MAX_NUMBER_BITS = 8192
MAX_ALIGNMENT = 1 << 21

MAX_EXPANDED_SPLAT = 1 << 20
"""The elements of a splat that stands where a list of numbers is needed. Any other is never expanded."""

MAX_EXPANSION = 200
FREE_EXPANSION = 64 << 20
"""What is shared may be spelled out to this many bytes, and that many times its own size on top."""


class TooLarge(InputError):
    """Raised where the input's name is not known."""
