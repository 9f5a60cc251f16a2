"""How a reduction combines its elements: `#vector.kind`."""

import re

from irupgrade import ir
from irupgrade.chain import Blocked, Step, StepRewriter, convert_attributes, step

from ..arith.constants import identity_of, splat_constant

_COMBINERS = {"maxf": "arith.maximumf", "minf": "arith.minimumf"}
_SKIPPING_NAN = {"maxf": "maxnumf", "minf": "minnumf"}
_PROPAGATING_NAN = {"maxf": "maximumf", "minf": "minimumf"}
_ANY_ELEMENT = ("add", "mul", "and", "or", "xor")  # in arith these end in `f` or `i`


def kind_of(op: ir.Op) -> str:
    if "kind" not in op.attributes:
        return "add"
    found = re.fullmatch(r"kind\s*<\s*(\w+)\s*>", str(op.attribute("kind", ir.DialectAttr).body[0]))
    if not found:
        raise ir.Malformed("`kind` is not a `#vector.kind`")
    return found[1]


def _kind(name: str) -> ir.Attribute:
    return ir.enum_attr("vector", "kind", name)


reduction_kind = Step(
    id="vector.reduction-kind",
    release=15,
    reason="The `kind` of `reduction` goes from a string to `#vector.kind`.",
    action=convert_attributes(
        ["vector.reduction"], ["kind"], lambda kind: _kind(kind.value) if isinstance(kind, ir.StringAttr) else None
    ),
    example='%0 = "vector.reduction"(%v) {kind = "add"} : (vector<4xf32>) -> f32',
)


@step(
    "vector.multi-reduction-accumulator",
    release=15,
    reason="`multi_reduction` takes an accumulator.",
    ops=["vector.multi_reduction"],
    covers=["acc"],
    example="""
        %0 = "vector.multi_reduction"(%v) {kind = #vector.kind<mul>, reduction_dims = [0]}
            : (vector<2x4xf32>) -> vector<4xf32>
    """,
)
def multi_reduction_accumulator(op: ir.Op, rewriter: StepRewriter) -> None:
    if len(op.operands) != 1:
        return
    kind, element = kind_of(op), ir.element_of(op.result.type)
    suffix = "" if kind not in _ANY_ELEMENT else "f" if isinstance(element, ir.FloatType) else "i"
    identity = identity_of(_COMBINERS.get(kind, f"arith.{kind}{suffix}"), element)
    if identity is None:
        raise Blocked(f"`{kind}` is not defined for its elements", "Use a kind that suits the element type.")
    op.operands.append(splat_constant(rewriter.before(op), op.result.type, identity))


@step(
    "vector.float-extrema",
    release=18,
    upstream="75901",
    reason="`maxf` and `minf` split into `maximumf` and `minimumf`, and `maxnumf` and `minnumf` that skip NaN.",
    ops=[f"vector.{name}" for name in ("contract", "multi_reduction", "outerproduct", "reduction", "scan")],
    covers=["#vector.kind", "cases"],
    example='%0 = "vector.reduction"(%v, %acc) <{kind = #vector.kind<maxf>}> : (vector<4xf32>, f32) -> f32',
)
def float_extrema(op: ir.Op, rewriter: StepRewriter) -> None:
    """`reduction` was lowered to an intrinsic that skips NaN, and the others to arith ops that propagate it."""
    kind = kind_of(op)
    if kind not in _COMBINERS:
        return
    op.attributes["kind"] = _kind((_SKIPPING_NAN if op.name == "vector.reduction" else _PROPAGATING_NAN)[kind])
    if op.name == "vector.multi_reduction":
        rewriter.warn(op, f"whether `{kind}` skipped NaN depended on the lowering; it now propagates NaN")
    is_masked = op.parent_op is not None and op.parent_op.name == "vector.mask"
    if op.name == "vector.reduction" and len(op.operands) == 2 and not is_masked:
        # Only a masked intrinsic took the accumulator. Otherwise it was combined afterwards, and NaN propagated.
        accumulator, type = op.operands.pop(), op.result.type
        rewriter.wrap_result(
            op, type, lambda builder, value: builder.value(_COMBINERS[kind], [value, accumulator], type)
        )


@step(
    "vector.reduction-dims-once",
    release=24,
    reason="`multi_reduction` lists only dimensions of its source, and each once. Any other entry had no effect.",
    ops=["vector.multi_reduction"],
    example="""
        %0 = "vector.multi_reduction"(%v, %acc) <{kind = #vector.kind<add>, reduction_dims = array<i64: 0, 0>}>
            : (vector<4x2xf32>, vector<2xf32>) -> vector<2xf32>
    """,
)
def reduction_dims_once(op: ir.Op, rewriter: StepRewriter) -> None:
    rank, listed = len(op.operands[0].shaped_type.shape or ()), op.integers("reduction_dims")
    op.attributes["reduction_dims"] = ir.i64_array(dim for dim in dict.fromkeys(listed) if 0 <= dim < rank)
