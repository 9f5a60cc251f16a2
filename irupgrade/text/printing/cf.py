"""The cf dialect."""

from .registry import prints
from .shared import switch_cases

prints("cf.SwitchOpCases")(switch_cases)
