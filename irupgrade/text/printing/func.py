"""The func dialect."""

from .registry import prints
from .shared import function

prints("func.func")(function)
