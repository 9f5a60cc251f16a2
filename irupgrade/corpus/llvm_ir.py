"""The instructions of LLVM IR that ops of the LLVM dialect stand for, so that LLVM's vocabularies apply to them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from irupgrade import ir
from irupgrade.ir.dense import integers_of

from .instructions import CONSTANT, FUNCTION, POINTER, VARIABLE, Operand

_OWN_NAMES = """
    Switch IndirectBr Invoke Resume Unreachable Br FNeg Add FAdd Sub FSub Mul FMul UDiv SDiv FDiv URem SRem FRem Shl
    LShr AShr And Or Xor Alloca Load Store GetElementPtr Fence AtomicRMW Trunc ZExt SExt FPToUI FPToSI UIToFP SIToFP
    FPTrunc FPExt PtrToInt PtrToAddr IntToPtr BitCast AddrSpaceCast ICmp FCmp Call Select ExtractElement InsertElement
    ShuffleVector ExtractValue InsertValue LandingPad Freeze
"""
_OPCODES = {f"llvm.{name.lower()}": name for name in _OWN_NAMES.split()} | {
    "llvm.return": "Ret",
    "llvm.cond_br": "Br",
    "llvm.cmpxchg": "AtomicCmpXchg",
    "llvm.va_arg": "VAArg",
    "llvm.inline_asm": "Call",
    "llvm.call_intrinsic": "Call",
}
_INTRINSIC = "llvm.intr."

CONSTANTS = frozenset(
    f"llvm.{name}"
    for name in (
        *("mlir.constant", "mlir.undef", "mlir.poison", "mlir.zero", "mlir.null", "mlir.none", "mlir.addressof"),
        *("blockaddress", "dso_local_equivalent"),
    )
)
# What LLVM 22 has as constant expressions, and what an import builds constant aggregates with.
_FOLDED = frozenset(
    f"llvm.{name}"
    for name in (
        *("getelementptr", "add", "sub", "xor", "trunc", "ptrtoint", "inttoptr", "bitcast", "addrspacecast"),
        *("extractelement", "insertelement", "shufflevector", "insertvalue"),
    )
)
_NO_INSTRUCTIONS = ("llvm.intr.dbg.", "llvm.blocktag", "llvm.module_flags", "llvm.linker_options")

# The arguments of intrinsics that the dialect holds as attributes.
_IMMEDIATES = dict.fromkeys(
    (
        *("isVolatile", "len", "size", "is_zero_poison", "is_int_min_poison", "bit", "prob", "failureKind", "pos"),
        *("rw", "hint", "cache", "rows", "columns", "lhs_rows", "lhs_columns", "rhs_columns"),
    ),
    CONSTANT,
) | dict.fromkeys(("scope", "roundingmode", "fpExceptionBehavior"), VARIABLE)  # metadata is no constant

_LABEL = VARIABLE
_DYNAMIC_INDEX = -(2**31)


def opcode_of(op: ir.Op) -> str:
    return "Call" if op.name.startswith(_INTRINSIC) else _OPCODES.get(op.name, op.name)


def is_left_out(op: ir.Op) -> bool:
    return op.name in CONSTANTS or op.name.startswith(_NO_INSTRUCTIONS)


def constant_expressions(entry: ir.Block) -> set[ir.Op]:
    """An import puts a function's constants in its entry block, and spells out their expressions as ops."""
    found: set[ir.Op] = set()
    for op in entry.ops:
        is_folded = op.name in _FOLDED and all(operand.defining_op in found for operand in op.operands)
        if is_folded or op.name in CONSTANTS:
            found.add(op)
    return found


def operands_of(op: ir.Op, own: Sequence[Operand], callee: Operand) -> list[Operand]:
    """In LLVM's order. `own` are those that the op has, and `callee` is what its `callee` attribute names."""
    labels = [_LABEL] * len(op.successors)
    own = list(own[: len(own) - sum(len(values) for _, values in edges_of(op))])
    if op.name.startswith(_INTRINSIC):
        return [*own, *(kind for name, kind in _IMMEDIATES.items() if name in op.attributes), FUNCTION]
    match op.name:
        case "llvm.call" | "llvm.invoke":
            return [*own, *labels, callee] if "callee" in op.attributes else [*own[1:], *labels, *own[:1]]
        case "llvm.call_intrinsic":
            return [*own, FUNCTION]
        case "llvm.inline_asm":
            return [*own, POINTER]
        case "llvm.getelementptr":
            indices, dynamic = _integers(op, "rawConstantIndices"), iter(own[1:])
            return [
                *own[:1],
                *(next(dynamic, CONSTANT) if i == _DYNAMIC_INDEX else CONSTANT for i in indices),
                *dynamic,
            ]
    return [*own, *labels]


def edges_of(op: ir.Op) -> Iterator[tuple[ir.Block, list[ir.Value]]]:
    """Each successor with the values that it is passed, which in LLVM IR are the operands of its `phi`s."""
    bundled = sum(_integers(op, "op_bundle_sizes")) if op.name == "llvm.invoke" else 0
    start = max(0, len(op.operands) - bundled - sum(len(block.arguments) for block in op.successors))
    for block in op.successors:
        yield block, op.operands[start : start + len(block.arguments)]
        start += len(block.arguments)


def _integers(op: ir.Op, name: str) -> list[int]:
    return (integers_of(op.attributes[name]) if name in op.attributes else None) or []
