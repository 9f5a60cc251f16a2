"""The changes of LLVM 15 to 17."""

from collections.abc import Callable

from irupgrade import ir
from irupgrade.chain import Blocked, OnOps, Step, StepRewriter, convert_attributes, refuse, rename_attributes, step
from irupgrade.dialects.llvm.types import pointee_of
from irupgrade.dialects.omp.attributes import case_in, enum_case

from .groups import clauses_of, regroup, set_clauses
from .values import stored_type

_DATA_SHARING = ("omp.parallel", "omp.sections", "omp.wsloop")
_PRIVATIZING = ("private_vars", "firstprivate_vars", "lastprivate_vars", "copyin_vars")
ATOMIC_OPS = ("omp.atomic.read", "omp.atomic.write", "omp.atomic.update", "omp.atomic.capture")


def _restore_data_sharing(op: ir.Op, rewriter: StepRewriter) -> None:
    if (clauses := clauses_of(op, 15, rewriter)) is not None:
        set_clauses(op, clauses, 14, rewriter)
        if len(clauses.get("step", ())) > 1:
            op.attributes["collapse_val"] = ir.IntegerAttr(len(clauses["step"]), ir.I64)


@step(
    "omp.data-sharing-clauses",
    release=15,
    reason="The data-sharing clauses and `collapse` are removed: everything is shared, and all loops are collapsed.",
    ops=_DATA_SHARING,
    covers=[
        *_PRIVATIZING,
        "shared_vars",
        "reduction_vars",
        "segments",
        "default_val",
        "collapse_val",
        "#omp.clause_default",
    ],
    back=_restore_data_sharing,
    example="""
        "omp.parallel"(%n, %x) ({
          "omp.terminator"() : () -> ()
        }) {operand_segment_sizes = dense<[0, 1, 0, 0, 1, 0, 0, 0]> : vector<8xi32>} : (i32, memref<f32>) -> ()
    """,
)
def data_sharing(op: ir.Op, rewriter: StepRewriter) -> None:
    if (clauses := clauses_of(op, 14, rewriter)) is None:
        return
    default = op.attributes.get("default_val")
    if any(map(clauses.get, _PRIVATIZING)) or (default and case_in(default).endswith("private")):
        raise Blocked(
            "LLVM 15 has no clause that gives a thread its own copy", "Allocate the copies within the region."
        )
    clauses.pop("shared_vars", None)
    set_clauses(op, clauses, 15, rewriter)
    op.attributes.pop("default_val", None)
    op.attributes.pop("collapse_val", None)


def _schedule_spelled(spell: Callable[[str], str]) -> OnOps:
    def convert(kind: ir.Attribute) -> ir.Attribute | None:
        case = case_in(kind)
        return enum_case("schedulekind", spell(case)) if spell(case) != case else None

    return convert_attributes(["omp.wsloop"], ["schedule_val"], convert)


schedule_kinds = Step(
    id="omp.schedule-kinds",
    release=15,
    reason="The kinds of schedule are spelled in lower case.",
    action=_schedule_spelled(str.lower),
    covers=("#omp.schedulekind", "cases"),
    back=_schedule_spelled(str.capitalize),
    example="""
        "omp.wsloop"(%n, %n, %n) ({
        ^bb0(%i: i32):
          "omp.yield"() : () -> ()
        }) {operand_segment_sizes = dense<[1, 1, 1, 0, 0, 0, 0, 0, 0, 0]> : vector<10xi32>,
            schedule_val = #omp<"schedulekind Dynamic">} : (i32, i32, i32) -> ()
    """,
)

value_suffixes = Step(
    id="omp.value-suffixes",
    release=15,
    reason="`hint` and `memory_order` are renamed `hint_val` and `memory_order_val`.",
    action=rename_attributes(
        [*ATOMIC_OPS, "omp.critical.declare"], {"hint": "hint_val", "memory_order": "memory_order_val"}
    ),
    as_is="misread",
    lifted_in=20,
    example='"omp.atomic.write"(%x, %v) {memory_order = #omp<"memoryorderkind seq_cst">} : (memref<i32>, i32) -> ()',
)

update_region = Step(
    id="omp.atomic-update-region",
    release=15,
    reason="`atomic.update` computes the new value in a region, and no longer names an operator.",
    action=refuse(
        ["omp.atomic.update"],
        lambda op: None if op.regions else "it names an operator that LLVM 14 gave no lowering",
        "Write the update as a region.",
    ),
    covers=("expr", "region", "binop", "isXBinopExpr"),
    example='"omp.atomic.update"(%x, %v) {binop = 0 : i64} : (memref<i32>, i32) -> ()',
)

simd_clauses = Step(
    id="omp.simd-clauses",
    release=16,
    reason="`simdloop` gains the operands of `aligned` and `nontemporal`.",
    action=regroup(["omp.simdloop"], 15, 16),
    example="""
        "omp.simdloop"(%n, %n, %n, %if) ({
        ^bb0(%i: i32):
          "omp.yield"() : () -> ()
        }) {operand_segment_sizes = dense<1> : vector<4xi32>} : (i32, i32, i32, i1) -> ()
    """,
)

depend_and_map = Step(
    id="omp.depend-and-map",
    release=17,
    reason="`task` gains the operands of `depend`, and `target` those of `map`.",
    action=regroup(["omp.task", "omp.target"], 16, 17),
    example="""
        "omp.task"(%if) ({
          "omp.terminator"() : () -> ()
        }) {operand_segment_sizes = array<i32: 1, 0, 0, 0, 0, 0>} : (i1) -> ()
    """,
)


def _imply_element_type(op: ir.Op, rewriter: StepRewriter) -> None:
    pointer = op.operands[0].type
    implied = pointer.element if isinstance(pointer, ir.MemRefType) else pointee_of(pointer)
    stated = op.attributes.get("element_type")
    if stated and (implied is None or stated != ir.TypeAttr(implied)):
        raise Blocked("before LLVM 17 it reads what its pointer's type says, and that is not its `element_type`")
    op.attributes.pop("element_type", None)


@step(
    "omp.atomic-read-type",
    release=17,
    reason="`atomic.read` states the type that it reads.",
    ops=["omp.atomic.read"],
    covers=["element_type"],
    back=_imply_element_type,
    example='"omp.atomic.read"(%x, %v) : (memref<i32>, memref<i32>) -> ()',
)
def read_type(op: ir.Op, rewriter: StepRewriter) -> None:
    if "element_type" in op.attributes:
        return
    if (type := stored_type(op.operands[0])) is None:
        raise Blocked("nothing says what type it reads", "Give it a typed pointer.")
    op.attributes["element_type"] = ir.TypeAttr(type)
