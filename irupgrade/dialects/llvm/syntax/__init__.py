"""The custom syntax of the llvm dialect, by the kind of op."""

from irupgrade.text.ops.syntax import Syntax

from . import control, flags, keywords, memory, symbols, values

SYNTAX = Syntax(control.SYNTAX, flags.SYNTAX, keywords.SYNTAX, memory.SYNTAX, symbols.SYNTAX, values.SYNTAX)
