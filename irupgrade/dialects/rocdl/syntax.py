"""The custom syntax of the rocdl dialect."""

from __future__ import annotations

import re
from collections.abc import Mapping

from irupgrade import ir
from irupgrade.schema import load_schema
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.fields import number
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

_OPS = list(load_schema("rocdl").ops.names())
_GLOBAL, _LDS, _RESOURCE = (ir.DialectType("llvm", (f"ptr<{space}>",)) for space in (1, 3, 8))
_FOUR_WORDS, _EIGHT_WORDS = ir.VectorType((4,), ir.I32), ir.VectorType((8,), ir.I32)

# By the start of an op's name, the operands whose types its syntax leaves out.
_IMPLIED: dict[str, dict[str, ir.Type]] = {
    "rocdl.global.load.lds": {"globalPtr": _GLOBAL, "ldsPtr": _LDS},
    "rocdl.load.to.lds": {"ldsPtr": _LDS},
    "rocdl.raw.ptr.buffer.": {"rsrc": _RESOURCE, "ldsPtr": _LDS},
    "rocdl.raw.buffer.": {"rsrc": _FOUR_WORDS},
    "rocdl.tensor.": {"dgroup2": _FOUR_WORDS, "dgroup3": _FOUR_WORDS, "dgroup4": _EIGHT_WORDS},
}
_WIDE = {"f32": ir.F32, "f16": ir.F16, "bf16": ir.BF16}
_POLICIES = ("pre_gfx12", "gfx942", "gfx12_atomic", "gfx12")


@SYNTAX.infers(*(name for name in _OPS if name.startswith(tuple(_IMPLIED))))
def implied(parser: OpAsmParser, op: OperationState, types: Mapping[str, list[ir.Type]]) -> Mapping[str, ir.Type]:
    return next(found for start, found in _IMPLIED.items() if op.shape.name.startswith(start))


@SYNTAX.infers(*(name for name in _OPS if name.startswith("rocdl.cvt.scale")))
def packed(parser: OpAsmParser, op: OperationState, types: Mapping[str, list[ir.Type]]) -> Mapping[str, ir.Type]:
    """The name says how many numbers a source packs, and of which kind. Narrow ones are packed into words."""
    *_, result, source = op.shape.name.split(".")
    packing = re.search(r"pk(\d*)\.", op.shape.name)
    count = int(packing[1] or 2) if packing else 1
    if source in _WIDE:
        vector = ir.VectorType((count,), _WIDE[source])
    else:
        vector = ir.VectorType((count * int(source[-1]) // 32,), ir.I32)
    vectors = {"oldVdst": ir.VectorType((2,), _WIDE.get(result, ir.I16))}
    vectors |= dict.fromkeys(("src", "src0", "src1"), vector)
    return {name: type for name, type in vectors.items() if name not in types}


@SYNTAX.parses("rocdl.*")
def parse_buffer_access(parser: OpAsmParser, op: OperationState) -> None:
    """use,* `:` type, where the type is that of the data"""
    uses, data = parser.uses(), parser.colon_type()
    types = {"vdata": data, "rsrc": _FOUR_WORDS, "glc": ir.I1, "slc": ir.I1}
    op.add_operands(uses, [types.get(group.name, ir.I32) for group in op.shape.operands])
    op.add_results([data] * len(op.shape.results))


@SYNTAX.prints("rocdl.*")
def print_buffer_access(printer: OpAsmPrinter, op: ir.Op) -> None:
    printer.write(printer.uses(op.operands), ":", printer.types(op.results or op.operands[:1]))


@SYNTAX.parses_directive("CachePolicy")
def parse_cache_policy(parser: OpAsmParser, op: OperationState) -> ir.Attribute:
    """integer | family `<` case (`|` case)* `>`"""
    family = next((each for each in _POLICIES if parser.accept_keyword(each)), None)
    if family is None:
        return number(parser, ir.I32)
    parser.expect("<")
    cases = [parser.name_or_string()]
    while parser.accept("|"):
        cases.append(parser.name_or_string())
    parser.expect(">")
    return ir.DialectAttr("rocdl", (f"{family}_cache_policy {'|'.join(cases)}",))


@SYNTAX.prints_directive("CachePolicy")
def print_cache_policy(printer: OpAsmPrinter, policy: ir.Attribute | None) -> None:
    if isinstance(policy, ir.DialectAttr):
        cases = re.findall(r"\w+", str(policy.body[0]))[1:]
        printer.write(f"{policy.mnemonic.removesuffix('_cache_policy')}<{'|'.join(cases)}>")
    else:
        printer.write(str(policy.value % (1 << 32)) if isinstance(policy, ir.IntegerAttr) else "0")
