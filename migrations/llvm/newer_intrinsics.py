"""Intrinsics that have no op in an older release: each is called by name, computed by other ops, or only a hint."""

from functools import partial

from irupgrade import ir
from irupgrade.chain import Blocked, OnOps, Step, StepRewriter, expansion
from irupgrade.dialects.llvm.types import as_vector, function_of

from .symbols import name_of

_ON_ONE_TYPE = """bswap fshl fshr nearbyint rint sadd.sat sshl.sat ssub.sat uadd.sat ushl.sat usub.sat expect
    debugtrap trap"""
# By the release that brought their ops: intrinsics that LLVM 14 has, named after the type of their result.
_IN_LLVM_IR = {
    15: ["round"],
    16: ["abs", "roundeven", "trunc"],
    17: [*_ON_ONE_TYPE.split(), "llrint", "llround", "lrint", "lround"],
}
_VARIADIC = {"vastart": "va_start", "vaend": "va_end", "vacopy": "va_copy"}
_ALSO_NAMED_AFTER_OPERAND = ("llrint", "llround", "lrint", "lround")
# Those that LLVM lowers to a call of the C library's function.
_IN_LIBM = {20: ["cosh", "sinh", "tanh"], 21: ["acos", "asin", "atan", "atan2", "tan"]}


def _mangled(type: ir.Type) -> str:
    if vector := as_vector(type):
        return f"{'nx' if vector.is_scalable else ''}v{vector.size}{_mangled(vector.element)}"
    if isinstance(type, ir.IntegerType):
        return f"i{type.width}"
    if isinstance(type, ir.FloatType):
        return type.name
    raise Blocked("the older release has no such op, nor a name for it on this type", "Name a later target.")


def _call(op: ir.Op, name: str, rewriter: StepRewriter) -> None:
    """Turn the op into a call of a function, which is declared if it is not yet."""
    outer = op
    while outer.parent_op and not outer.parent_op.name.endswith(".module"):
        outer = outer.parent_op
    type = ir.TypeAttr(function_of([each.type for each in op.operands], [each.type for each in op.results]))
    symbols = [each for each in (outer.parent.ops if outer.parent else ()) if "sym_name" in each.attributes]
    if not (found := next((each for each in symbols if name_of(each) == name), None)):
        attributes = {"function_type": type, "sym_name": ir.StringAttr(name)}
        rewriter.before(outer).op("llvm.func", attributes=attributes, regions=[ir.Region()])
    elif found.name != "llvm.func" or any(region.blocks for region in found.regions):
        raise Blocked(f"it would become a call of @{name}, which the module defines otherwise", "Rename that symbol.")
    op.attributes["callee"] = ir.SymbolRefAttr(name)
    rewriter.rename(op, "llvm.call")
    if rewriter.release >= 20:
        op.attributes["op_bundle_sizes"] = ir.i32_array([])
        rewriter.set_segments(op, [op.operands, []])


def _call_by_name(op: ir.Op, rewriter: StepRewriter) -> None:
    name, types = op.name.removeprefix("llvm.intr."), [each.type for each in op.results]
    types += [op.operands[0].type] if name in _ALSO_NAMED_AFTER_OPERAND else []
    _call(op, ".".join(["llvm", _VARIADIC.get(name, name), *map(_mangled, types)]), rewriter)


def _call_libm(op: ir.Op, rewriter: StepRewriter) -> None:
    suffix = {"f32": "f", "f64": ""}.get(_mangled(op.result.type))
    if suffix is None:
        raise Blocked(f"it first appears in LLVM {rewriter.release}", "Use it on `f32` or `f64`, or use `math`.")
    _call(op, op.name.removeprefix("llvm.intr.") + suffix, rewriter)


def _drop(release: int, op: ir.Op, rewriter: StepRewriter) -> None:
    rewriter.warn(op, f"this hint is dropped: it first appears in LLVM {release}")
    rewriter.erase(op)


def _family(id: str, release: int, reason: str, action: OnOps, example: str) -> Step:
    return Step(
        id=f"llvm.{id}-of-{release}", release=release, reason=reason, action=action, example=example, is_only_down=True
    )


def _ops(*names: str) -> tuple[str, ...]:
    return tuple(f"llvm.intr.{name}" for name in names)


def _by_name(release: int, example: str, type: str, *more: str) -> Step:
    reason = "An intrinsic that has no op yet is called by its name in LLVM IR."
    action = OnOps(_ops(*_IN_LLVM_IR[release], *more), _call_by_name)
    return _family("intrinsics", release, reason, action, f'%0 = "llvm.intr.{example}"(%x) : ({type}) -> {type}')


def _from_libm(release: int, example: str) -> Step:
    reason = "A math intrinsic on `f32` or `f64` becomes the call of the C library that it is lowered to."
    action = OnOps(_ops(*_IN_LIBM[release]), _call_libm)
    return _family("math-intrinsics", release, reason, action, f'%0 = "llvm.intr.{example}"(%x) : (f32) -> f32')


def _dropping(release: int, names: str, example: str) -> Step:
    action = OnOps(_ops(*names.split()), partial(_drop, release))
    return _family("hint-ops", release, "An op that is only a hint is left out.", action, example)


@expansion(
    "llvm.three-way-comparison",
    release=22,
    reason="`intr.scmp` and `intr.ucmp` become the difference of two comparisons.",
    ops=_ops("scmp", "ucmp"),
    example='%0 = "llvm.intr.scmp"(%a, %b) : (i32, i32) -> i8',
)
def three_way_comparison(op: ir.Op, rewriter: StepRewriter) -> None:
    build, type = rewriter.before(op), op.result.type
    truth = ir.VectorType(type.shape, ir.I1, type.scalable) if isinstance(type, ir.VectorType) else ir.I1
    greater_and_less = (4, 2) if op.name.endswith("scmp") else (8, 6)  # `sgt` and `slt`, or `ugt` and `ult`
    answers = [
        build.value("llvm.icmp", op.operands, truth, predicate=ir.IntegerAttr(each)) for each in greater_and_less
    ]
    rewriter.replace(op, [build.value("llvm.sub", [build.value("llvm.zext", [each], type) for each in answers], type)])


@expansion(
    "llvm.sine-and-cosine",
    release=22,
    reason="`intr.sincos` becomes `intr.sin` and `intr.cos`.",
    ops=_ops("sincos"),
    example='%0 = "llvm.intr.sincos"(%x) : (f32) -> !llvm.struct<(f32, f32)>',
)
def sine_and_cosine(op: ir.Op, rewriter: StepRewriter) -> None:
    build, type = rewriter.before(op), op.result.type
    both = build.value("llvm.mlir.undef", [], type)
    for position, name in enumerate(_ops("sin", "cos")):
        part = build.value(name, op.operands, op.operands[0].type, **op.attributes)
        both = build.value("llvm.insertvalue", [both, part], type, position=ir.i64_array([position]))
    rewriter.replace(op, [both])


_FILE = '#llvm.di_file<"a.c" in "">'
NEWER_INTRINSICS = [
    _dropping(23, "fake.use", '"llvm.intr.fake.use"(%x) : (i32) -> ()'),
    three_way_comparison,
    sine_and_cosine,
    _from_libm(21, "tan"),
    _from_libm(20, "tanh"),
    _dropping(
        17,
        "dbg.label experimental.noalias.scope.decl",
        f'"llvm.intr.dbg.label"() <{{label = #llvm.di_label<scope = {_FILE}>}}> : () -> ()',
    ),
    _by_name(17, "bswap", "i32"),
    _dropping(
        16,
        "dbg.addr dbg.declare dbg.value lifetime.start lifetime.end",
        '"llvm.intr.lifetime.end"(%p) {size = 4 : i64} : (!llvm.ptr) -> ()',
    ),
    _by_name(16, "trunc", "vector<4xf32>"),
    _by_name(15, "round", "f64", *_VARIADIC),
]
