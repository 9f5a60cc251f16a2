"""Which LLVM commit to pin. docs/pins.md describes these names."""

from .comparison import Comparison, compare_pins
from .green import Green, find_green

__all__ = ["Comparison", "Green", "compare_pins", "find_green"]
