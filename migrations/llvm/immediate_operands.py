"""The operands of intrinsics that LLVM IR demands to be constant become attributes."""

from typing import NamedTuple

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter, step


class _Immediate(NamedTuple):
    name: str
    type: ir.Type | None = ir.I1  # None for that of the operand
    safe_value: int | None = None  # one that is right whatever the operand holds


_VOLATILE = _Immediate("isVolatile", safe_value=1)
_ZERO_POISON = _Immediate("is_zero_poison", safe_value=0)

# By op: how many operands stay, and what becomes of the rest.
_IMMEDIATES = {
    "llvm.intr.abs": (1, [_Immediate("is_int_min_poison", safe_value=0)]),
    "llvm.intr.ctlz": (1, [_ZERO_POISON]),
    "llvm.intr.cttz": (1, [_ZERO_POISON]),
    "llvm.intr.is.fpclass": (1, [_Immediate("bit", ir.I32)]),
    "llvm.intr.memcpy": (3, [_VOLATILE]),
    "llvm.intr.memcpy.inline": (2, [_Immediate("len", None), _VOLATILE]),
    "llvm.intr.memmove": (3, [_VOLATILE]),
    "llvm.intr.memset": (3, [_VOLATILE]),
    "llvm.intr.prefetch": (
        1,
        [_Immediate("rw", ir.I32, 0), _Immediate("hint", ir.I32, 3), _Immediate("cache", ir.I32, 1)],
    ),
}


def constant_integer(value: ir.Value) -> int | None:
    op = value.defining_op
    if op and op.name in ("llvm.mlir.constant", "arith.constant"):
        number = op.attributes.get("value")
        if isinstance(number, ir.IntegerAttr):
            # Export extends the sign of a narrower attribute, even that of `true`.
            return ir.wrap_integer(-number.value if number.type == ir.I1 else number.value, value.type)
    return None


def _to_operands(op: ir.Op, rewriter: StepRewriter) -> None:
    kept, immediates = _IMMEDIATES[op.name]
    for name, _, _ in immediates if len(op.operands) == kept else ():
        number = op.attribute(name, ir.IntegerAttr)
        op.operands.append(rewriter.before(op).value("llvm.mlir.constant", [], number.type, value=number))
        del op.attributes[name]


@step(
    "llvm.immediate-operands",
    release=17,
    landed=("2023-05-12", "2023-07-25"),
    reason="The operands of intrinsics that must be constant, such as the `isVolatile` of `memcpy`, become attributes.",
    ops=_IMMEDIATES,
    covers=["zero_undefined", *dict.fromkeys(each.name for _, listed in _IMMEDIATES.values() for each in listed)],
    back=_to_operands,
    example="""
        %poison = "llvm.mlir.constant"() {value = true} : () -> i1
        %0 = "llvm.intr.ctlz"(%x, %poison) : (i32, i1) -> i32
    """,
)
def immediate_operands(op: ir.Op, rewriter: StepRewriter) -> None:
    kept, immediates = _IMMEDIATES[op.name]
    if len(op.operands) != kept + len(immediates):
        return
    for operand, (name, type, safe_value) in zip(op.operands[kept:], immediates, strict=True):
        number = constant_integer(operand)
        if number is not None and operand.defining_op:
            rewriter.erase_if_unused(operand.defining_op)
        elif safe_value is not None:
            number = safe_value
            rewriter.warn(op, f"`{name}` is not a constant, and becomes {number}, which is right for any value")
        else:
            raise Blocked(f"`{name}` is not a constant, as LLVM IR has always demanded", "Pass a constant.")
        op.attributes[name] = ir.IntegerAttr(ir.wrap_integer(number, type or operand.type), type or operand.type)
    del op.operands[kept:]
