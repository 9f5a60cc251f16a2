"""Pointers get pointee types again, for the releases that need them.

No pointee has to be inferred: an op knows what it accesses, and casts its pointer to that. LLVM 15 and 16 need this for
a few ops. LLVM 14 needs it for all, and its pointers point to bytes in between.
"""

import re
from collections.abc import Callable

from irupgrade import ir
from irupgrade.chain import Blocked, Everywhere, OnModule, Step, StepRewriter, expansion
from irupgrade.dialects.llvm.types import (
    Outline,
    as_array,
    as_pointer,
    as_vector,
    function_of,
    is_same_llvm_type,
    pointee_of,
    pointer_to,
    scalar_of,
    struct_fields,
    vector_of,
)

from .intrinsic_calls import rename_intrinsics
from .symbols import CALLS, Functions

_OPAQUE = re.compile(r"(?:(?<![\w.!])|(?<=[0-9\s]x)|(?<=!llvm\.))ptr\b(?:\s*<\s*([0-9]\w*)\s*>|(?!\s*<))")
_POINTER_OVERLOAD = re.compile(r"\.(?:(?:nx)?v[0-9]+)?p[0-9]+(?=\.|$)")
_ON_BYTES = re.compile(r"llvm\.(mem(cpy|move|set)|lifetime|invariant|launder|strip|prefetch|objectsize|ptrmask)\b")


def _result(op: ir.Op) -> ir.Type:
    return op.result.type


def _operand(position: int) -> Callable[[ir.Op], ir.Type]:
    return lambda op: op.operands[position].type


def _element(of: Callable[[ir.Op], ir.Type]) -> Callable[[ir.Op], ir.Type]:
    return lambda op: scalar_of(of(op))


def _bytes(op: ir.Op) -> ir.Type:
    return ir.I8


# By op: the positions of its pointers, and what they point to.
_ACCESSES: dict[str, tuple[tuple[int, ...], Callable[[ir.Op], ir.Type]]] = {
    "llvm.atomicrmw": ((0,), _operand(1)),
    "llvm.cmpxchg": ((0,), _operand(1)),
    "llvm.intr.masked.load": ((0,), _result),
    "llvm.intr.masked.store": ((1,), _operand(0)),
    "llvm.intr.masked.gather": ((0,), _element(_result)),
    "llvm.intr.masked.scatter": ((1,), _element(_operand(0))),
    "llvm.intr.masked.expandload": ((0,), _element(_result)),
    "llvm.intr.masked.compressstore": ((1,), _element(_operand(0))),
    "llvm.intr.matrix.column.major.load": ((0,), _element(_result)),
    "llvm.intr.matrix.column.major.store": ((1,), _element(_operand(0))),
    "llvm.intr.coro.id": ((1, 2, 3), _bytes),
    "llvm.intr.vacopy": ((0, 1), _bytes),
    **{f"llvm.intr.coro.{name}": ((1,), _bytes) for name in ("begin", "free")},
    **{f"llvm.intr.coro.{name}": ((0,), _bytes) for name in ("end", "resume", "save")},
    **{f"llvm.intr.{name}": ((0,), _bytes) for name in ("eh.typeid.for", "stackrestore", "vaend", "vastart")},
}


def pointing_to(type: ir.Type, pointee: ir.Type) -> ir.Type:
    """A pointer, or a vector of them, with another pointee."""
    pointer, vector = as_pointer(scalar_of(type)), as_vector(type)
    if pointer is None:
        raise ir.Malformed("it accesses memory through what is no pointer")
    typed = pointer_to(pointee, pointer.address_space)
    return vector_of(vector._replace(element=typed), is_builtin=False) if vector else typed


def _points_to(value: ir.Value, pointee: ir.Type) -> bool:
    stated = pointee_of(value.type)
    return stated is not None and (stated == pointee or is_same_llvm_type(stated, pointee))


def cast_operand(op: ir.Op, position: int, pointee: ir.Type, rewriter: StepRewriter) -> None:
    pointer = op.operands[position]
    if not _points_to(pointer, pointee):
        op.operands[position] = rewriter.before(op).value("llvm.bitcast", [pointer], pointing_to(pointer.type, pointee))


def _cast_result(op: ir.Op, pointee: ir.Type, rewriter: StepRewriter) -> None:
    type = op.result.type
    if not _points_to(op.result, pointee):
        rewriter.wrap_result(
            op, pointing_to(type, pointee), lambda build, new: build.value("llvm.bitcast", [new], type)
        )


@expansion(
    "llvm.pointees-of-intrinsics",
    release=17,
    reason="Atomics, calls through a pointer and some intrinsics cast an opaque pointer to a typed one.",
    ops=[*_ACCESSES, *CALLS],
    example='%0 = "llvm.call"(%f, %x) : (!llvm.ptr, i32) -> i32',
)
def pointees_of_intrinsics(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.name in _ACCESSES:
        positions, pointee = _ACCESSES[op.name]
        for position in positions:
            if not pointee_of(op.operands[position].type):
                cast_operand(op, position, pointee(op), rewriter)
    elif "callee" not in op.attributes and not pointee_of(op.operands[0].type):
        _, *arguments = rewriter.segments(op)[0] if op.name == "llvm.invoke" else op.operands
        signature = function_of([each.type for each in arguments], [each.type for each in op.results])
        cast_operand(op, 0, signature, rewriter)


def _to_bytes(node: ir.Node) -> ir.Node | None:
    if not isinstance(node, ir.DialectType) or node.dialect != "llvm":
        return None
    outline = Outline(node)
    text = _OPAQUE.sub(lambda found: f"ptr<i8, {found[1]}>" if found[1] else "ptr<i8>", outline.text)
    return None if text == outline.text else outline.type(text)


byte_pointers = Step(
    id="llvm.byte-pointers",
    release=15,
    reason="An opaque pointer becomes a pointer to bytes.",
    action=Everywhere(_to_bytes, only_with="llvm"),
    example='%0 = "llvm.mlir.null"() : () -> !llvm.ptr<3>',
    is_only_down=True,
)


def _indexed(type: ir.Type, indices: list[int]) -> ir.Type:
    for index in indices:
        repeated = as_array(type) or as_vector(type)
        type = repeated.element if repeated else (struct_fields(type) or [])[index]
    return type


@expansion(
    "llvm.pointees-of-accesses",
    release=15,
    reason="`load`, `store`, `alloca` and `getelementptr` cast between pointers to bytes and to their elements.",
    ops=["llvm.load", "llvm.store", "llvm.alloca", "llvm.getelementptr"],
    example='%0 = "llvm.load"(%p) : (!llvm.ptr) -> f32',
)
def pointees_of_accesses(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.name == "llvm.load":
        cast_operand(op, 0, op.result.type, rewriter)
    elif op.name == "llvm.store":
        cast_operand(op, 1, op.operands[0].type, rewriter)
    elif isinstance(element := op.attributes.pop("elem_type", None), ir.TypeAttr):
        indices = [] if op.name == "llvm.alloca" else op.integers("structIndices")[1:]
        _cast_result(op, _indexed(element.value, indices), rewriter)
        if op.name == "llvm.getelementptr":
            cast_operand(op, 0, element.value, rewriter)


def _type_addresses(rewriter: StepRewriter) -> None:
    symbols = Functions(rewriter, also="llvm.mlir.global")
    for address in rewriter.ops("llvm.mlir.addressof"):
        if symbol := symbols.referred_to(address, "global_name"):
            type = symbol.attribute("function_type" if symbol.name == "llvm.func" else "global_type", ir.TypeAttr)
            _cast_result(address, type.value, rewriter)


pointees_of_symbols = Step(
    id="llvm.pointees-of-symbols",
    release=15,
    reason="`mlir.addressof` yields a pointer to the type of its symbol.",
    action=OnModule(("llvm.mlir.addressof",), _type_addresses),
    example="""
        "llvm.func"() ({
          %0 = "llvm.mlir.addressof"() {global_name = @f} : () -> !llvm.ptr
          "llvm.return"() : () -> ()
        }) {function_type = !llvm.func<void ()>, sym_name = "f"} : () -> ()
    """,
    is_only_down=True,
)


def _overload_on_bytes(name: str, address_space: int) -> str:
    if _POINTER_OVERLOAD.search(name) and not _ON_BYTES.match(name):
        raise Blocked(f"in LLVM 14 `@{name}` takes typed pointers", "Use the op that stands for this intrinsic.")
    return _POINTER_OVERLOAD.sub(r"\g<0>i8", name)


byte_overloads = Step(
    id="llvm.byte-overloads",
    release=15,
    reason="The name of an intrinsic spells out that its pointers point to bytes.",
    action=rename_intrinsics(_overload_on_bytes),
    example="""
        "llvm.func"() ({}) {function_type = !llvm.func<void (i64, ptr)>, sym_name = "llvm.lifetime.end.p0"} : () -> ()
    """,
    is_only_down=True,
)
