"""`pack` and `unpack`: what their verifiers came to demand, and their move here from the tensor dialect."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, Step, StepRewriter, rename_ops, step


def is_pack(op: ir.Op) -> bool:
    return op.name.endswith(".pack")


def _packed_and_plain(op: ir.Op) -> tuple[ir.Value, ir.Value]:
    source, destination = op.operands[:2]
    return (destination, source) if is_pack(op) else (source, destination)


def _shape(value: ir.Value) -> tuple[int, ...]:
    return value.shaped_type.shape or ()


def _with_shape(value: ir.Value, shape: Sequence[int]) -> ir.Type:
    return replace(value.shaped_type, shape=tuple(shape))


def outer_order(op: ir.Op) -> list[int]:
    """For each outer dimension of the packed tensor, the dimension of the plain one that it stands for."""
    _, plain = _packed_and_plain(op)
    return ir.integers_of(op.attributes.get("outer_dims_perm")) or list(range(len(_shape(plain))))


def tile_sizes(op: ir.Op) -> list[int | ir.Value]:
    sizes = op.integers("static_inner_tiles")
    dynamic = iter(op.operands[len(op.operands) - sizes.count(ir.DYNAMIC) :])
    return [next(dynamic) if size == ir.DYNAMIC else size for size in sizes]


def _is_constant(tile: int | ir.Value) -> bool:
    return isinstance(tile, int) or (tile.defining_op is not None and tile.defining_op.name.endswith(".constant"))


def _padding_value(op: ir.Op, rewriter: StepRewriter) -> ir.Value:
    """That of a `pack`. Without one the padding was undefined, so zero will do."""
    if padding := rewriter.segments(op)[2]:
        return padding[0]
    element = op.operands[0].shaped_type.element
    if isinstance(element, ir.FloatType):
        return rewriter.before(op).value("arith.constant", (), element, value=ir.FloatAttr(0, element))
    if element == ir.INDEX or (isinstance(element, ir.IntegerType) and not element.signedness):
        return rewriter.before(op).value("arith.constant", (), element, value=ir.IntegerAttr(0, element))
    raise Blocked("its result is larger than its source, and it has no padding value", "Give it a `padding_value`.")


@step(
    "linalg.pack-needs-padding",
    release=19,
    upstream="77217",
    landed="2024-02-19",
    reason="`tensor.pack` with a dynamic tile needs a padding value unless the number of tiles divides the source.",
    ops=["tensor.pack"],
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "tensor.pack"(%x, %init, %tile) <{
          inner_dims_pos = array<i64: 0>,
          operandSegmentSizes = array<i32: 1, 1, 0, 1>,
          static_inner_tiles = array<i64: -9223372036854775808>
        }> : (tensor<7xf32>, tensor<2x?xf32>, index) -> tensor<2x?xf32>
    """,
)
def pack_needs_padding(op: ir.Op, rewriter: StepRewriter) -> None:
    source, destination, padding, tiles = rewriter.segments(op)
    counts = dict(zip(outer_order(op), _shape(destination[0]), strict=False))
    divisions = [
        (_shape(source[0])[dimension], counts[dimension])
        for dimension, tile in zip(op.integers("inner_dims_pos"), tile_sizes(op), strict=True)
        if not _is_constant(tile)
    ]
    if not padding and any(size > 0 and count > 0 and size % count for size, count in divisions):
        rewriter.set_segments(op, [source, destination, [_padding_value(op, rewriter)], tiles])


pack_from_tensor = Step(
    id="linalg.pack-from-tensor",
    release=21,
    upstream="123902",
    landed=("2025-02-11", "2025-02-19"),
    reason="`tensor.pack` and `tensor.unpack` move to linalg.",
    action=rename_ops({"tensor.pack": "linalg.pack", "tensor.unpack": "linalg.unpack"}),
    example="""
        %0 = "tensor.unpack"(%x, %init) <{inner_dims_pos = array<i64: 0>, static_inner_tiles = array<i64: 4>}>
          : (tensor<2x4xf32>, tensor<8xf32>) -> tensor<8xf32>
    """,
)


@step(
    "linalg.pack-without-spare-tiles",
    release=22,
    upstream="150680",
    landed=("2025-07-24", "2025-09-04"),
    reason="A packed tensor holds no tile of mere padding, so `pack` pads its source first and `unpack` slices it.",
    ops=["linalg.pack", "linalg.unpack"],
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "linalg.pack"(%x, %init, %padding) <{
          inner_dims_pos = array<i64: 0>,
          operandSegmentSizes = array<i32: 1, 1, 1, 0>,
          static_inner_tiles = array<i64: 4>
        }> : (tensor<7xf32>, tensor<3x4xf32>, f32) -> tensor<3x4xf32>
    """,
)
def pack_without_spare_tiles(op: ir.Op, rewriter: StepRewriter) -> None:
    packed, plain = _packed_and_plain(op)
    tiles = dict(zip(op.integers("inner_dims_pos"), op.integers("static_inner_tiles"), strict=True))
    needed, filled = list(_shape(packed)), list(_shape(plain))
    for position, dimension in enumerate(outer_order(op)):
        size, tile, count = filled[dimension], tiles.get(dimension, 1), needed[position]
        if ir.DYNAMIC not in (size, tile, count) and count > -(-size // tile):
            needed[position], filled[dimension] = -(-size // tile), count * tile
    if tuple(needed) == _shape(packed):
        return
    op.operands[0] = _pad(op, rewriter, filled) if is_pack(op) else _slice(op, rewriter, needed)


def _pad(op: ir.Op, rewriter: StepRewriter, shape: Sequence[int]) -> ir.Value:
    """The source of `op`, padded at the far end to `shape`."""
    source, padding = op.operands[0], _padding_value(op, rewriter)
    high = [new - old for new, old in zip(shape, _shape(source), strict=True)]
    attributes = {"static_low": ir.i64_array([0] * len(shape)), "static_high": ir.i64_array(high)}
    pad = rewriter.before(op).op("tensor.pad", (), [_with_shape(source, shape)], attributes)
    rewriter.set_segments(pad, [[source], [], []])
    body = pad.add_region().add_block()
    for _ in shape:
        body.add_argument(ir.INDEX, op.location)
    rewriter.at_end(body, op).op("tensor.yield", [padding])
    return pad.result


def _slice(op: ir.Op, rewriter: StepRewriter, shape: Sequence[int]) -> ir.Value:
    """The source of `op`, cut at the far end to `shape`."""
    source, builder = op.operands[0], rewriter.before(op)
    positions = [
        builder.value("arith.constant", (), ir.INDEX, value=ir.IntegerAttr(position, ir.INDEX))
        for position, size in enumerate(shape)
        if size == ir.DYNAMIC
    ]
    sizes = [builder.value("tensor.dim", [source, position], ir.INDEX) for position in positions]
    attributes = {
        "static_offsets": ir.i64_array([0] * len(shape)),
        "static_sizes": ir.i64_array(shape),
        "static_strides": ir.i64_array([1] * len(shape)),
    }
    cut = builder.op("tensor.extract_slice", (), [_with_shape(source, shape)], attributes)
    rewriter.set_segments(cut, [[source], [], sizes, []])
    return cut.result
