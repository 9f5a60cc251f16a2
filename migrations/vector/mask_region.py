"""What the region of `vector.mask` may hold."""

from irupgrade import ir
from irupgrade.chain import Step, refuse
from irupgrade.schema.load import op_history

_MASKABLE = frozenset(
    f"vector.{name}"
    for name in (
        "contract",
        "gather",
        "multi_reduction",
        "outerproduct",
        "reduction",
        "transfer_read",
        "transfer_write",
    )
)


def _masks_other_op(op: ir.Op) -> str | None:
    masked = op.regions[0].entry.ops[:-1]
    # An op without a schema may implement the interface.
    if not masked or masked[0].name in _MASKABLE or not op_history(masked[0].name):
        return None
    return f"it masks {masked[0].name}, for which a mask has no meaning"


def _yields_other_values(op: ir.Op) -> str | None:
    *masked, terminator = op.regions[0].entry.ops
    if not masked or masked[0].results == terminator.operands:
        return None
    return "it yields something other than the results of the op that it masks"


maskable_ops = Step(
    id="vector.maskable-ops",
    release=20,
    landed=("2024-08-05", "2025-01-29"),
    reason="`mask` takes only an op that can be masked.",
    action=refuse(["vector.mask"], _masks_other_op, "Move the op out, and choose its lanes with `arith.select`."),
    example="""
        %0 = "vector.mask"(%mask) ({
          %1 = "arith.negf"(%v) : (vector<4xf32>) -> vector<4xf32>
          "vector.yield"(%1) : (vector<4xf32>) -> ()
        }) : (vector<4xi1>) -> vector<4xf32>
    """,
)

masked_results = Step(
    id="vector.masked-results",
    release=21,
    landed=("2025-03-26", "2025-07-15"),
    reason="`mask` yields the results of the op that it masks.",
    action=refuse(["vector.mask"], _yields_other_values, "Yield those results."),
    example="""
        %0 = "vector.mask"(%mask) ({
          %1 = "vector.reduction"(%v) <{kind = #vector.kind<add>}> : (vector<4xf32>) -> f32
          "vector.yield"(%x) : (f32) -> ()
        }) : (vector<4xi1>) -> f32
    """,
)
