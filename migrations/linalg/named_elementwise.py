"""The named elementwise ops become kinds of `linalg.elementwise`."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, OnOps, Step, StepRewriter

from .structured import MEMOIZED_MAPS, elementwise_maps, generalize

_UNARY = ("abs", "ceil", "erf", "exp", "floor", "log", "negf", "reciprocal", "round", "rsqrt", "sqrt", "square", "tanh")
_BINARY = ("add", "div", "div_unsigned", "max", "min", "mul", "powf", "sub")
_KINDS = {"max": "max_signed", "min": "min_signed"}  # the others keep their names


def _to_elementwise(op: ir.Op, rewriter: StepRewriter) -> None:
    name, maps = op.name.removeprefix("linalg."), elementwise_maps(op)
    computed = op.operands[1:] if name == "select" else op.operands
    if len({ir.element_of(each.type) for each in computed}) > 1:  # the body casts, and a kind implies no cast
        generalize(op, rewriter, maps)
        return
    op.attributes.pop(MEMOIZED_MAPS, None)
    op.attributes["kind"] = ir.enum_attr("linalg", "elementwise_kind", _KINDS.get(name, name))
    op.attributes["indexing_maps"] = ir.ArrayAttr(tuple(maps))
    rewriter.rename(op, "linalg.elementwise")


def _removal(
    id: str, upstream: str, landed: tuple[str, str], reason: str, names: tuple[str, ...], example: str
) -> Step:
    action = OnOps(tuple(f"linalg.{name}" for name in names), _to_elementwise)
    return Step(
        id=id,
        release=24,
        upstream=upstream,
        landed=landed,
        reason=reason,
        action=action,
        back=NOTHING_TO_UNDO,
        example=example,
    )


unary_to_elementwise = _removal(
    "linalg.unary-to-elementwise",
    "220905",
    ("2026-09-04", "2026-09-10"),
    "`exp`, `abs` and the other named unary ops are removed in favour of `elementwise`.",
    _UNARY,
    """
        %0 = "linalg.negf"(%x, %init) <{operandSegmentSizes = array<i32: 1, 1>}> ({
        ^bb0(%in: f32, %out: f32):
          %negated = "arith.negf"(%in) : (f32) -> f32
          "linalg.yield"(%negated) : (f32) -> ()
        }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    """,
)

binary_to_elementwise = _removal(
    "linalg.binary-to-elementwise",
    "220912",
    ("2026-09-04", "2026-09-10"),
    "`add`, `max` and the other named binary ops are removed in favour of `elementwise`.",
    _BINARY,
    """
        %0 = "linalg.max"(%a, %b, %init) <{operandSegmentSizes = array<i32: 2, 1>}> ({
        ^bb0(%x: i32, %y: i32, %out: i32):
          %greater = "arith.maxsi"(%x, %y) : (i32, i32) -> i32
          "linalg.yield"(%greater) : (i32) -> ()
        }) : (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
    """,
)

select_to_elementwise = _removal(
    "linalg.select-to-elementwise",
    "220916",
    ("2026-09-04", "2026-10-16"),
    "`select` is removed in favour of `elementwise`.",
    ("select",),
    """
        %0 = "linalg.select"(%flags, %a, %b, %init) <{operandSegmentSizes = array<i32: 3, 1>}> ({
        ^bb0(%flag: i1, %x: i32, %y: i32, %out: i32):
          %chosen = "arith.select"(%flag, %x, %y) : (i1, i32, i32) -> i32
          "linalg.yield"(%chosen) : (i32) -> ()
        }) : (tensor<4xi1>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
    """,
)
