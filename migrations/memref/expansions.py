"""What the memref dialect gained, in the ops of older releases."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import OnOps, Step, StepRewriter, expansion

from ..builtin.reshapes import index_constant, size_of
from .metadata import metadata_from_type, pointer_of_unranked
from .older_layouts import stricter_casts, strided_layouts
from .older_reshapes import collapse_unit_strides


def _atomic_kinds(id: str, release: int, reason: str, kinds: dict[int, str], element: str) -> Step:
    """`kinds` has the op that computes each, by its number in `release`."""

    def rewrite(op: ir.Op, rewriter: StepRewriter) -> None:
        name = kinds.get(op.attribute("kind", ir.IntegerAttr).value)
        if name is None:
            return
        del op.attributes["kind"]
        value, body = op.operands.pop(0), op.add_region().add_block()
        current, builder = body.add_argument(value.type, op.location), rewriter.at_end(body, op)
        builder.op("memref.atomic_yield", [builder.value(name, [current, value], value.type)])
        rewriter.rename(op, "memref.generic_atomic_rmw")

    example = f"""
        %0 = "memref.atomic_rmw"(%x, %m) <{{kind = {min(kinds)} : i64}}> : ({element}, memref<{element}>) -> {element}
    """
    action = OnOps(("memref.atomic_rmw",), rewrite)
    return Step(id=id, release=release, reason=reason, action=action, example=example, is_only_down=True)


atomic_xori = _atomic_kinds(
    "memref.atomic-xori", 22, "`atomic_rmw xori` becomes `generic_atomic_rmw`.", {15: "arith.xori"}, "i32"
)

atomic_extrema = _atomic_kinds(
    "memref.atomic-extrema-without-nan",
    18,
    "`atomic_rmw maxnumf` and `minnumf` become `generic_atomic_rmw`.",
    {13: "arith.maxnumf", 14: "arith.minnumf"},
    "f32",
)


@expansion(
    "memref.distinct-objects",
    release=22,
    reason="`distinct_objects` is a hint, and gives way to its operands.",
    ops=["memref.distinct_objects"],
    example="""
        %0:2 = "memref.distinct_objects"(%a, %b) : (memref<4xf32>, memref<4xf32>) -> (memref<4xf32>, memref<4xf32>)
    """,
)
def distinct_objects(op: ir.Op, rewriter: StepRewriter) -> None:
    rewriter.warn(op, f"the hint that these memrefs do not alias is dropped: it first appears in {rewriter.changed_in}")
    rewriter.replace(op, op.operands)


@expansion(
    "memref.realloc-to-copy",
    release=16,
    reason="`realloc` becomes an `alloc`, a loop that copies, and a `dealloc`.",
    ops=["memref.realloc"],
    example='%0 = "memref.realloc"(%m, %n) : (memref<4xf32>, index) -> memref<?xf32>',
)
def realloc(op: ir.Op, rewriter: StepRewriter) -> None:
    old, *sizes = op.operands
    rewriter.rename(op, "memref.alloc")
    rewriter.set_segments(op, [sizes, []])
    after = rewriter.after(op)
    count = after.value("arith.minui", [size_of(after, old, 0), size_of(after, op.result, 0)], ir.INDEX)
    loop = after.op("scf.for", [index_constant(after, 0), count, index_constant(after, 1)])
    after.op("memref.dealloc", [old])
    body = loop.add_region().add_block()
    index, builder = body.add_argument(ir.INDEX, op.location), rewriter.at_end(body, op)
    element = builder.value("memref.load", [old, index], old.shaped_type.element)
    builder.op("memref.store", [element, op.result, index])
    builder.op("scf.yield")


EXPANSIONS: list[Step] = [
    realloc,
    metadata_from_type,
    strided_layouts,
    atomic_extrema,
    pointer_of_unranked,
    collapse_unit_strides,
    atomic_xori,
    distinct_objects,
    stricter_casts,
]
