"""The func dialect."""

from __future__ import annotations

from .functions import function
from .registry import parses

parses("func.func")(function)
