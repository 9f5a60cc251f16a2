"""What omp's steps need to know of values, and how they move them about."""

from collections.abc import Iterator, Mapping, Sequence

from irupgrade import ir
from irupgrade.chain import StepRewriter
from irupgrade.dialects.llvm.types import pointee_of


def is_from(value: ir.Value, *names: str) -> bool:
    return value.defining_op is not None and value.defining_op.name in names


def is_one(value: ir.Value) -> bool:
    number = value.defining_op.attributes.get("value") if value.defining_op else None
    return is_from(value, "llvm.mlir.constant", "arith.constant") and getattr(number, "value", None) == 1


def symbol_named(name: str, user: ir.Op, kind: str) -> ir.Op | None:
    for scope in ancestors(user):
        for op in scope.regions[0].entry.ops if scope.name.endswith(".module") else ():
            if op.name == kind and op.attributes.get("sym_name") == ir.StringAttr(name):
                return op
    return None


def ancestors(op: ir.Op) -> Iterator[ir.Op]:
    while parent := op.parent_op:
        op = parent
        yield op


def variable_type(pointer: ir.Value) -> ir.Type | None:
    """If the pointer is to a whole variable, on the stack or global."""
    origin = pointer.defining_op
    stated = None
    if origin and origin.name == "llvm.alloca" and is_one(origin.operands[0]):
        stated = origin.attributes.get("elem_type")
        if stated is None:
            return pointee_of(pointer.type)
    elif origin and origin.name == "llvm.mlir.addressof":
        variable = symbol_named(origin.attribute("global_name", ir.SymbolRefAttr).root, origin, "llvm.mlir.global")
        stated = variable.attributes.get("global_type") if variable else None
    return stated.value if isinstance(stated, ir.TypeAttr) else None


def stored_type(pointer: ir.Value) -> ir.Type | None:
    """What one load from the pointer gives, where the IR says so."""
    if isinstance(pointer.type, ir.MemRefType):
        return pointer.type.element
    return pointee_of(pointer.type) or variable_type(pointer)


def ops_within(op: ir.Op) -> list[ir.Op]:
    return list(op.walk())[1:]


def replace_within(op: ir.Op, values: Mapping[ir.Value, ir.Value]) -> None:
    for inner in ops_within(op):
        if not values.keys().isdisjoint(inner.operands):
            inner.operands = [values.get(each, each) for each in inner.operands]


def users_within(op: ir.Op, value: ir.Value) -> list[ir.Op]:
    return [inner for inner in ops_within(op) if value in inner.operands]


def insert_argument(op: ir.Op, position: int, type: ir.Type) -> ir.Value:
    entry = op.regions[0].entry
    entry.arguments.insert(position, ir.Value(type, entry, op.location))
    return entry.arguments[position]


def entry_arguments(op: ir.Op) -> list[ir.Value]:
    return op.regions[0].entry.arguments if op.regions and op.regions[0].blocks else []


def nest_region(op: ir.Op, name: str, operands: Sequence[ir.Value], rewriter: StepRewriter) -> ir.Op:
    """Put a new op between `op` and its region. `op` is left with one block, which holds that op and a terminator."""
    (body,), op.regions = op.regions, ()
    block = op.add_region().add_block()
    inner = rewriter.at_end(block, op).op(name, operands, regions=[body])
    rewriter.at_end(block, op).op("omp.terminator")
    return inner


def unnest_region(op: ir.Op, inner: ir.Op, rewriter: StepRewriter) -> None:
    """The inverse of `nest_region`."""
    (body,), inner.regions = inner.regions, ()
    for each in op.regions[0].entry.ops:
        rewriter.erase(each)
    op.regions = ()
    op.add_region(body)
