"""The custom syntax of the nvgpu dialect."""

from __future__ import annotations

from collections.abc import Mapping

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()


@SYNTAX.infers("nvgpu.mma.sp.sync")
def infer_metadata(parser: OpAsmParser, op: OperationState, types: Mapping[str, list[ir.Type]]) -> dict[str, ir.Type]:
    return {"sparseMetadata": ir.VectorType((2,), ir.IntegerType(16))}
