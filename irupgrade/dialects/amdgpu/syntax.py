"""The custom syntax of the amdgpu dialect."""

from __future__ import annotations

import re
from collections.abc import Mapping

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

_DIMENSIONS = re.compile(r"(\d{1,9})\s*x\s*(\d{1,9})\s*x\s*(\d{1,9})")


@SYNTAX.parses_directive("MNKDimensionList")
def parse_dimensions(parser: OpAsmParser, op: OperationState) -> tuple[ir.Attribute, ...]:
    """integer `x` integer `x` integer"""
    found = parser.expect_pattern(_DIMENSIONS, "three dimensions, as in `16x16x16`")
    return tuple(ir.IntegerAttr(int(size), ir.I32) for size in re.findall(r"\d+", found[0]))


@SYNTAX.prints_directive("MNKDimensionList")
def print_dimensions(printer: OpAsmPrinter, *sizes: ir.Attribute | None) -> None:
    printer.write("x".join(str(size.value) for size in sizes if isinstance(size, ir.IntegerAttr)))


@SYNTAX.infers("amdgpu.make_dma_descriptor", "amdgpu.make_gather_dma_descriptor")
def mask(parser: OpAsmParser, op: OperationState, types: Mapping[str, list[ir.Type]]) -> Mapping[str, ir.Type]:
    return {"workgroup_mask": ir.VectorType((16,), ir.I1)}
