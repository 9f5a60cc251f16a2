"""Lifetime markers apply to a whole `alloca`, and to nothing else."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, OnModule, Step, StepRewriter, add_attributes, drop_attributes

from .immediate_operands import constant_integer
from .symbols import called_name

_MARKERS = ("llvm.intr.lifetime.start", "llvm.intr.lifetime.end")
_CALLS = ("llvm.call", "llvm.call_intrinsic")
WHOLE_OBJECT = ir.IntegerAttr(-1)  # as the size of a marker
_DYNAMIC_INDEX = -(2**31)

lifetime_size = Step(
    id="llvm.lifetime-size",
    release=22,
    upstream="150248",
    landed=("2025-08-04", "2025-08-08"),
    reason="Lifetime markers lose their `size`.",
    action=drop_attributes(_MARKERS, "size"),
    back=add_attributes(_MARKERS, {"size": WHOLE_OBJECT}),
    example='"llvm.intr.lifetime.start"(%p) <{size = 4 : i64}> : (!llvm.ptr) -> ()',
)


def _is_same_address(op: ir.Op) -> bool:
    if op.name != "llvm.getelementptr":
        return op.name in ("llvm.bitcast", "llvm.addrspacecast")
    constants_are_zero = set(op.integers("rawConstantIndices")) <= {0, _DYNAMIC_INDEX}
    return constants_are_zero and all(constant_integer(index) == 0 for index in op.operands[1:])


def _origin(pointer: ir.Value) -> ir.Value:
    seen = set()  # unreachable code may define a value by itself
    while pointer not in seen and (op := pointer.defining_op) and _is_same_address(op):
        seen.add(pointer)
        pointer = op.operands[0]
    return pointer


def _is_defined_by(value: ir.Value, *names: str) -> bool:
    return value.defining_op is not None and value.defining_op.name in names


def _may_be_local(pointer: ir.Value) -> bool:
    if isinstance(block := pointer.owner, ir.Block):
        owner = block.parent and block.parent.parent
        return not (owner and "sym_name" in owner.attributes and block is owner.regions[0].entry)
    return not _is_defined_by(pointer, "llvm.mlir.addressof", "llvm.mlir.poison", "llvm.mlir.undef", "llvm.mlir.zero")


def _function_of(op: ir.Op) -> ir.Op:
    while "sym_name" not in op.attributes and op.parent_op:
        op = op.parent_op
    return op


def _mark_allocas(rewriter: StepRewriter) -> None:
    calls = [call for call in rewriter.ops(*_CALLS) if called_name(call).startswith("llvm.lifetime.")]
    origins = {marker: _origin(marker.operands[0]) for marker in (*rewriter.ops(*_MARKERS), *calls)}
    # A callee's name fixes the type of its argument, so there a cast to another address space has to stay.
    direct = {
        marker
        for marker, origin in origins.items()
        if _is_defined_by(origin, "llvm.alloca") and (marker.name in _MARKERS or origin.type == marker.operands[0].type)
    }
    # A marker that is lost may have been the start of an alloca that another one ends, so all in its function go.
    unsure = {_function_of(each) for each, origin in origins.items() if each not in direct and _may_be_local(origin)}
    for marker, origin in origins.items():
        if marker in direct and _function_of(marker) not in unsure:
            marker.operands[0] = origin
        elif not _is_defined_by(marker.operands[0], "llvm.mlir.poison"):
            marker.operands[0] = rewriter.before(marker).value("llvm.mlir.poison", [], marker.operands[0].type)
            rewriter.warn(marker, "a lifetime marker here is not directly on an alloca, so this one now has no effect")


lifetime_of_allocas = Step(
    id="llvm.lifetime-of-allocas",
    release=22,
    upstream="149310",
    landed="2025-07-21",
    reason="A lifetime marker takes an `alloca` itself, or else poison, on which it has no effect.",
    action=OnModule((*_MARKERS, *_CALLS), _mark_allocas),
    back=NOTHING_TO_UNDO,
    example="""
        %array = "llvm.alloca"(%n) <{elem_type = !llvm.array<4 x i8>}> : (i32) -> !llvm.ptr
        %first = "llvm.getelementptr"(%array) <{elem_type = !llvm.array<4 x i8>, rawConstantIndices = array<i32: 0, 0>}>
            : (!llvm.ptr) -> !llvm.ptr
        "llvm.intr.lifetime.start"(%first) <{size = 4 : i64}> : (!llvm.ptr) -> ()
    """,
)
