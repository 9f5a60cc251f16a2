"""Constants that an older release cannot state in one op, and builds from their parts."""

from collections.abc import Sequence

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter, expansion
from irupgrade.dialects.llvm.parameters import is_llvm_attribute
from irupgrade.dialects.llvm.types import as_array, as_vector, is_llvm, struct_fields

from .constants import layout_of

_MOST_INSERTIONS = 1 << 16


def _aggregate(build: ir.Builder, parts: Sequence[ir.Value], type: ir.Type) -> ir.Value:
    whole = build.value("llvm.mlir.undef", [], type)
    for position, part in enumerate(parts):
        whole = build.value("llvm.insertvalue", [whole, part], type, position=ir.i64_array([position]))
    return whole


def _zero(build: ir.Builder, type: ir.Type) -> ir.Value:
    shape, element, is_scalable = layout_of(type)
    if is_llvm(type, "ptr"):
        return build.value("llvm.mlir.null", [], type)
    if isinstance(type, ir.IntegerType):
        return build.value("llvm.mlir.constant", [], type, value=ir.IntegerAttr(0, type))
    if isinstance(type, ir.FloatType):
        return build.value("llvm.mlir.constant", [], type, value=ir.FloatAttr.of(0.0, type))
    if isinstance(type, ir.VectorType):
        return build.value("llvm.mlir.constant", [], type, value=ir.dense_of(type, [0]))
    if vector := as_vector(type):
        addresses = ir.VectorType(shape, ir.I64, (0,) if vector.is_scalable else ())
        return build.value("llvm.inttoptr", [_zero(build, addresses)], type)
    if array := as_array(type):
        if all(shape) and _holds_only_numbers(type):
            return build.value("llvm.mlir.constant", [], type, value=ir.dense_of(ir.TensorType(shape, element), [0]))
        if array.size <= _MOST_INSERTIONS and not is_scalable:
            return _aggregate(build, [_zero(build, array.element)] * array.size, type)
    if (fields := struct_fields(type)) is not None:
        return _aggregate(build, [_zero(build, field) for field in fields], type)
    raise Blocked("before LLVM 18 no constant is a zero of this type", "Name a target from LLVM 18 on.")


def _holds_only_numbers(type: ir.Type) -> bool:
    array = as_array(type)
    return _holds_only_numbers(array.element) if array else isinstance(type, (ir.IntegerType, ir.FloatType))


def _stand_in(op: ir.Op, value: ir.Value, rewriter: StepRewriter) -> None:
    if maker := value.defining_op:
        maker.attributes |= {name: each for name, each in op.attributes.items() if name != "value"}
    rewriter.replace(op, [value])


def spell_out_zero(op: ir.Op, rewriter: StepRewriter) -> None:
    if is_llvm(op.result.type, "ptr"):
        rewriter.rename(op, "llvm.mlir.null")
    else:
        _stand_in(op, _zero(rewriter.before(op), op.result.type), rewriter)


def _built(build: ir.Builder, value: ir.Attribute, type: ir.Type) -> ir.Value:
    if is_llvm_attribute(value, "zero", "undef", "poison"):
        return build.value(f"llvm.mlir.{value.mnemonic}", [], type)
    if isinstance(value, ir.SymbolRefAttr):
        return build.value("llvm.mlir.addressof", [], type, global_name=value)
    if not isinstance(value, ir.ArrayAttr):
        return build.value("llvm.mlir.constant", [], type, value=value)
    array = as_array(type)
    types = [array.element] * array.size if array else struct_fields(type) or []
    return _aggregate(build, [_built(build, *each) for each in zip(value.items, types, strict=True)], type)


def _build_value(op: ir.Op, type: ir.Type, rewriter: StepRewriter) -> None:
    if op.name == "llvm.mlir.constant":
        _stand_in(op, _built(rewriter.before(op), op.attributes["value"], type), rewriter)
    else:
        build = rewriter.at_end(op.regions[0].add_block(), op)
        build.op("llvm.return", [_built(build, op.attributes.pop("value"), type)])


def _type_of(op: ir.Op) -> ir.Type:
    return op.result.type if op.results else op.attribute("global_type", ir.TypeAttr).value


@expansion(
    "llvm.listed-array-constant",
    release=21,
    reason="An array whose elements are listed as attributes is built with `insertvalue`.",
    ops=["llvm.mlir.constant", "llvm.mlir.global"],
    example="""
        %0 = "llvm.mlir.constant"() <{value = [[1 : i32, 2.0 : f32], #llvm.zero]}>
            : () -> !llvm.array<2 x struct<(i32, f32)>>
    """,
)
def listed_array_constant(op: ir.Op, rewriter: StepRewriter) -> None:
    value, type = op.attributes.get("value"), _type_of(op)
    if is_llvm_attribute(value, "zero", "undef") or (isinstance(value, ir.ArrayAttr) and as_array(type)):
        _build_value(op, type, rewriter)


@expansion(
    "llvm.struct-constant",
    release=20,
    reason="A constant struct other than a complex number is built with `insertvalue`.",
    ops=["llvm.mlir.constant", "llvm.mlir.global"],
    example='%0 = "llvm.mlir.constant"() <{value = [1 : i32, 2.0 : f32]}> : () -> !llvm.struct<(i32, f32)>',
)
def struct_constant(op: ir.Op, rewriter: StepRewriter) -> None:
    fields = struct_fields(type := _type_of(op))
    if fields is None or not isinstance(op.attributes.get("value"), ir.ArrayAttr):
        return
    if len(fields) != 2 or fields[0] != fields[1] or not isinstance(fields[0], ir.FloatType):
        _build_value(op, type, rewriter)


@expansion(
    "llvm.poison-to-undef",
    release=17,
    reason="`mlir.poison` becomes `mlir.undef`, which is one of the values that poison may be.",
    ops=["llvm.mlir.poison"],
    example='%0 = "llvm.mlir.poison"() : () -> i32',
)
def poison_to_undef(op: ir.Op, rewriter: StepRewriter) -> None:
    rewriter.rename(op, "llvm.mlir.undef")
