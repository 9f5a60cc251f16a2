"""The custom syntax of the arith dialect."""

from irupgrade.text.ops.common.simple import parse_select, print_select
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

SYNTAX.parses("arith.select")(parse_select)
SYNTAX.prints("arith.select")(print_select)
