"""Ops on `!tosa.shape` that older releases lack. Where the sizes are constants, they are worked out here."""

from __future__ import annotations

from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter, expansion

from .constant_values import drop_operands
from .spec.constant_operands import known_sizes, shape_arithmetic
from .tensors import is_true

folded_shapes = replace(
    shape_arithmetic,
    id="tosa.folded-shapes",
    release=22,
    reason="`dim` and the ops that compute shapes become the constants that they yield.",
    is_only_down=True,
)


@expansion(
    "tosa.unused-shapes",
    release=20,
    reason="A `const_shape` that nothing uses is left out.",
    ops=["tosa.const_shape"],
    example="""
        %unused = "tosa.const_shape"() <{value = dense<[1, 2]> : tensor<2xindex>}> : () -> !tosa.shape<2>
        %0 = "tosa.abs"(%x) : (tensor<4xf32>) -> tensor<4xf32>
    """,
)
def unused_shapes(op: ir.Op, rewriter: StepRewriter) -> None:
    if not rewriter.users(op.result):
        rewriter.erase(op)


@expansion(
    "tosa.asserted-shapes",
    release=23,
    reason="An `assert_equal_shape` that is known to hold is left out.",
    ops=["tosa.assert_equal_shape"],
    example="""
        %0 = "tosa.const_shape"() <{values = dense<[1, 2]> : tensor<2xindex>}> : () -> !tosa.shape<2>
        "tosa.assert_equal_shape"(%0, %0) <{allow_broadcast = false}> : (!tosa.shape<2>, !tosa.shape<2>) -> ()
    """,
)
def asserted_shapes(op: ir.Op, rewriter: StepRewriter) -> None:
    for left, right in zip(*(known_sizes(each, rewriter.module, {}) for each in op.operands), strict=True):
        if left != right and not (is_true(op, "allow_broadcast") and 1 in (left, right)):
            raise Blocked(f"it fails, since the sizes {left} and {right} differ", "Correct the shapes.")
    drop_operands(op, 0, 2, rewriter)
    rewriter.erase(op)


@expansion(
    "tosa.adaptive-pools",
    release=23,
    reason="An adaptive pool whose kernel, stride and padding are constants is a plain one.",
    ops=["tosa.avg_pool2d_adaptive", "tosa.max_pool2d_adaptive"],
    example="""
        %two = "tosa.const_shape"() <{values = dense<2> : tensor<2xindex>}> : () -> !tosa.shape<2>
        %pad = "tosa.const_shape"() <{values = dense<0> : tensor<4xindex>}> : () -> !tosa.shape<4>
        %0 = "tosa.max_pool2d_adaptive"(%x, %two, %two, %pad)
            : (tensor<1x4x4x1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x2x2x1xf32>
    """,
)
def adaptive_pools(op: ir.Op, rewriter: StepRewriter) -> None:
    operands = zip(("kernel", "stride", "pad"), op.operands[-3:], strict=True)
    op.attributes.update({name: ir.i64_array(known_sizes(value, rewriter.module, {})) for name, value in operands})
    drop_operands(op, len(op.operands) - 3, len(op.operands), rewriter)
    rewriter.rename(op, op.name.removesuffix("_adaptive"))
