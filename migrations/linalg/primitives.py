"""`map`, `reduce`, `transpose`, `broadcast` and `softmax`, as the `generic` ops that came before them."""

from __future__ import annotations

import math
from collections.abc import Sequence

from irupgrade import ir
from irupgrade.chain import Blocked, OnOps, Step, StepRewriter, expansion

from ..builtin.reshapes import size_of
from .map_init_argument import map_to_generic
from .structured import generalize, new_generic, replace_by_generic, shape_of


def _without(loops: int, dropped: Sequence[int]) -> ir.AffineMapAttr:
    return ir.AffineMapAttr.selecting(loops, [loop for loop in range(loops) if loop not in dropped])


def _to_generic(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.name == "linalg.map":
        map_to_generic(op, rewriter)
        return
    count, loops = len(op.operands) // 2, max(len(shape_of(each)) for each in op.operands)
    source = target = ir.AffineMapAttr.identity(loops)
    if op.name == "linalg.reduce":
        target = _without(loops, op.integers("dimensions"))
    elif op.name == "linalg.broadcast":
        source = _without(loops, op.integers("dimensions"))
    else:
        source = ir.AffineMapAttr.selecting(loops, map(op.integers("permutation").index, range(loops)))
    rewriter.set_segments(op, [op.operands[:count], op.operands[count:]])
    generalize(op, rewriter, [source] * count + [target] * count, "dimensions", "permutation")


primitives = Step(
    id="linalg.primitives-to-generic",
    release=16,
    reason="`map`, `reduce`, `transpose` and `broadcast` become `generic`.",
    action=OnOps(("linalg.map", "linalg.reduce", "linalg.transpose", "linalg.broadcast"), _to_generic),
    example="""
        %0 = "linalg.transpose"(%x, %init) ({
        ^bb0(%in: f32, %out: f32):
          "linalg.yield"(%in) : (f32) -> ()
        }) {permutation = array<i64: 1, 2, 0>} : (tensor<2x3x4xf32>, tensor<3x4x2xf32>) -> tensor<3x4x2xf32>
    """,
    is_only_down=True,
)


@expansion(
    "linalg.softmax-to-generics",
    release=17,
    reason="`softmax` becomes a maximum, exponentials, their sum and a division, as it does when it is lowered.",
    ops=["linalg.softmax"],
    example="""
        %0 = "linalg.softmax"(%x, %init) {dimension = 1 : i64} : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
    """,
)
def softmax(op: ir.Op, rewriter: StepRewriter) -> None:
    source, output = op.operands
    shape, element = shape_of(source), source.shaped_type.element
    are_tensors = all(isinstance(each.type, ir.TensorType) for each in op.operands)
    if not are_tensors or not isinstance(element, ir.FloatType) or output.shaped_type.element != element:
        raise Blocked("only a `softmax` on tensors of one float type has a lowering", "Name a target from LLVM 17 on.")
    dimension, before = op.attribute("dimension", ir.IntegerAttr).value, rewriter.before(op)
    whole, row = ir.AffineMapAttr.identity(len(shape)), _without(len(shape), [dimension])
    kept = [at for at in range(len(shape)) if at != dimension]
    sizes = [size_of(before, source, at) for at in kept if shape[at] == ir.DYNAMIC]
    rows = before.value("tensor.empty", sizes, ir.TensorType(tuple(shape[at] for at in kept), element))

    def reduced(values: ir.Value, name: str, start: float) -> ir.Value:
        first = before.value("arith.constant", (), element, value=ir.FloatAttr.of(start, element))
        filled = new_generic(rewriter, op, [rows], [ir.AffineMapAttr.identity(len(kept))], lambda *_: first).result
        return new_generic(
            rewriter, op, [values, filled], [whole, row], lambda body, pair: body.value(name, pair, element)
        ).result

    def exponential(body: ir.Builder, elements: list[ir.Value]) -> ir.Value:
        return body.value("math.exp", [body.value("arith.subf", elements[:2], element)], element)

    def quotient(body: ir.Builder, elements: list[ir.Value]) -> ir.Value:
        return body.value("arith.divf", elements[:2], element)

    greatest = reduced(source, "arith.maxf", -math.inf)
    powers = new_generic(rewriter, op, [source, greatest, output], [whole, row, whole], exponential).result
    total = reduced(powers, "arith.addf", 0)
    result = new_generic(rewriter, op, [powers, total, output], [whole, row, whole], quotient)
    replace_by_generic(op, rewriter, result, "dimension")
