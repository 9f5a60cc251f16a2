"""The ub dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.custom_parser import CustomParser
from irupgrade.text.ops.state import OperationState

from .registry import completes, implies

_POISON = ir.DialectAttr("ub", ("poison",))

implies("ub", {"value": _POISON})


@completes("ub.poison")
def poison(parser: CustomParser, op: OperationState) -> None:
    op.attributes.setdefault("value", _POISON)
