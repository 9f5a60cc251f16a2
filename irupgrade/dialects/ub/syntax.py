"""The custom syntax of the ub dialect."""

from __future__ import annotations

from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from .quirks import POISON

SYNTAX = Syntax()


@SYNTAX.completes("ub.poison")
def poison(parser: OpAsmParser, op: OperationState) -> None:
    op.attributes.setdefault("value", POISON)
