"""LLVM 18 gives each mapped variable an op, and lets a target region see nothing but those."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, Step, StepRewriter, lowered_otherwise, step
from irupgrade.dialects.llvm.types import pointee_of
from irupgrade.dialects.omp.attributes import UI64, case_in, enum_case, runtime_number

from .groups import clauses_of, set_clauses
from .values import (
    ancestors,
    entry_arguments,
    is_from,
    ops_within,
    replace_within,
    stored_type,
    users_within,
    variable_type,
)

_MAPPING_OPS = ("omp.target", "omp.target_data", "omp.target_enter_data", "omp.target_exit_data")
_CONSTANTS = ("llvm.mlir.constant", "arith.constant", "llvm.mlir.undef", "llvm.mlir.null", "llvm.mlir.zero")


def map_entry(
    builder: ir.Builder, name: str, pointer: ir.Value, type: ir.Type, number: int, sizes: list[int]
) -> ir.Value:
    attributes = {
        "var_type": ir.TypeAttr(type),
        "map_type": ir.IntegerAttr(number, UI64),
        "map_capture_type": enum_case("variable_capture_kind", "ByRef"),
        "operandSegmentSizes": ir.i32_array(sizes),
    }
    return builder.op(name, [pointer], [pointer.type], attributes).result


def _mapped_type(pointer: ir.Value) -> ir.Type:
    if isinstance(pointer.type, ir.MemRefType) and pointer.type.shape != ():
        return ir.TensorType(pointer.type.shape, pointer.type.element)
    if (type := stored_type(pointer)) is None:
        raise Blocked("nothing says how large a variable that it maps is", "Give it a typed pointer.")
    return type


def _inline_map_entries(op: ir.Op, rewriter: StepRewriter) -> None:
    clauses = clauses_of(op, 18, rewriter)
    if clauses is None or "map_types" in op.attributes or (op.name == "omp.target" and not clauses["map_vars"]):
        return
    entries = [each.defining_op for each in clauses["map_vars"] if each.defining_op and is_from(each, "omp.map_info")]
    if len(entries) != len(clauses["map_vars"]) or not all(map(_maps_its_pointee, entries)):
        raise Blocked("before LLVM 18 a map is of all that a typed pointer points to, by reference")
    clauses["map_vars"] = [entry.operands[0] for entry in entries]
    set_clauses(op, clauses, 17, rewriter)
    op.attributes["map_types"] = ir.integer_list([each.attribute("map_type", ir.IntegerAttr).value for each in entries])
    if op.name == "omp.target":
        replace_within(op, dict(zip(entry_arguments(op), clauses["map_vars"], strict=False)))
        entry_arguments(op).clear()
    for entry in entries:
        rewriter.erase_if_unused(entry)


def _maps_its_pointee(entry: ir.Op) -> bool:
    pointer, *details = entry.operands
    if details or case_in(entry.attributes.get("map_capture_type")) != "ByRef":
        return False
    is_typed = isinstance(pointer.type, ir.MemRefType) or pointee_of(pointer.type) is not None
    return is_typed and entry.attributes.get("var_type") == ir.TypeAttr(_mapped_type(pointer))


@step(
    "omp.map-info",
    release=18,
    reason="Each mapped variable is described by a `map_info` op, and no longer by an element of `map_types`.",
    ops=_MAPPING_OPS,
    covers=["map_types", "omp.map_info"],
    back=_inline_map_entries,
    example='"omp.target_enter_data"(%x) <{map_types = [1], operandSegmentSizes = array<i32: 0, 0, 1>}>'
    " : (memref<i32>) -> ()",
)
def map_info(op: ir.Op, rewriter: StepRewriter) -> None:
    if "map_types" not in op.attributes or (clauses := clauses_of(op, 17, rewriter)) is None:
        return
    pointers = clauses["map_vars"]
    entries = list(zip(pointers, map(_mapped_type, pointers), op.integers("map_types"), strict=True))
    clauses["map_vars"] = [map_entry(rewriter.before(op), "omp.map_info", *each, [1, 0, 0]) for each in entries]
    set_clauses(op, clauses, 18, rewriter)
    del op.attributes["map_types"]


def _values_from_above(op: ir.Op) -> list[ir.Value]:
    inner = ops_within(op)
    owners = {*inner, *(block for each in (op, *inner) for region in each.regions for block in region.blocks)}
    return list(dict.fromkeys(value for each in inner for value in each.operands if value.owner not in owners))


def _accessed_type(pointer: ir.Value, op: ir.Op) -> ir.Type | None:
    """Of a typed pointer that the region only loads from and stores to, and so cannot reach beyond."""
    is_direct = all(
        each.name in ("llvm.load", "llvm.store") and each.operands[-1] is pointer for each in users_within(op, pointer)
    )
    return pointee_of(pointer.type) if is_direct else None


@step(
    "omp.isolated-target",
    release=18,
    reason="The region of `target` is isolated from above, and has an argument for each variable that is mapped.",
    ops=["omp.target"],
    covers=["IsIsolatedFromAbove"],
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "arith.constant"() <{value = 1 : i32}> : () -> i32
        "omp.target"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>}> ({
          %1 = "arith.addi"(%0, %0) : (i32, i32) -> i32
          "omp.terminator"() : () -> ()
        }) : () -> ()
    """,
)
def isolated_target(op: ir.Op, rewriter: StepRewriter) -> None:
    if (clauses := clauses_of(op, 18, rewriter)) is None or not op.regions[0].blocks or entry_arguments(op):
        return
    entries, block = clauses["map_vars"], op.regions[0].entry
    mapped = [each.defining_op.operands[0] if each.defining_op else each for each in entries]
    captured = [each for each in _values_from_above(op) if each not in mapped]
    variables = {each: type for each in captured if (type := variable_type(each) or _accessed_type(each, op))}
    if not all(each in variables or is_from(each, *_CONSTANTS) for each in captured):
        raise Blocked("its region uses a value from outside whose extent is not known", "Name the value in `map`.")
    for pointer, type in variables.items():
        number = runtime_number({"implicit", "to", "from"})
        entries.append(map_entry(rewriter.before(op), "omp.map_info", pointer, type, number, [1, 0, 0]))
    inside = {each: block.add_argument(each.type, op.location) for each in (*mapped, *variables)}
    builder = rewriter.at_start(block, op)
    for value in captured:
        if value not in variables and (constant := value.defining_op):
            inside[value] = builder.op(constant.name, (), [value.type], constant.attributes).result
    replace_within(op, inside)
    if variables:
        set_clauses(op, clauses, 18, rewriter)


def _has_no_device(op: ir.Op, rewriter: StepRewriter) -> bool:
    modules = [each.attributes for each in ancestors(op) if each.name == "builtin.module"]
    return not any("omp.target_triples" in each or each.get("omp.is_target_device") == ir.TRUE for each in modules)


_STAYS_ON_HOST = "it stays on the host until the module names its devices in `omp.target_triples`"

target_triples = Step(
    id="omp.target-triples",
    release=20,
    reason="A target region is offloaded only if the module names its devices in `omp.target_triples`.",
    action=lowered_otherwise(["omp.target"], _has_no_device, _STAYS_ON_HOST),
    example="""
        "omp.target"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0, 0, 0>}> ({
          "omp.terminator"() : () -> ()
        }) : () -> ()
    """,
)

data_triples = Step(
    id="omp.data-triples",
    release=21,
    reason="Data is mapped only if the module names its devices in `omp.target_triples`.",
    action=lowered_otherwise([*_MAPPING_OPS[1:], "omp.target_update"], _has_no_device, _STAYS_ON_HOST),
    example="""
        %0 = "omp.map.info"(%p) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, var_type = i32, map_type = 1 : ui64,
          map_capture_type = #omp<variable_capture_kind(ByRef)>}> : (!llvm.ptr) -> !llvm.ptr
        "omp.target_enter_data"(%0) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>}> : (!llvm.ptr) -> ()
    """,
)
