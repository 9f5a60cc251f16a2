"""The limits of level 8K. Level `none` has none."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import pairwise

from irupgrade import ir
from irupgrade.chain import StepRewriter, step
from irupgrade.ir.dense import scalar_width

from ..tensors import CONVOLUTIONS, POOLS, constant_integers, element_of, shape_of, with_shape
from .compliance import V1_0, table
from .editing import Builder, become
from .environment import environment_around
from .regions import CONTROL_FLOW

_COUNTS_PADDING_AS_RANK = 22
_AXES_A_PAD = 2  # with the unpadded axes before them, that is a rank of 3 and six amounts


def beyond_8k(op: ir.Op, version: str, module: ir.Module) -> str | None:
    """What puts the op beyond the level."""
    for value in (*op.operands, *op.results):
        shape = value.type.shape if isinstance(value.type, ir.TensorType) else ()
        if shape is None or (version == V1_0 and ir.DYNAMIC in shape):
            return "an unranked tensor" if shape is None else "a dynamic size"
    limits = table()["level_8k"]
    return next((f"{name} is {limits[name]}" for name, size in _measures(op, module) if size > limits[name]), None)


def _measures(op: ir.Op, module: ir.Module) -> Iterator[tuple[str, int]]:
    for value in (*op.operands, *op.results):
        if isinstance(value.type, ir.TensorType) and (shape := value.type.shape):
            yield "MAX_RANK", len(shape)
            size = max(1, (scalar_width(element_of(value)) or 0) // 8)
            yield "MAX_LOG2_SIZE", 0 if ir.DYNAMIC in shape else (size * math.prod(shape)).bit_length()
    yield "MAX_TENSOR_LIST_SIZE", max(len(op.operands) - (op.name == "tosa.cond_if"), len(op.results))
    if op.name in (*CONVOLUTIONS, *POOLS):
        yield from (("MAX_STRIDE", each) for each in op.integers("stride"))
        lists = [op.integers(name) for name in ("kernel", "pad", "out_pad") if name in op.attributes]
        yield from (("MAX_KERNEL", each) for numbers in lists for each in numbers)
    if op.name in CONVOLUTIONS:
        weights = shape_of(op.operands[1]) or ()
        kernel = weights[:2] if op.name == "tosa.depthwise_conv2d" else weights[1:-1]
        dilation = op.integers("dilation") if "dilation" in op.attributes else [1] * len(kernel)
        yield from (("MAX_KERNEL", max(size, 1) * each) for size, each in zip(kernel, dilation, strict=True))
    elif op.name in ("tosa.fft2d", "tosa.rfft2d"):
        yield from (("MAX_KERNEL", size) for size in (shape_of(op.operands[0]) or ())[1:])
    elif op.name == "tosa.resize" and (scale := constant_integers(op.operands[1], module)):
        yield from (("MAX_SCALE", up // max(down, 1)) for up, down in (scale[:2], scale[2:]))
    elif op.name in CONTROL_FLOW:
        yield "MAX_NESTING", _depth(op) + 1


def _depth(op: ir.Op) -> int:
    parent = op.parent_op
    return 0 if parent is None or op.name in ("func.func", "builtin.module") else _depth(parent) + 1


@step(
    "tosa.pad-within-level",
    reason="LLVM 22's validator takes the length of `padding` for a rank, so at level 8K a pad has three axes at most.",
    ops=["tosa.pad"],
    example="""
        %0 = "tosa.const_shape"() <{values = dense<[0, 0, 1, 1, 1, 1, 0, 0]> : tensor<8xindex>}> : () -> !tosa.shape<8>
        %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
        %2 = "tosa.pad"(%x, %0, %1) : (tensor<1x2x2x3xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x4x4x3xf32>
    """,
)
def pad_within_level(op: ir.Op, rewriter: StepRewriter) -> None:
    value, padding, fill = op.operands
    amounts, shape = constant_integers(padding, rewriter.module) or [], list(shape_of(value) or ())
    if rewriter.target.newest != _COUNTS_PADDING_AS_RANK or len(amounts) <= table()["level_8k"]["MAX_RANK"]:
        return
    environment = environment_around(op)
    if not value.shaped_type.is_static or min(amounts) < 0 or (environment and environment.level == "none"):
        return
    emit = Builder.before(op, rewriter)
    padded = [axis for axis in range(len(shape)) if any(amounts[2 * axis : 2 * axis + 2])]
    for axes in (padded[at : at + _AXES_A_PAD] for at in range(0, len(padded), _AXES_A_PAD)):
        # An axis takes in the unpadded ones after it, and is then padded by whole multiples of them.
        groups = list(pairwise([0, *axes, len(shape)]))
        flat = emit.reshape(value, [math.prod(shape[start:end]) for start, end in groups])
        scaled = [0, 0]
        for start, end in groups[1:]:
            scaled += [each * math.prod(shape[start + 1 : end]) for each in amounts[2 * start : 2 * start + 2]]
            shape[start] += sum(amounts[2 * start : 2 * start + 2])
        type = with_shape(value, [math.prod(shape[start:end]) for start, end in groups])
        value = emit.builder.value("tosa.pad", [flat, emit.const_shape(scaled), fill], type)
    become(op, "tosa.reshape", [value, emit.const_shape(shape)], rewriter)
    if padding.defining_op:
        rewriter.erase_if_unused(padding.defining_op)
