"""The custom syntax of the func dialect."""

from __future__ import annotations

from irupgrade.text.ops.common.functions import parse_function, print_function
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

SYNTAX.parses("func.func")(parse_function)
SYNTAX.prints("func.func")(print_function)
