"""The custom syntax of the x86 dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.inference import booleans_like
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Inferred, Syntax, Written

SYNTAX = Syntax()


def _in_either_dialect(name: str) -> tuple[str, str]:
    return f"x86.{name}", f"x86vector.{name}"


def _mask_integer(vector: ir.Type) -> ir.Type:
    """One bit for each element."""
    return ir.IntegerType(vector.shape[0]) if isinstance(vector, ir.VectorType) and vector.shape else vector


@SYNTAX.infers(*_in_either_dialect("avx512.mask.compress"))
def compress_mask(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    return {"k": booleans_like(types["dst"][0])}


@SYNTAX.infers(*_in_either_dialect("avx512.mask.rndscale"))
def rndscale_mask(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    return {"imm": _mask_integer(types["dst"][0])}


@SYNTAX.infers(*_in_either_dialect("avx512.mask.scalef"))
def scalef_mask(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    return {"k": _mask_integer(types["dst"][0])}


@SYNTAX.infers(*_in_either_dialect("avx512.vp2intersect"))
def intersection_masks(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    return dict.fromkeys(("k1", "k2"), booleans_like(types["a"][0]))
