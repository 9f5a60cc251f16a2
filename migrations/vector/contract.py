"""`vector.contract`."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, Step, StepRewriter, convert_attributes, refuse, step

from ..arith.constants import splat_constant
from .kinds import case_of, kind_of

_DOT = "indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>]"
_REDUCTION = "iterator_types = [#vector.iterator_type<reduction>]"


def _to_enums(iterators: ir.Attribute) -> ir.Attribute | None:
    if not isinstance(iterators, ir.ArrayAttr):
        return None
    return ir.ArrayAttr(
        tuple(
            ir.enum_attr("vector", "iterator_type", each.value) if isinstance(each, ir.StringAttr) else each
            for each in iterators.items
        )
    )


def _name_iterators(op: ir.Op, rewriter: StepRewriter) -> None:
    iterators = op.attribute("iterator_types", ir.ArrayAttr).items
    op.attributes["iterator_types"] = ir.ArrayAttr(
        tuple(ir.StringAttr(case_of(each)) if isinstance(each, ir.DialectAttr) else each for each in iterators)
    )


iterator_types = Step(
    id="vector.iterator-types",
    release=16,
    upstream="D133696",
    landed=("2022-09-09", "2022-09-14"),
    reason="The `iterator_types` of `contract` go from strings to `#vector.iterator_type`.",
    action=convert_attributes(["vector.contract"], ["iterator_types"], _to_enums),
    back=_name_iterators,
    example=f"""
        %0 = "vector.contract"(%a, %b, %acc) {{iterator_types = ["reduction"],
            {_DOT}}}
            : (vector<4xf32>, vector<4xf32>, f32) -> f32
    """,
)


@step(
    "vector.contract-masks",
    release=17,
    landed=("2023-01-24", "2023-05-24"),
    reason="`contract` no longer takes masks for its two factors.",
    ops=["vector.contract"],
    covers=["masks"],
    back=NOTHING_TO_UNDO,
    example=f"""
        %0 = "vector.contract"(%a, %b, %acc, %mask, %mask) {{{_REDUCTION},
            {_DOT}}}
            : (vector<4xf32>, vector<4xf32>, f32, vector<4xi1>, vector<4xi1>) -> f32
    """,
)
def contract_masks(op: ir.Op, rewriter: StepRewriter) -> None:
    factors, masks = op.operands[:2], op.operands[3:]
    if not masks:
        return
    pairs = list(zip(factors, masks, strict=True))
    if kind_of(op) != "add" or any(factor.shaped_type.shape != mask.shaped_type.shape for factor, mask in pairs):
        raise Blocked(
            "zeros can stand in for masked elements only in a sum whose masks have the shapes of its factors",
            "Drop the masks, and put the op in a `vector.mask` over its iteration space.",
        )
    builder = rewriter.before(op)
    op.operands = [
        builder.value("arith.select", [mask, factor, splat_constant(builder, factor.type, 0)], factor.type)
        for factor, mask in pairs
    ] + op.operands[2:3]


def _has_signed_integers(op: ir.Op) -> str | None:
    element = op.operands[0].shaped_type.element
    return "its integers have a signedness" if isinstance(element, ir.IntegerType) and element.signedness else None


signless_contract = Step(
    id="vector.signless-contract",
    release=17,
    reason="`contract` takes only signless integers.",
    action=refuse(
        ["vector.contract"], _has_signed_integers, "Use signless integers, and extend them to the result's width first."
    ),
    example=f"""
        %0 = "vector.contract"(%a, %b, %acc) {{{_REDUCTION},
            {_DOT}}}
            : (vector<4xui8>, vector<4xui8>, ui8) -> ui8
    """,
)
