"""The custom syntax of the arm_sme dialect."""

from __future__ import annotations

from dataclasses import replace

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.inference import booleans_like
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Inferred, Syntax, Written

SYNTAX = Syntax()

_WIDENING = [
    f"arm_sme.{kind}{direction}_{ways}way"
    for ways, kinds in ((2, ("fmop", "smop", "umop")), (4, ("smop", "umop", "sumop", "usmop")))
    for kind in kinds
    for direction in "as"
]


def _masks(types: Written) -> Inferred:
    return {"lhsMask": booleans_like(types["lhs"][0]), "rhsMask": booleans_like(types["rhs"][0])}


@SYNTAX.infers(*_WIDENING)
def widening_masks(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    return _masks(types)


@SYNTAX.infers("arm_sme.outerproduct")
def masks_and_tile(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    tile = types["lhs"][0]
    if isinstance(tile, ir.VectorType):
        tile = replace(tile, shape=tile.shape * 2, scalable=(0, 1))
    return {**_masks(types), "acc": tile, "result": tile}


@SYNTAX.infers("arm_sme.tile_load", "arm_sme.tile_store")
def tile_mask(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    tile = types.get("valueToStore") or types["result"]
    return {"mask": booleans_like(tile[0])} if op.shape.segmented else {}
