"""Real builds of MLIR that the user names."""

from .executable import Tool, generic_print

__all__ = ["Tool", "generic_print"]
