"""The arith dialect."""

from .registry import prints
from .shared import select

prints("arith.select")(select)
