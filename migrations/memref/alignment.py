"""How alignment is asked for and promised."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, StepRewriter, step


def _drop_result(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.results:
        rewriter.replace_uses(op.results.pop(), op.operands[0])


@step(
    "memref.assume-alignment-result",
    release=21,
    upstream="139521",
    landed="2025-05-18",
    reason="`assume_alignment` returns its memref.",
    ops=["memref.assume_alignment"],
    covers=["result"],
    back=_drop_result,
    example='"memref.assume_alignment"(%m) <{alignment = 16 : i32}> : (memref<4xf32>) -> ()',
)
def assume_alignment_result(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.results:
        return
    # Its users stay with the operand, as they do when LLVM 21 reads the old custom syntax.
    op.results.append(ir.Value(op.operands[0].type, op))
    rewriter.warn(op, "nothing uses its new result, so an optimiser may drop the assumption")


@step(
    "memref.alignment-power-of-two",
    release=22,
    landed=("2025-07-15", "2025-11-25"),
    reason="The `alignment` of an allocation or a global must be a power of two.",
    ops=["memref.alloc", "memref.alloca", "memref.realloc", "memref.global"],
    covers=["alignment"],
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "memref.alloc"() <{alignment = 0 : i64, operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<4xf32>
    """,
)
def alignment_power_of_two(op: ir.Op, rewriter: StepRewriter) -> None:
    alignment = op.attributes.get("alignment")
    if not isinstance(alignment, ir.IntegerAttr) or (alignment.value > 0 and alignment.value.bit_count() == 1):
        return
    if alignment.value <= 0:
        del op.attributes["alignment"]
        return
    # Rounding up keeps every power of two that the address was known to be a multiple of.
    rounded = 1 << alignment.value.bit_length()
    op.attributes["alignment"] = ir.IntegerAttr(rounded, alignment.type)
    rewriter.warn(op, f"its alignment of {alignment.value} is rounded up to {rounded}")
