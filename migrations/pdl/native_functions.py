"""LLVM 15 no longer passes constant parameters to the functions that a program registers with PDL."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter

PARAMETERS = ("constParams", "externalConstParams")


def drop_constant_parameters(op: ir.Op, rewriter: StepRewriter) -> None:
    for name in PARAMETERS:
        if name in op.attributes and op.attribute(name, ir.ArrayAttr).items:
            remedy = "Pass each as an attribute handle, and have the registered function take it as an argument."
            raise Blocked(f"{rewriter.changed_in} passes no constant parameters to native functions", remedy)
        op.attributes.pop(name, None)
