"""The cf dialect."""

from __future__ import annotations

from .branches import switch_cases
from .registry import directive

directive("cf.SwitchOpCases")(switch_cases)
