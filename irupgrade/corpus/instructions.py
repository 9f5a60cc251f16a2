"""A function as IR2Vec sees it: instructions that are an opcode, a kind of type, and kinds of operands."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from irupgrade import ir
from irupgrade.schema import load_schema, op_history
from irupgrade.schema.model import OpShape

VOID = "VoidTy"

_BUILTIN_TYPES: Mapping[type[ir.Type], str] = {
    ir.IntegerType: "IntegerTy",
    ir.FloatType: "FloatTy",
    ir.VectorType: "VectorTy",
    ir.FunctionType: "FunctionTy",
    ir.TupleType: "StructTy",
    ir.NoneType: VOID,
    ir.IndexType: "IndexTy",
    ir.ComplexType: "ComplexTy",
    ir.TensorType: "TensorTy",
    ir.MemRefType: "MemRefTy",
}
_LLVM_TYPES = {
    "ptr": "PointerTy",
    "struct": "StructTy",
    "array": "ArrayTy",
    "vec": "VectorTy",
    "x86_amx": "VectorTy",
    "func": "FunctionTy",
    "ppc_fp128": "FloatTy",
    "token": "TokenTy",
    "label": "LabelTy",
    "metadata": "MetadataTy",
    "void": VOID,
}
_PREDICATES = {
    "llvm.icmp": ("ICMP", "predicate"),
    "llvm.fcmp": ("FCMP", "predicate"),
    "arith.cmpi": ("ICMP", "predicate"),
    "arith.cmpf": ("FCMP", "predicate"),
    "index.cmp": ("ICMP", "pred"),
}


class Operand(NamedTuple):
    kind: str
    value: ir.Value | None = None


FUNCTION, POINTER, CONSTANT, VARIABLE = map(Operand, ("Function", "Pointer", "Constant", "Variable"))


@dataclass(frozen=True)
class Instruction:
    opcode: str
    type: str
    operands: tuple[Operand, ...]
    predicate: str | None
    defines: tuple[ir.Value, ...]


class Function(NamedTuple):
    name: str
    blocks: list[list[Instruction]]  # in the order that they are visited

    def instructions(self) -> Iterator[Instruction]:
        return (each for block in self.blocks for each in block)


def type_kind(type: ir.Type) -> str:
    if isinstance(type, ir.DialectType) and type.dialect == "llvm":
        return _LLVM_TYPES.get(type.mnemonic, "UnknownTy")
    return _BUILTIN_TYPES.get(type.__class__, "UnknownTy")


def attributes_of(op: ir.Op) -> Mapping[str, ir.Attribute]:
    """With the properties of an op that has no schema."""
    if isinstance(op.properties, ir.DictionaryAttr):
        return {**op.attributes, **dict(op.properties.entries)}
    return op.attributes


def newest_shape(name: str) -> OpShape | None:
    return next(reversed(list(op_history(name).values())), None)


def predicate_of(op: ir.Op) -> str | None:
    """A comparison's predicate as LLVM's vocabularies name it: `ICMP_slt`, `FCMP_oeq`."""
    if op.name not in _PREDICATES:
        return None
    family, name = _PREDICATES[op.name]
    value, shape = op.attributes.get(name), newest_shape(op.name)
    if isinstance(value, ir.DialectAttr):
        case = "".join(part for part in value.body if isinstance(part, str)).replace("<", " ").strip("> ").split()
        return f"{family}_{case[-1]}" if case else None
    enum = shape and next(each.enum for each in shape.attributes if each.name == name)
    if not enum or not isinstance(value, ir.IntegerAttr):
        return None
    cases = list(load_schema(op.dialect).enums.of(enum).values())[-1].cases
    return next((f"{family}_{case.lstrip('_')}" for case, number in cases.items() if number == value.value), None)
