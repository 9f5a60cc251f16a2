"""The custom syntax of the builtin dialect, which had the function op until LLVM 14."""

from __future__ import annotations

from irupgrade.text.ops.common.functions import parse_function, print_function
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

SYNTAX.parses("builtin.func")(parse_function)
SYNTAX.prints("builtin.func")(print_function)
