"""`pack` and `unpack` as a `generic` that fetches each element of the destination from the source."""

from __future__ import annotations

from functools import reduce

from irupgrade import ir
from irupgrade.chain import OnOps, Step, StepRewriter

from ..builtin.reshapes import index_constant, size_of
from .pack import is_pack, outer_order, tile_sizes
from .structured import generic_by_position, replace_by_generic

_UNSIGNED_LESS = ir.IntegerAttr(6)


def _to_generic(op: ir.Op, rewriter: StepRewriter) -> None:
    destination, before = op.operands[1], rewriter.before(op)
    sizes = [index_constant(before, each) if isinstance(each, int) else each for each in tile_sizes(op)]
    tiles = dict(zip(op.integers("inner_dims_pos"), sizes, strict=True))

    def element(body: ir.Builder, position: list[ir.Value]) -> ir.Value:
        if not is_pack(op):
            return _read(body, op.operands[0], _packed_position(body, op, position, tiles))
        return _read_or_pad(body, op, rewriter, _plain_position(body, op, position, tiles))

    generic = generic_by_position(rewriter, op, destination, element)
    replace_by_generic(op, rewriter, generic, "inner_dims_pos", "outer_dims_perm", "static_inner_tiles")


def _packed_position(body: ir.Builder, op: ir.Op, plain: list[ir.Value], tiles: dict[int, ir.Value]) -> list[ir.Value]:
    outer = [
        body.value("arith.divui", [plain[at], tiles[at]], ir.INDEX) if at in tiles else plain[at]
        for at in outer_order(op)
    ]
    return outer + [body.value("arith.remui", [plain[at], tile], ir.INDEX) for at, tile in tiles.items()]


def _plain_position(body: ir.Builder, op: ir.Op, packed: list[ir.Value], tiles: dict[int, ir.Value]) -> list[ir.Value]:
    order = outer_order(op)
    plain = [packed[order.index(at)] for at in range(len(order))]
    for (at, tile), inner in zip(tiles.items(), packed[len(order) :], strict=True):
        start = body.value("arith.muli", [plain[at], tile], ir.INDEX)
        plain[at] = body.value("arith.addi", [start, inner], ir.INDEX)
    return plain


def _read(builder: ir.Builder, source: ir.Value, position: list[ir.Value]) -> ir.Value:
    name = "memref.load" if isinstance(source.type, ir.MemRefType) else "tensor.extract"
    return builder.value(name, [source, *position], source.shaped_type.element)


def _read_or_pad(body: ir.Builder, op: ir.Op, rewriter: StepRewriter, position: list[ir.Value]) -> ir.Value:
    (source,), _, padding, _ = rewriter.segments(op)
    if not padding or not position:
        return _read(body, source, position)
    tests = [
        body.value("arith.cmpi", [index, size_of(body, source, at)], ir.I1, predicate=_UNSIGNED_LESS)
        for at, index in enumerate(position)
    ]
    is_inside = reduce(lambda one, other: body.value("arith.andi", [one, other], ir.I1), tests)
    choice = body.op("scf.if", [is_inside], [source.shaped_type.element])
    inside, outside = (rewriter.at_end(choice.add_region().add_block(), op) for _ in range(2))
    inside.op("scf.yield", [_read(inside, source, position)])
    outside.op("scf.yield", padding)
    return choice.result


def _on_memrefs_to_generic(op: ir.Op, rewriter: StepRewriter) -> None:
    if isinstance(op.operands[1].type, ir.MemRefType):
        _to_generic(op, rewriter)


pack_tensors = Step(
    id="linalg.pack-to-generic",
    release=16,
    reason="`tensor.pack` and `tensor.unpack` become a `generic` that fetches each element.",
    action=OnOps(("tensor.pack", "tensor.unpack"), _to_generic),
    example="""
        %0 = "tensor.pack"(%x, %init, %padding) {
          inner_dims_pos = array<i64: 0>,
          operand_segment_sizes = array<i32: 1, 1, 1, 0>,
          static_inner_tiles = array<i64: 4>
        } : (tensor<7xf32>, tensor<2x4xf32>, f32) -> tensor<2x4xf32>
    """,
    is_only_down=True,
)

pack_memrefs = Step(
    id="linalg.pack-of-memrefs",
    release=23,
    reason="`pack` and `unpack` on memrefs become a `generic` that fetches each element.",
    action=OnOps(("linalg.pack", "linalg.unpack"), _on_memrefs_to_generic),
    example="""
        "linalg.unpack"(%packed, %plain) <{inner_dims_pos = array<i64: 0>, static_inner_tiles = array<i64: 4>}>
          : (memref<2x4xf32>, memref<8xf32>) -> ()
    """,
    is_only_down=True,
)
