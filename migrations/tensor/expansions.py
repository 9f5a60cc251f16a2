"""What the tensor dialect gained, in the ops of older releases."""

from __future__ import annotations

from collections.abc import Callable

from irupgrade import ir
from irupgrade.chain import Blocked, Step, StepRewriter, expansion

from ..builtin.reshapes import cast_if_same_rank, index_constant, ranked_shape, size_of
from ..linalg.structured import generic_by_position, new_generic, replace_by_generic
from .concat import concat


def _to_generic(
    op: ir.Op, rewriter: StepRewriter, sizes: list[ir.Value], element: Callable[[ir.Builder, list[ir.Value]], ir.Value]
) -> None:
    """`element` gets a position in the result. The passes of LLVM 16 and 17 cannot all bufferize `tensor.generate`."""
    empty = rewriter.before(op).value("tensor.empty", sizes, op.result.type)
    replace_by_generic(op, rewriter, generic_by_position(rewriter, op, empty, element), "gather_dims", "unique")


def _splat_to_generic(op: ir.Op, rewriter: StepRewriter) -> None:
    value, *sizes = op.operands
    empty = rewriter.before(op).value("tensor.empty", sizes, op.result.type)
    maps = [ir.AffineMapAttr.identity(len(ranked_shape(empty)))]
    replace_by_generic(op, rewriter, new_generic(rewriter, op, [empty], maps, lambda *_: value))


@expansion(
    "tensor.dynamic-splat",
    release=18,
    reason="A `splat` with dynamic sizes becomes `linalg.generic`.",
    ops=["tensor.splat"],
    example='%0 = "tensor.splat"(%x, %n) : (f32, index) -> tensor<?x4xf32>',
)
def dynamic_splat(op: ir.Op, rewriter: StepRewriter) -> None:
    if len(op.operands) > 1:
        _splat_to_generic(op, rewriter)


@expansion(
    "tensor.splat-of-any-type",
    release=21,
    reason="A `splat` of what is no signless integer, index or float becomes `linalg.generic`.",
    ops=["tensor.splat"],
    example='%0 = "tensor.splat"(%x) : (complex<f32>) -> tensor<4xcomplex<f32>>',
)
def splat_of_any_type(op: ir.Op, rewriter: StepRewriter) -> None:
    if not _is_for_arith(op.operands[0].type):
        _splat_to_generic(op, rewriter)


def _is_for_arith(type: ir.Type) -> bool:
    return isinstance(type, (ir.FloatType, ir.IndexType)) or (isinstance(type, ir.IntegerType) and not type.signedness)


@expansion(
    "tensor.bitcast-by-element",
    release=17,
    reason="`bitcast` becomes a `linalg.generic` that casts each element.",
    ops=["tensor.bitcast"],
    example='%0 = "tensor.bitcast"(%t) : (tensor<?xi32>) -> tensor<?xf32>',
)
def bitcast(op: ir.Op, rewriter: StepRewriter) -> None:
    source = op.operands[0]
    old, new = source.shaped_type, op.result.shaped_type
    if old.shape is None or new.shape is None or not (_is_for_arith(old.element) and _is_for_arith(new.element)):
        raise Blocked(
            "before LLVM 17 only ranked tensors of signless integers and floats can be cast",
            "Name a target from LLVM 17 on.",
        )

    def element(body: ir.Builder, position: list[ir.Value]) -> ir.Value:
        bits = body.value("tensor.extract", [source, *position], old.element)
        return body.value("arith.bitcast", [bits], new.element)

    sizes = [size_of(rewriter.before(op), source, at) for at, size in enumerate(new.shape) if size == ir.DYNAMIC]
    _to_generic(op, rewriter, sizes, element)


@expansion(
    "tensor.gather-by-element",
    release=16,
    reason="`gather` becomes a `linalg.generic` that fetches each element.",
    ops=["tensor.gather"],
    example="""
        %0 = "tensor.gather"(%t, %at) {gather_dims = array<i64: 1>}
            : (tensor<4x?xf32>, tensor<?x1xi32>) -> tensor<?x4x1xf32>
    """,
)
def gather(op: ir.Op, rewriter: StepRewriter) -> None:
    source, indices = op.operands
    gathered, rank, batch = op.integers("gather_dims"), len(ranked_shape(source)), len(ranked_shape(indices)) - 1
    shape, index_type = ranked_shape(op.result), indices.shaped_type.element
    # The result may leave out the gathered dimensions, or keep them with a size of 1.
    kept = [at for at in range(rank) if at not in gathered or len(shape) == batch + rank]

    def element(body: ir.Builder, position: list[ir.Value]) -> ir.Value:
        found = dict(zip(kept, position[batch:], strict=True))
        for column, at in enumerate(gathered):
            index = body.value("tensor.extract", [indices, *position[:batch], index_constant(body, column)], index_type)
            found[at] = index if index_type == ir.INDEX else body.value("arith.index_cast", [index], ir.INDEX)
        return body.value("tensor.extract", [source, *(found[at] for at in range(rank))], source.shaped_type.element)

    origins = [(indices, at) for at in range(batch)] + [(source, at) for at in kept]
    dynamic = [origin for origin, size in zip(origins, shape, strict=True) if size == ir.DYNAMIC]
    _to_generic(op, rewriter, [size_of(rewriter.before(op), *origin) for origin in dynamic], element)


@expansion(
    "tensor.reshape-same-rank",
    release=19,
    reason="A `collapse_shape` or `expand_shape` that keeps the rank becomes a `cast`.",
    ops=["tensor.collapse_shape", "tensor.expand_shape"],
    example='%0 = "tensor.collapse_shape"(%t) <{reassociation = [[0], [1]]}> : (tensor<2x4xf32>) -> tensor<2x4xf32>',
)
def reshape_same_rank(op: ir.Op, rewriter: StepRewriter) -> None:
    cast_if_same_rank(op, rewriter)


@expansion(
    "tensor.collapsed-encoding",
    release=15,
    reason="The collapsed type of `collapse_shape` and `expand_shape` has no encoding, so a `cast` adds or drops it.",
    ops=["tensor.collapse_shape", "tensor.expand_shape"],
    example='%0 = "tensor.collapse_shape"(%t) {reassociation = [[0, 1]]} : (tensor<2x4xf32>) -> tensor<8xf32, "a">',
)
def collapsed_encoding(op: ir.Op, rewriter: StepRewriter) -> None:
    collapses = op.name == "tensor.collapse_shape"
    declared = op.result.type if collapses else op.operands[0].type
    if not isinstance(declared, ir.TensorType) or declared.encoding is None:
        return
    if isinstance(declared.encoding, (ir.DialectAttr, ir.OpaqueAttr)):  # it may stand for another storage
        raise Blocked("in LLVM 14 its collapsed type cannot have an encoding", "Name a target from LLVM 15 on.")
    plain = ir.TensorType(declared.shape, declared.element)
    if collapses:
        rewriter.wrap_result(op, plain, lambda builder, result: builder.value("tensor.cast", [result], declared))
    else:
        op.operands[0] = rewriter.before(op).value("tensor.cast", op.operands[:1], plain)


EXPANSIONS: list[Step] = [
    collapsed_encoding,
    gather,
    bitcast,
    concat,
    dynamic_splat,
    reshape_same_rank,
    splat_of_any_type,
]
