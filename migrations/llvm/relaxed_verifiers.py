"""What an older release rejects or cannot export, though its schema allows it."""

from collections.abc import Callable, Iterable

from irupgrade import ir
from irupgrade.chain import Blocked, OnOps, Step, StepRewriter, expansion
from irupgrade.dialects.llvm.types import is_llvm
from irupgrade.ir.dense import scalar_width

_UPDATES = ("llvm.atomicrmw", "llvm.cmpxchg")
_WIDEST_ATOMIC = 64


def _refusing(
    id: str, release: int, what: str, ops: Iterable[str], is_so: Callable[[ir.Op], bool], example: str
) -> Step:
    remedy = f"Name a target from LLVM {release} on."

    def refuse(op: ir.Op, rewriter: StepRewriter) -> None:
        if is_so(op):
            raise Blocked(f"{what} first appears in LLVM {release}", remedy)

    action = OnOps(tuple(ops), refuse, remedy=remedy)
    return Step(id=id, release=release, reason=f"It refuses {what}.", action=action, example=example, is_only_down=True)


def _is_wide_and_atomic(op: ir.Op) -> bool:
    accessed = op.result if op.name == "llvm.load" else op.operands[1 if op.name in _UPDATES else 0]
    is_atomic = op.name in _UPDATES or op.attributes.get("ordering", ir.IntegerAttr(0)) != ir.IntegerAttr(0)
    return is_atomic and (ir.integer_width(accessed.type) or 0) > _WIDEST_ATOMIC


@expansion(
    "llvm.natural-atomic-alignment",
    release=17,
    reason="An atomic update leaves out an `alignment` that is at least its size, which is then assumed.",
    ops=_UPDATES,
    example="""
        %0 = "llvm.atomicrmw"(%p, %x) <{alignment = 4 : i64, bin_op = 1 : i64, ordering = 2 : i64}>
            : (!llvm.ptr, i32) -> i32
    """,
)
def natural_atomic_alignment(op: ir.Op, rewriter: StepRewriter) -> None:
    alignment, type = op.attributes.get("alignment"), op.operands[1].type
    if is_llvm(type, "ptr") and op.name == "llvm.atomicrmw":
        raise Blocked("an exchange of pointers first appears in LLVM 17", "Exchange them as integers.")
    if isinstance(alignment, ir.IntegerAttr) and alignment.value * 8 >= (scalar_width(type) or _WIDEST_ATOMIC):
        del op.attributes["alignment"]


RELAXED_VERIFIERS = [
    _refusing(
        "llvm.refuse-module-assembly",
        22,
        "`llvm.module_asm`",
        ["builtin.module"],
        lambda op: op.attributes.get("llvm.module_asm", ir.ArrayAttr(())) != ir.ArrayAttr(()),
        '"builtin.module"() ({\n^bb0:\n}) {llvm.module_asm = ["nop"]} : () -> ()',
    ),
    _refusing(
        "llvm.refuse-wide-atomic-accesses",
        19,
        "an atomic access of more than 64 bits",
        ["llvm.load", "llvm.store", "llvm.cmpxchg"],
        _is_wide_and_atomic,
        '%0 = "llvm.load"(%p) <{alignment = 16 : i64, ordering = 2 : i64}> : (!llvm.ptr) -> i128',
    ),
    _refusing(
        "llvm.refuse-resource-constants",
        18,
        "the export of a `dense_resource`",
        ["llvm.mlir.constant", "llvm.mlir.global"],
        lambda op: isinstance(op.attributes.get("value"), ir.DenseResourceAttr),
        '%0 = "llvm.mlir.constant"() <{value = dense_resource<data> : tensor<1xi32>}> : () -> !llvm.array<1 x i32>',
    ),
    natural_atomic_alignment,
]
