"""The custom syntax of the cf dialect."""

from __future__ import annotations

from irupgrade.text.ops.common.branches import parse_switch_cases, print_switch_cases
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

SYNTAX.parses_directive("SwitchOpCases")(parse_switch_cases)
SYNTAX.prints_directive("SwitchOpCases")(print_switch_cases)
