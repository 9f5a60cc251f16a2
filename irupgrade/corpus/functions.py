"""From a module to its functions, as lists of instructions."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from irupgrade import ir

from . import llvm_ir
from .instructions import (
    CONSTANT,
    FUNCTION,
    POINTER,
    VARIABLE,
    VOID,
    Function,
    Instruction,
    Operand,
    attributes_of,
    newest_shape,
    predicate_of,
    type_kind,
)


def functions_of(module: ir.Module) -> list[Function]:
    """Those with a body. A module that has none is one function without a name, of the ops that are no symbols."""
    functions = [op for op in module.root.walk() if _is_function(op)]
    walker = _Walker({_name_of(op) for op in functions})
    defined = [op for op in functions if any(region.blocks for region in op.regions)]
    if defined:
        return [Function(_name_of(op), list(walker.blocks_in(op))) for op in defined]
    loose = Function("", list(walker.blocks_in(module.root)))
    return [loose] if any(loose.blocks) else []


def _name_of(op: ir.Op) -> str:
    name = attributes_of(op).get("sym_name")
    return name.value if isinstance(name, ir.StringAttr) else ""


def _is_function(op: ir.Op) -> bool:
    attributes = attributes_of(op) if op.regions else {}
    return "sym_name" in attributes and ("function_type" in attributes or op.name.endswith(".func"))


def _depth_first(region: ir.Region) -> Iterator[ir.Block]:
    """The blocks that can be reached, in the order that LLVM visits them."""
    seen, pending = set(), region.blocks[:1]
    while pending:
        block = pending.pop()
        if block not in seen:
            seen.add(block)
            yield block
            pending += reversed(block.last.successors) if block.last else ()


@cache
def _is_constant(name: str) -> bool:
    shape = newest_shape(name)
    return name in llvm_ir.CONSTANTS or (
        "ConstantLike" in shape.traits if shape else name.endswith((".constant", ".const"))
    )


class _Walker:
    def __init__(self, function_names: set[str]) -> None:
        self._function_names = function_names
        self._constants: set[ir.Op] = set()

    def blocks_in(self, owner: ir.Op) -> Iterator[list[Instruction]]:
        """The ops within a region follow the op that holds it."""
        for region in owner.regions:
            self._constants |= llvm_ir.constant_expressions(region.entry) if region.blocks else set()
            incoming = _incoming_values(region)
            for block in _depth_first(region):
                instructions = [self._phi(each, incoming[each]) for each in block.arguments if each in incoming]
                for op in block.ops:
                    if op in self._constants or llvm_ir.is_left_out(op) or (op.regions and _name_of(op)):
                        continue
                    instructions.append(self._instruction(op))
                    if op.regions:
                        yield instructions
                        yield from self.blocks_in(op)
                        instructions = []
                yield instructions

    def _phi(self, argument: ir.Value, incoming: list[ir.Value]) -> Instruction:
        return Instruction("PHI", type_kind(argument.type), tuple(map(self._operand, incoming)), None, (argument,))

    def _instruction(self, op: ir.Op) -> Instruction:
        opcode, operands, callee = op.name, list(map(self._operand, op.operands)), attributes_of(op).get("callee")
        if op.dialect == "llvm":
            opcode, operands = llvm_ir.opcode_of(op), llvm_ir.operands_of(op, operands, self._symbol(callee))
        elif isinstance(callee, ir.SymbolRefAttr):
            operands.append(FUNCTION)
        type = type_kind(op.results[0].type) if op.results else VOID
        return Instruction(opcode, type, tuple(operands), predicate_of(op), tuple(op.results))

    def _operand(self, value: ir.Value) -> Operand:
        op = value.defining_op
        if op and op.name == "llvm.mlir.addressof":
            return self._symbol(op.attributes.get("global_name"))
        if op and op.name == "func.constant":
            kind = FUNCTION
        elif type_kind(value.type) in ("PointerTy", "MemRefTy"):
            kind = POINTER
        else:
            kind = CONSTANT if op and (op in self._constants or _is_constant(op.name)) else VARIABLE
        return Operand(kind.kind, value)

    def _symbol(self, symbol: ir.Attribute | None) -> Operand:
        return FUNCTION if isinstance(symbol, ir.SymbolRefAttr) and symbol.root in self._function_names else POINTER


def _incoming_values(region: ir.Region) -> dict[ir.Value, list[ir.Value]]:
    """For each block argument that stands for a `phi`, the values that branches pass to it."""
    incoming: dict[ir.Value, list[ir.Value]] = {}
    for block in region.blocks:
        if block.last and block.last.dialect == "llvm":
            for successor, values in llvm_ir.edges_of(block.last):
                for argument, value in zip(successor.arguments, values, strict=False):
                    incoming.setdefault(argument, []).append(value)
    return incoming
