"""Ops, forms of ops and annotations that older releases lack."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import Blocked, OnOps, Step, StepRewriter, expansion

from .emitter import Emitter
from .tensors import dims_of, first_known, is_float, shape_of, with_shape


def _repeat_single_batch(op: ir.Op, rewriter: StepRewriter) -> None:
    if any(len(shape_of(each) or ()) != 3 for each in op.operands[:2]):
        return
    batches = [dims_of(each, 3)[0] for each in op.operands[:2]]
    if batches.count(1) != 1:
        return
    single = batches.index(1)
    count = first_known(batches[1 - single], dims_of(op.result, 3)[0])
    if count == ir.DYNAMIC and rewriter.source.has_changes_of(rewriter.release):
        raise Blocked("it broadcasts one matrix to a batch of unknown size", "Give the batch a static size.")
    if count > 1:
        emit = Emitter.for_expansion(rewriter.before(op), rewriter)
        op.operands[single] = emit.tile(op.operands[single], [count, 1, 1])


matmul_broadcast = Step(
    id="tosa.matmul-broadcast",
    release=24,
    reason="A batch of one matrix, which `matmul` would broadcast, is repeated by `tile`.",
    action=OnOps(("tosa.matmul",), _repeat_single_batch),
    example="""
        %0 = "tosa.matmul"(%a, %b, %zero, %zero)
            : (tensor<5x2x3xf32>, tensor<1x3x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<5x2x4xf32>
    """,
    is_only_down=True,
)


@expansion(
    "tosa.transposed-matmul",
    release=23,
    reason="`matmul_t` is a `matmul` after a `transpose` of its second operand.",
    ops=["tosa.matmul_t"],
    example="""
        %0 = "tosa.matmul_t"(%a, %b, %zero, %zero)
            : (tensor<5x2x3xf32>, tensor<1x4x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<5x2x4xf32>
    """,
)
def transposed_matmul(op: ir.Op, rewriter: StepRewriter) -> None:
    if len(shape_of(op.operands[1]) or ()) != 3:
        raise Blocked("its second operand is not known to have rank 3", "Name a target that has `matmul_t`.")
    _repeat_single_batch(op, rewriter)
    batch, columns, inner = dims_of(op.operands[1], 3)
    type = with_shape(op.operands[1], (batch, inner, columns))
    op.operands[1] = rewriter.before(op).value("tosa.transpose", op.operands[1:2], type, perms=ir.i32_array([0, 2, 1]))
    rewriter.rename(op, "tosa.matmul")


@expansion(
    "tosa.without-target-env",
    release=22,
    reason="`tosa.target_env`, which only tells the validator what to allow, is dropped with a warning.",
    ops=["builtin.module"],
    example="""
        "builtin.module"() ({
          %0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
        }) {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int],
            extensions = [int16]>} : () -> ()
    """,
)
def without_target_env(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.attributes.pop("tosa.target_env", None):
        rewriter.warn(op, "`tosa.target_env` is dropped: give the profiles and the level to `--tosa-validate`")


def _become_math(op: ir.Op, rewriter: StepRewriter) -> None:
    if not is_float(op.result) or op.operands[0].type != op.result.type:
        return
    rewriter.rename(op, op.name.replace("tosa.", "math."))
    rewriter.warn(op, f"TOSA lacks it before LLVM {rewriter.release}, so it becomes `{op.name}`")


sin_and_cos = Step(
    id="tosa.sin-and-cos",
    release=19,
    reason="`sin` and `cos` become the ops of the math dialect that they are lowered to, with a warning.",
    action=OnOps(("tosa.cos", "tosa.sin"), _become_math),
    example='%0 = "tosa.sin"(%x) : (tensor<4xf32>) -> tensor<4xf32>',
    is_only_down=True,
)

erf = Step(
    id="tosa.erf-as-math",
    release=17,
    reason="`erf` becomes the op of the math dialect that it is lowered to, with a warning.",
    action=OnOps(("tosa.erf",), _become_math),
    example='%0 = "tosa.erf"(%x) : (tensor<4xf32>) -> tensor<4xf32>',
    is_only_down=True,
)
