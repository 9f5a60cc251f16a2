"""`vector.mask` gives way to the masks that ops take themselves, and to `select`."""

from irupgrade import ir
from irupgrade.chain import Blocked, Step, StepRewriter, expansion

from ..arith.building import same_type, select
from .unmasking import REDUCTIONS, hoist, unmask_reduction

_TRANSFERS = ("vector.transfer_read", "vector.transfer_write")
_MASK_OF_GATHER = -2  # among its operands, ahead of the values for the lanes that are off


def _unmask(mask: ir.Op, rewriter: StepRewriter) -> None:
    *masked, terminator = mask.regions[0].entry.ops
    lanes, *passthru = mask.operands
    if not masked:
        build = rewriter.before(mask)
        values = [select(build, lanes, terminator.operands[0], each) for each in passthru]
        rewriter.replace(mask, values or terminator.operands)
        return
    (op,) = masked
    rewriter.update_operands(op)
    if op.name in REDUCTIONS:
        unmask_reduction(op, mask, rewriter)
    elif op.name in _TRANSFERS and not passthru and not rewriter.segments(op)[-1]:
        rewriter.set_segments(op, [*rewriter.segments(op)[:-1], [lanes]])
        hoist(op, mask, rewriter)
    elif op.name == "vector.gather" and not passthru:
        both = same_type(rewriter.before(mask), "arith.andi", lanes, op.operands[_MASK_OF_GATHER])
        op.operands[_MASK_OF_GATHER] = both
        hoist(op, mask, rewriter)
    else:
        raise Blocked(
            f"{op.name} cannot be masked like this before LLVM {rewriter.release}",
            "Lower it with the newer release first.",
        )


@expansion(
    "vector.expand-masked-computation",
    release=17,
    reason="A `mask` around anything but a transfer becomes a `select`, or the op's own mask.",
    ops=["vector.mask"],
    is_relaxation=True,
    example="""
        %0 = "vector.mask"(%mask) ({
          %1 = "vector.reduction"(%v) <{kind = #vector.kind<mul>}> : (vector<4xf32>) -> f32
          "vector.yield"(%1) : (f32) -> ()
        }) : (vector<4xi1>) -> f32
    """,
)
def masked_computation(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.regions[0].entry.ops[0].name not in _TRANSFERS:
        _unmask(op, rewriter)


mask = expansion(
    "vector.expand-mask",
    release=16,
    reason="A `mask` around a transfer becomes the transfer's own mask.",
    ops=["vector.mask"],
    example="""
        %0 = "vector.mask"(%mask) ({
          %1 = "vector.transfer_read"(%m, %i, %padding) {operand_segment_sizes = array<i32: 1, 1, 1, 0>,
              permutation_map = affine_map<(i) -> (i)>} : (memref<?xf32>, index, f32) -> vector<4xf32>
          "vector.yield"(%1) : (vector<4xf32>) -> ()
        }) : (vector<4xi1>) -> vector<4xf32>
    """,
)(_unmask)

MASKS: list[Step] = [masked_computation, mask]
