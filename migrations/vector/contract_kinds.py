"""A `contract` that combines otherwise than by adding is no longer lowered by the default patterns."""

from __future__ import annotations

from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, StepRewriter, expansion, step

from .kinds import kind_of
from .unmasking import mask_around


def _dimensions(map: ir.Attribute) -> list[int]:
    if not isinstance(map, ir.AffineMapAttr) or not all(isinstance(each, ir.Dim) for each in map.results):
        raise ir.Malformed("an indexing map is no projected permutation")
    return [each.position for each in map.results if isinstance(each, ir.Dim)]


def _spread(build: ir.Builder, value: ir.Value, held: list[int], sizes: dict[int, int], element: ir.Type) -> ir.Value:
    """`value`, whose axes are the loops `held`, over all the loops in the order of `sizes`."""
    if value.shaped_type.element != element:
        extension = "arith.extf" if isinstance(element, ir.FloatType) else "arith.extsi"
        value = build.value(extension, [value], replace(value.shaped_type, element=element))
    order = [loop for loop in sizes if loop not in held] + held
    if order != held:
        value = build.value("vector.broadcast", [value], ir.VectorType(tuple(sizes[loop] for loop in order), element))
    if order == list(sizes):
        return value
    permutation = ir.integer_list(order.index(loop) for loop in sizes)
    return build.value("vector.transpose", [value], ir.VectorType(tuple(sizes.values()), element), transp=permutation)


def _can_be_reduced(op: ir.Op) -> bool:
    is_masked = len(op.operands) != 3 or mask_around(op) is not None
    return not is_masked and not any(getattr(each.type, "scalable", ()) for each in op.operands)


def _reduce_product(op: ir.Op, rewriter: StepRewriter) -> None:
    left, right, accumulator = op.operands
    of_left, of_right, of_result = map(_dimensions, op.attribute("indexing_maps", ir.ArrayAttr).items)
    known = dict(
        zip([*of_left, *of_right], [*(left.shaped_type.shape or ()), *(right.shaped_type.shape or ())], strict=True)
    )
    sizes = {loop: known[loop] for loop in (*of_result, *sorted(known.keys() - set(of_result)))}

    build, element = rewriter.before(op), ir.element_of(op.result.type)
    factors = [_spread(build, left, of_left, sizes, element), _spread(build, right, of_right, sizes, element)]
    product = build.value("arith.mulf" if isinstance(element, ir.FloatType) else "arith.muli", factors, factors[0].type)
    op.operands = [product, accumulator]
    del op.attributes["indexing_maps"], op.attributes["iterator_types"]
    op.attributes["reduction_dims"] = ir.integer_list(range(len(of_result), len(sizes)))
    rewriter.rename(op, "vector.multi_reduction")


@step(
    "vector.contract-kinds",
    release=16,
    as_is="understood",
    reason="Only a `contract` that adds is lowered by default, so another kind becomes a product and a reduction.",
    ops=["vector.contract"],
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "vector.contract"(%a, %b, %acc) {iterator_types = ["reduction"], kind = #vector.kind<maxf>,
            indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>]}
            : (vector<4xf32>, vector<4xf32>, f32) -> f32
    """,
)
def contract_kinds(op: ir.Op, rewriter: StepRewriter) -> None:
    kind = kind_of(op)
    is_old = rewriter.source.has_changes_of(rewriter.release) is False or kind in ("maxf", "minf")
    if kind == "add" or not is_old or not _can_be_reduced(op):
        return
    _reduce_product(op, rewriter)
    rewriter.warn(op, f"it now combines by `{kind}`, as it says. The default lowering of LLVM 15 and before added")


@expansion(
    "vector.expand-contract-kinds",
    release=16,
    reason="A `contract` that does not add becomes a product and a reduction, since its lowering added all the same.",
    ops=["vector.contract"],
    example="""
        %0 = "vector.contract"(%a, %b, %acc) {iterator_types = [#vector.iterator_type<reduction>],
            indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
            kind = #vector.kind<maxf>} : (vector<4xf32>, vector<4xf32>, f32) -> f32
    """,
)
def unusual_contract(op: ir.Op, rewriter: StepRewriter) -> None:
    if kind_of(op) == "add":
        return
    if not _can_be_reduced(op):
        raise Blocked(f"before LLVM {rewriter.release} its lowering adds, whatever its kind")
    _reduce_product(op, rewriter)
