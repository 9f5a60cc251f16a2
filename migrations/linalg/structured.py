"""What linalg's structured ops share: indexing maps, iterator types, and a body that named ops do not print."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from irupgrade import ir
from irupgrade.chain import StepRewriter

MEMOIZED_MAPS = "linalg.memoized_indexing_maps"
"""Where a named op caches its maps. Generic syntax and bytecode carry it, and readers trust it over the op's name."""

_FIRST_ITERATOR_ENUM = 16


def maps_of(loops: int, *operands: Sequence[int]) -> ir.ArrayAttr:
    """Indexing maps, from the loops that index each operand."""
    return ir.ArrayAttr(tuple(ir.AffineMapAttr.selecting(loops, positions) for positions in operands))


def memoized_maps(op: ir.Op) -> list[ir.AffineMapAttr] | None:
    cached = op.attributes.get(MEMOIZED_MAPS)
    maps = (
        [each for each in cached.items if isinstance(each, ir.AffineMapAttr)]
        if isinstance(cached, ir.ArrayAttr)
        else []
    )
    return maps if len(maps) == len(op.operands) else None


def shape_of(value: ir.Value) -> tuple[int, ...]:
    """A structured op takes all but tensors and memrefs for scalars, even a vector."""
    if not isinstance(value.type, (ir.TensorType, ir.MemRefType)):
        return ()
    if value.type.shape is None:
        raise ir.Malformed("an operand has no rank")
    return value.type.shape


def elementwise_maps(op: ir.Op) -> list[ir.AffineMapAttr]:
    """Identity maps. An operand of rank 0 is broadcast."""
    loops = len(shape_of(op.operands[-1]))
    return [ir.AffineMapAttr.selecting(loops, range(len(shape_of(operand)))) for operand in op.operands]


def body_of(op: ir.Op) -> ir.Block | None:
    """The block that takes an element of each operand. Only structured ops have one."""
    return op.regions[0].entry if op.regions else None


def casts_unsigned(op: ir.Op) -> bool:
    """Whether it asks for unsigned casts, and has an input to cast."""
    is_asked = op.attributes.get("cast") == ir.enum_attr("linalg", "type_fn", "cast_unsigned")
    return is_asked and len({ir.element_of(each.type) for each in op.operands}) > 1


def iterator_type(name: str) -> ir.Attribute:
    return ir.enum_attr("linalg", "iterator_type", name)


def generalize(op: ir.Op, rewriter: StepRewriter, maps: Sequence[ir.AffineMapAttr], *own_attributes: str) -> None:
    """Make a `linalg.generic` of a named op. It keeps the body, and with that every cast that the name implied."""
    output = maps[-1]
    names = ["parallel" if ir.Dim(loop) in output.results else "reduction" for loop in range(output.dims)]
    as_attribute = iterator_type if rewriter.release >= _FIRST_ITERATOR_ENUM else ir.StringAttr
    for name in (MEMOIZED_MAPS, *own_attributes):
        op.attributes.pop(name, None)
    op.attributes["indexing_maps"] = ir.ArrayAttr(tuple(maps))
    op.attributes["iterator_types"] = ir.ArrayAttr(tuple(map(as_attribute, names)))
    rewriter.rename(op, "linalg.generic")


def new_generic(
    rewriter: StepRewriter,
    origin: ir.Op,
    operands: Sequence[ir.Value],
    maps: Sequence[ir.AffineMapAttr],
    compute: Callable[[ir.Builder, list[ir.Value]], ir.Value],
) -> ir.Op:
    """In front of `origin`, with the last of `operands` as its output. `compute` gets an element of each."""
    output = operands[-1].type
    op = rewriter.before(origin).op("linalg.generic", (), [output] if isinstance(output, ir.TensorType) else [])
    rewriter.set_segments(op, [operands[:-1], operands[-1:]])
    generalize(op, rewriter, maps)
    body = op.add_region().add_block()
    elements = [body.add_argument(ir.element_of(each.type), origin.location) for each in operands]
    builder = rewriter.at_end(body, origin)
    builder.op("linalg.yield", [compute(builder, elements)])
    return op


def generic_by_position(
    rewriter: StepRewriter, origin: ir.Op, output: ir.Value, element: Callable[[ir.Builder, list[ir.Value]], ir.Value]
) -> ir.Op:
    """A `generic` that fills `output`. `element` gets a position in it."""
    loops = len(shape_of(output))

    def compute(body: ir.Builder, _: list[ir.Value]) -> ir.Value:
        indices = [body.value("linalg.index", (), ir.INDEX, dim=ir.IntegerAttr(loop)) for loop in range(loops)]
        return element(body, indices)

    return new_generic(rewriter, origin, [output], [ir.AffineMapAttr.identity(loops)], compute)


def replace_by_generic(op: ir.Op, rewriter: StepRewriter, generic: ir.Op, *own_attributes: str) -> None:
    """The `generic` takes over the op's uses and its other attributes."""
    rewriter.drop_segments(op)
    others = {name: value for name, value in op.attributes.items() if name not in own_attributes}
    generic.attributes = others | generic.attributes
    rewriter.replace(op, generic.results)
