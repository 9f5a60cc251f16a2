"""The custom syntax of the arm_sve dialect."""

from __future__ import annotations

from dataclasses import replace

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Inferred, Syntax, Written

SYNTAX = Syntax()

_PREDICATE_LANES = 16


def _svbool(mask: ir.Type) -> ir.Type:
    return replace(mask, shape=(*mask.shape[:-1], _PREDICATE_LANES)) if isinstance(mask, ir.VectorType) else mask


@SYNTAX.infers("arm_sve.convert_from_svbool")
def svbool_source(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    return {"source": _svbool(types["result"][0])}


@SYNTAX.infers("arm_sve.convert_to_svbool")
def svbool_result(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    return {"result": _svbool(types["source"][0])}
