"""Named ops that an older release lacks, or reads otherwise. Each becomes a `generic` with the same body."""

from __future__ import annotations

from collections.abc import Callable

from irupgrade import ir
from irupgrade.chain import OnOps, Step, StepRewriter, expansion
from irupgrade.schema import op_history

from .indexing import to_generic
from .structured import body_of, casts_unsigned

_WITHOUT_INS_AND_OUTS = ("linalg.generic", "linalg.map", "linalg.reduce", "linalg.transpose", "linalg.broadcast")

_NEW_FUNCTIONS = {
    17: ("div", "div_unsigned"),
    19: ("reciprocal", "round", "sqrt", "rsqrt", "square", "tanh", "erf", "powf"),
    23: ("sin", "cos", "tan", "acos", "acosh", "asin", "asinh", "atan", "atanh", "log10", "log1p", "log2"),
}


def _is_named(op: ir.Op) -> bool:
    return bool(op.regions) and op.name not in _WITHOUT_INS_AND_OUTS


def _holds(op: ir.Op, *prefixes: str) -> bool:
    body = body_of(op)
    return body is not None and any(inner.name.startswith(prefixes) for inner in body.ops)


def _is_new(op: ir.Op, release: int) -> bool:
    """The op itself, or the function that it names."""
    if min(op_history(op.name), default=None) == release:
        return op.name != "linalg.conv_2d_ngchw_gfchw"  # it had another name, which its step restores
    function = op.attributes.get("fun") or op.attributes.get("kind")
    return any(
        function == ir.enum_attr("linalg", mnemonic, case)
        for case in _NEW_FUNCTIONS.get(release, ())
        for mnemonic in ("unary_fn", "binary_fn", "elementwise_kind")
    )


def _generalizing(id: str, release: int, reason: str, applies: Callable[[ir.Op, int], bool], example: str) -> Step:
    def rewrite(op: ir.Op, rewriter: StepRewriter) -> None:
        if _is_named(op) and applies(op, release):
            to_generic(op, rewriter)

    action = OnOps(("linalg.*",), rewrite)
    return Step(id=id, release=release, reason=reason, action=action, example=example, is_only_down=True)


def _unary(name: str, scalar: str, attribute: str = "") -> str:
    return f"""
        %0 = "linalg.{name}"(%x, %init) ({{
        ^bb0(%in: f32, %out: f32):
          %y = "{scalar}"(%in) : (f32) -> f32
          "linalg.yield"(%y) : (f32) -> ()
        }}) {{{attribute}operandSegmentSizes = array<i32: 1, 1>}} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    """


def _product(name: str, left: str, right: str, result: str, segments: str = "operandSegmentSizes") -> str:
    return f"""
        %0 = "linalg.{name}"(%a, %b, %init) ({{
        ^bb0(%x: f32, %y: f32, %out: f32):
          %product = "arith.mulf"(%x, %y) : (f32, f32) -> f32
          %sum = "arith.addf"(%out, %product) : (f32, f32) -> f32
          "linalg.yield"(%sum) : (f32) -> ()
        }}) {{{segments} = array<i32: 2, 1>}}
          : (tensor<{left}xf32>, tensor<{right}xf32>, tensor<{result}xf32>) -> tensor<{result}xf32>
    """


_MAPS = "indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], "
_ADDITIONS = {
    15: (
        "`copy`, `elemwise_unary`, `elemwise_binary` and the new convolutions and poolings become `generic`.",
        """
            %0 = "linalg.copy"(%x, %init) ({
            ^bb0(%in: f32, %out: f32):
              "linalg.yield"(%in) : (f32) -> ()
            }) {operand_segment_sizes = dense<1> : vector<2xi32>} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
        """,
    ),
    16: (
        "`batch_reduce_matmul`, the `_transpose_b` matmuls and the new convolutions and poolings become `generic`.",
        _product("matmul_transpose_b", "2x3", "4x3", "2x4", "operand_segment_sizes"),
    ),
    17: (
        "`add`, `exp` and the like, the `_transpose_a` matmuls and the new convolutions become `generic`.",
        _unary("exp", "math.exp"),
    ),
    18: (
        "`batch_mmt4d`, `batch_vecmat` and `conv_2d_nhwc_fhwc_q` become `generic`.",
        _product("batch_vecmat", "2x3", "2x3x4", "2x4"),
    ),
    19: (
        "`select`, `sqrt` and the like, and `conv_2d_ngchw_gfchw_q` become `generic`.",
        _unary("round", "math.round"),
    ),
    20: (
        "`conv_2d_nchw_fchw_q` and the convolutions in the layout `nhwgc` become `generic`.",
        _product("conv_2d_nhwgc_gfhwc", "1x4x4x2x3", "2x5x2x2x3", "1x3x3x2x5"),
    ),
    21: (
        "`contract` and `elementwise` become `generic`.",
        _unary("elementwise", "math.exp", f"{_MAPS}kind = #linalg.elementwise_kind<exp>, "),
    ),
    23: (
        "An `elementwise` of a trigonometric or logarithmic kind that is new becomes `generic`.",
        _unary("elementwise", "math.sin", f"{_MAPS}kind = #linalg.elementwise_kind<sin>, "),
    ),
}

new_named_ops = [
    _generalizing(f"linalg.named-ops-of-{release}", release, reason, _is_new, example)
    for release, (reason, example) in _ADDITIONS.items()
]

new_arithmetic = _generalizing(
    "linalg.named-ops-on-new-elements",
    15,
    "A named op that computes with `i1` or complex numbers, or casts as unsigned, becomes `generic`.",
    lambda op, _: casts_unsigned(op) or _holds(op, "arith.ori", "arith.andi", "complex."),
    """
        %0 = "linalg.dot"(%a, %b, %init) ({
        ^bb0(%x: i1, %y: i1, %out: i1):
          %product = "arith.andi"(%x, %y) : (i1, i1) -> i1
          %sum = "arith.ori"(%out, %product) : (i1, i1) -> i1
          "linalg.yield"(%sum) : (i1) -> ()
        }) {operand_segment_sizes = dense<[2, 1]> : vector<2xi32>}
          : (tensor<4xi1>, tensor<4xi1>, tensor<i1>) -> tensor<i1>
    """,
)

complex_casts = _generalizing(
    "linalg.casts-to-complex",
    17,
    "A named op that casts to a complex type becomes `generic`.",
    lambda op, _: _holds(op, "complex.create"),
    """
        "linalg.copy"(%x, %buffer) ({
        ^bb0(%in: f32, %out: complex<f32>):
          %zero = "arith.constant"() {value = 0.0 : f32} : () -> f32
          %cast = "complex.create"(%in, %zero) : (f32, f32) -> complex<f32>
          "linalg.yield"(%cast) : (complex<f32>) -> ()
        }) {operandSegmentSizes = array<i32: 1, 1>} : (memref<4xf32>, memref<4xcomplex<f32>>) -> ()
    """,
)


@expansion(
    "linalg.vectors-as-scalars",
    release=18,
    reason="A vector that counts as a scalar is no operand any more: the body of a `generic` uses it directly.",
    ops=["linalg.*"],
    example="""
        "linalg.fill"(%value, %buffer) <{operandSegmentSizes = array<i32: 1, 1>}> ({
        ^bb0(%in: vector<2xf32>, %out: vector<2xf32>):
          "linalg.yield"(%in) : (vector<2xf32>) -> ()
        }) : (vector<2xf32>, memref<4xvector<2xf32>>) -> ()
    """,
)
def vectors_as_scalars(op: ir.Op, rewriter: StepRewriter) -> None:
    body = body_of(op)
    pairs = enumerate(zip(op.operands, body.arguments if body else (), strict=False))
    vectors = [at for at, (each, inner) in pairs if isinstance(each.type, ir.VectorType) and inner.type == each.type]
    if body is None or not vectors:
        return
    if _is_named(op):
        to_generic(op, rewriter)
    inputs, outputs = rewriter.segments(op)
    maps = list(op.attribute("indexing_maps", ir.ArrayAttr).items)
    for position in reversed(vectors):
        rewriter.replace_uses(body.arguments.pop(position), inputs.pop(position))
        del maps[position]
    op.attributes["indexing_maps"] = ir.ArrayAttr(tuple(maps))
    rewriter.set_segments(op, [inputs, outputs])
