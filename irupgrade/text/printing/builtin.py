"""The builtin dialect."""

from .registry import prints
from .shared import function

prints("builtin.func")(function)
