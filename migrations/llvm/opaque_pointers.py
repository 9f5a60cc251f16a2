"""Pointers lose their pointee types. The ops that need one record it first, and then all are erased at once.

LLVM 17 takes opaque pointers everywhere. For the releases before it, see typed_pointers.py.
"""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Everywhere, OnOps, Step, StepRewriter, rename_ops, step
from irupgrade.dialects.llvm.types import Outline, pointee_of, replace_nested

from .built_constants import spell_out_zero
from .in_checks import OPAQUE_POINTERS


@step(
    "llvm.element-types",
    release=18,
    upstream="71285",
    landed="2023-11-06",
    reason="`alloca` and `getelementptr` state the element type that their pointer used to carry.",
    ops=["llvm.alloca", "llvm.getelementptr"],
    covers=["elem_type"],
    back=NOTHING_TO_UNDO,
    example='%0 = "llvm.alloca"(%n) : (i32) -> !llvm.ptr<f32>',
)
def element_types(op: ir.Op, rewriter: StepRewriter) -> None:
    pointer = op.result if op.name == "llvm.alloca" else op.operands[0]
    if "elem_type" not in op.attributes and (pointee := pointee_of(pointer.type)):
        op.attributes["elem_type"] = ir.TypeAttr(pointee)


def _opaque(outline: Outline, parameters: tuple[str, ...]) -> str:
    pointee, address_space = outline.pointer(parameters)
    return f"ptr<{address_space}>" if address_space or (parameters and not pointee) else "ptr"


opaque_pointers = Step(
    id="llvm.opaque-pointers",
    release=18,
    upstream="71285",
    landed="2023-11-06",
    reason="A pointer type no longer says what it points to, only in which address space.",
    action=Everywhere(replace_nested("ptr", _opaque), only_with="llvm"),
    covers=("!llvm.ptr", "elementType"),
    back=NOTHING_TO_UNDO,
    in_checks=[OPAQUE_POINTERS],
    example='%0 = "llvm.load"(%p) : (!llvm.ptr<ptr<i8>, 3>) -> !llvm.ptr<i8>',
)

null_to_zero = Step(
    id="llvm.null-to-zero",
    release=18,
    upstream="67183",
    landed="2023-09-25",
    reason="`mlir.null` becomes `mlir.zero`, which serves every type.",
    action=rename_ops({"llvm.mlir.null": "llvm.mlir.zero"}),
    lingers=True,
    back=OnOps(("llvm.mlir.zero",), spell_out_zero),
    example='%0 = "llvm.mlir.null"() : () -> !llvm.ptr',
)
