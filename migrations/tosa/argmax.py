"""`argmax` comes to be verified, and gains a `nan_mode` whose default is not what it used to do."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, StepRewriter, step

from .emitter import Emitter, wrap_result
from .nan_modes import IGNORE, mark_first_nan
from .result_shapes import checked_axis
from .tensors import element_of, is_float, shape_of, with_element


@step(
    "tosa.argmax-integer-result",
    release=18,
    upstream="68410",
    landed="2023-10-09",
    reason="`argmax` must yield integers, along an axis that its input has.",
    ops=["tosa.argmax"],
    back=NOTHING_TO_UNDO,
    example='%0 = "tosa.argmax"(%x) <{axis = 1 : i64}> : (tensor<2x4xi32>) -> tensor<2xf32>',
)
def argmax_integer_result(op: ir.Op, rewriter: StepRewriter) -> None:
    shape, claimed = shape_of(op.operands[0]), element_of(op.result)
    if shape is not None:
        checked_axis(op, shape)
    if shape == ():
        op.operands[0] = Emitter.before(op, rewriter).reshape(op.operands[0], (1,))
    if is_float(op.result):
        wrap_result(op, rewriter, with_element(op.result, ir.I32), lambda emit, index: emit.cast(index, claimed))


def _shows_defaults(op: ir.Op, module: ir.Module) -> bool:
    """MLIR writes a default attribute out in bytecode and in `<{...}>`, so there its absence dates the op."""
    return module.source is None or op.span is None or "<{" in module.source.text[op.span[0] : op.span[1]]


def _may_be_from_either_side() -> Blocked:
    return Blocked(
        "it skips NaN before LLVM 20 and propagates it since, and the input may be from either side",
        "Pass --from with the release that wrote it.",
    )


def _without_nan_mode(op: ir.Op, rewriter: StepRewriter) -> None:
    is_unstated = "nan_mode" not in op.attributes and is_float(op.operands[0])
    if is_unstated and not rewriter.source.has_changes_of(rewriter.release):
        if _shows_defaults(op, rewriter.module):
            return
        raise _may_be_from_either_side()
    mark_first_nan(op, rewriter)
    op.attributes.pop("nan_mode", None)


@step(
    "tosa.argmax-nan-mode",
    release=20,
    as_is="misread",
    upstream="121951",
    landed=("2025-01-09", "2025-01-29"),
    reason="`argmax` gains a `nan_mode`. It used to skip NaN, and by default now propagates it.",
    ops=["tosa.argmax"],
    back=_without_nan_mode,
    example='%0 = "tosa.argmax"(%x) <{axis = 1 : i32}> : (tensor<2x4xf32>) -> tensor<2xi32>',
)
def argmax_nan_mode(op: ir.Op, rewriter: StepRewriter) -> None:
    is_newer = rewriter.source.has_changes_of(rewriter.release)
    if is_newer or "nan_mode" in op.attributes or not is_float(op.operands[0]):
        return
    if is_newer is None and not _shows_defaults(op, rewriter.module):
        raise _may_be_from_either_side()
    op.attributes["nan_mode"] = IGNORE
    rewriter.warn(op, "`nan_mode` is set to IGNORE, as it used to compute; the TOSA specification propagates NaN")
