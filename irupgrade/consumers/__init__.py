"""Real builds of MLIR, as executables or Python bindings: probing them, and having them verify an output."""

from .executable import DEFAULT_TIMEOUT, Executable, Tool

__all__ = ["DEFAULT_TIMEOUT", "Executable", "Tool"]
