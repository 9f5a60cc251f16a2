"""The custom syntax of the ptr dialect."""

from __future__ import annotations

from dataclasses import replace

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.inference import booleans_like
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Inferred, Syntax, Written

SYNTAX = Syntax()


def _metadata(pointer: ir.Type) -> ir.Type:
    return ir.DialectType("ptr", ("ptr_metadata<", pointer, ">"))


@SYNTAX.infers("ptr.from_ptr")
def metadata_of_result(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    return {"metadata": _metadata(types["result"][0])}


@SYNTAX.infers("ptr.get_metadata")
def metadata_of_operand(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    return {"result": _metadata(types["ptr"][0])}


@SYNTAX.infers("ptr.gather", "ptr.scatter", "ptr.masked_load", "ptr.masked_store")
def mask(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    values = types.get("value") or types["result"]
    return {"mask": booleans_like(values[0])}


@SYNTAX.infers("ptr.ptr_add")
def sum_type(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    """One pointer and several offsets give several pointers."""
    base, offset = types["base"][0], types["offset"][0]
    if isinstance(offset, ir.ShapedType) and not isinstance(base, ir.ShapedType):
        return {"result": replace(offset, element=base)}
    return {"result": base}
