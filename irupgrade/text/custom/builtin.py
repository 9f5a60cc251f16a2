"""The builtin dialect, which had the function op until LLVM 14."""

from __future__ import annotations

from .functions import function
from .registry import parses

parses("builtin.func")(function)
