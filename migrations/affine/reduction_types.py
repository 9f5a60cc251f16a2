"""`affine.parallel` checks the types of its reductions, and allows fewer than its lowering handled."""

from dataclasses import replace
from itertools import islice

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, StepRewriter, expansion, step

from ..arith.atomic_kinds import KINDS_BEFORE_22
from ..arith.constants import identity_of, splat_constant

_RENUMBERED_IN = 22
_KINDS_SINCE_22 = sorted({*KINDS_BEFORE_22, "xori"})
_SIGNEDNESS = {"maxs": "s", "mins": "s", "maxu": "u", "minu": "u"}
_BOUNDS = ("lowerBoundsMap", "lowerBoundsGroups", "upperBoundsMap", "upperBoundsGroups")


def _is_allowed(kind: str, type: ir.Type) -> bool:
    if kind == "assign":
        return True
    if kind.endswith("f"):
        return isinstance(type, ir.FloatType)
    return isinstance(type, ir.IntegerType) and type.signedness == _SIGNEDNESS.get(kind, type.signedness)


def _combiner(kind: str) -> str:
    return f"arith.{kind}i" if kind in _SIGNEDNESS else f"arith.{kind}"


def _bounds(op: ir.Op, side: str) -> list[ir.AffineMapAttr]:
    """One map for each induction variable."""
    whole = op.attribute(f"{side}BoundsMap", ir.AffineMapAttr)
    results = iter(whole.results)
    return [replace(whole, results=tuple(islice(results, size))) for size in op.integers(f"{side}BoundsGroups")]


@step(
    "affine.reduction-types",
    release=18,
    landed="2023-10-01",
    reason="`parallel` rejects a reduction of vectors or indices, and a minimum or maximum of signless integers.",
    ops=["affine.parallel"],
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>,
            reductions = [4], steps = [1], upperBoundsGroups = dense<1> : tensor<1xi32>,
            upperBoundsMap = affine_map<() -> (4)>}> ({
        ^bb0(%i: index):
          "affine.yield"(%x) : (i32) -> ()
        }) : () -> i32
    """,
)
def reduction_types(op: ir.Op, rewriter: StepRewriter) -> None:
    kinds = [KINDS_BEFORE_22[number] for number in op.integers("reductions")]
    if not all(map(_is_allowed, kinds, [result.type for result in op.results])):
        _reduce_sequentially(op, rewriter, kinds)


@expansion(
    "affine.expand-later-reductions",
    release=23,
    reason="A `parallel` that reduces by `maxnumf`, `minnumf` or `xori`, which it rejected, becomes a nest of `for`.",
    ops=["affine.parallel"],
    is_relaxation=True,
    example="""
        %0 = "affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>,
            reductions = [15], steps = [1], upperBoundsGroups = dense<1> : tensor<1xi32>,
            upperBoundsMap = affine_map<() -> (4)>}> ({
        ^bb0(%i: index):
          "affine.yield"(%x) : (i32) -> ()
        }) : () -> i32
    """,
)
def later_reductions(op: ir.Op, rewriter: StepRewriter) -> None:
    kinds = _certain_kinds(op, rewriter)
    if {"maxnumf", "minnumf", "xori"}.intersection(kinds):
        _reduce_sequentially(op, rewriter, kinds)


def _certain_kinds(op: ir.Op, rewriter: StepRewriter) -> list[str]:
    """Where the source's numbering is not known, the types of the results may leave only one."""
    numbers, types = op.integers("reductions"), [result.type for result in op.results]
    if rewriter.source.has_changes_of(_RENUMBERED_IN):
        return [_KINDS_SINCE_22[number] for number in numbers]
    tables = [table for table in (KINDS_BEFORE_22, _KINDS_SINCE_22) if max(numbers, default=0) < len(table)]
    readings = [[table[number] for number in numbers] for table in tables]
    fitting = [kinds for kinds in readings if all(map(_is_allowed, kinds, types))]
    return fitting[0] if len(fitting) == 1 else []


def _reduce_sequentially(op: ir.Op, rewriter: StepRewriter, kinds: list[str]) -> None:
    types = [result.type for result in op.results]
    identities = [identity_of(_combiner(kind), ir.element_of(type)) for kind, type in zip(kinds, types, strict=True)]
    if None in identities or not op.integers("steps"):
        raise Blocked("a reduction does not suit the type of its result", "Write the loop as `affine.for`.")
    builder = rewriter.before(op)
    initial = [
        splat_constant(builder, type, number)
        for type, number in zip(types, identities, strict=True)
        if number is not None
    ]
    body = op.regions[0].entry
    accumulators = _make_sequential(op, rewriter, initial)
    builder = rewriter.before(body.terminator)
    body.terminator.operands = [
        builder.value(_combiner(kind), [accumulator, value], value.type)
        for kind, accumulator, value in zip(kinds, accumulators, body.terminator.operands, strict=True)
    ]
    rewriter.warn(op, "it became a nest of `affine.for`, which no longer says that the iterations are independent")


def _make_sequential(op: ir.Op, rewriter: StepRewriter, carried: list[ir.Value]) -> list[ir.Value]:
    """Turn `op` into the outermost of a nest of loops that carry values. Returns those as the body sees them."""
    loops = list(zip(_bounds(op, "lower"), _bounds(op, "upper"), op.integers("steps"), strict=True))
    split = loops[0][0].dims + loops[0][0].symbols
    bound_operands = [op.operands[:split], op.operands[split:]]
    types = [each.type for each in carried]
    body = op.regions[0].blocks.pop()
    variables, body.arguments = body.arguments, []
    for name in (*_BOUNDS, "reductions", "steps"):
        del op.attributes[name]
    rewriter.rename(op, "affine.for")
    loop = op
    for variable, (lower, upper, stride) in zip(variables, loops, strict=True):
        loop.attributes.update(lowerBoundMap=lower, upperBoundMap=upper, step=ir.IntegerAttr(stride, ir.INDEX))
        rewriter.set_segments(loop, [*bound_operands, carried])
        block = loop.regions[0].add_block(body if variable is variables[-1] else None)
        block.arguments, variable.owner = [variable], block
        carried = [block.add_argument(type, op.location) for type in types]
        if block is not body:
            builder = rewriter.at_end(block, op)
            loop = builder.op("affine.for", (), types, regions=[ir.Region()])
            builder.op("affine.yield", loop.results)
    return carried
