"""The custom syntax of `nvvm.mma.sync`, and of its sparse and scaled kin."""

from __future__ import annotations

from itertools import islice

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

_SPARSE = {"sparseMetadata": [ir.I32], "selector": [ir.I32]}
_SCALED = {"scaleA": [ir.I32, ir.I16, ir.I16], "scaleB": [ir.I32, ir.I16, ir.I16]}

# By op, the lists that follow the three fragments, with the types of their operands.
_LISTS: dict[str, dict[str, list[ir.IntegerType]]] = {
    "nvvm.mma.sync": {},
    "nvvm.mma.sp.sync": _SPARSE,
    "nvvm.mma.block_scale": _SCALED,
    "nvvm.mma.sp.block_scale": _SPARSE | _SCALED,
}
_MULTIPLICANDS = ("multiplicandAPtxType", "multiplicandBPtxType")
_PTX_TYPES: dict[ir.Type, ir.Attribute] = {
    type: ir.enum_attr("nvvm", "mma_type", case)
    for type, case in ((ir.F64, "f64"), (ir.F32, "tf32"), (ir.F16, "f16"), (ir.VectorType((2,), ir.F16), "f16"))
}


def _named_list(parser: OpAsmParser, name: str) -> list[Use]:
    parser.expect_keyword(name)
    return parser.uses("[]") if parser.at("[") else []


@SYNTAX.parses(*_LISTS)
def parse_mma(parser: OpAsmParser, op: OperationState) -> None:
    """(name `[` use,* `]`)* attr-dict `:` `(` type `,` type `,` type `)` `->` type"""
    fragments = [_named_list(parser, name) for name in "ABC"]
    others = [(_named_list(parser, name), types) for name, types in _LISTS[op.shape.name].items()]
    op.attribute_dictionary()
    parser.expect(":")
    signature = parser.function_type()
    if len(signature.inputs) != len(fragments):
        raise parser.error("expected one type for each of A, B and C", op.start)
    for uses, type in zip(fragments, signature.inputs, strict=True):
        op.add_operands(uses, type)
    for uses, types in others:
        for at, type in enumerate(types):
            op.add_operands(uses[at:] if at == len(types) - 1 else uses[at : at + 1], [type])
    op.add_results(signature.results)
    for name, type in zip(_MULTIPLICANDS, signature.inputs, strict=False):
        if type in _PTX_TYPES:
            op.attributes.setdefault(name, _PTX_TYPES[type])
    if op.shape.name == "nvvm.mma.sp.block_scale":
        op.attributes.setdefault("orderedMetadata", ir.UNIT)


@SYNTAX.prints(*_LISTS)
def print_mma(printer: OpAsmPrinter, op: ir.Op) -> None:
    fragments = printer.operands[:3]
    if not all(fragments):
        raise ir.Malformed("a fragment is empty")
    printer.write(*(f"{name}[{printer.uses(values)}]" for name, values in zip("ABC", fragments, strict=True)))
    others = (value for group in printer.operands[3:] for value in group)
    for name, types in _LISTS[op.name].items():
        printer.write(f"{name}[{printer.uses(list(islice(others, len(types))))}]")
    for name, values in zip(_MULTIPLICANDS, fragments, strict=False):
        if op.attributes.get(name) == _PTX_TYPES.get(values[0].type):
            printer.take(name)
    printer.dictionary()
    printer.write(":", f"({printer.types([values[0] for values in fragments])})", "->", printer.types(op.results))
