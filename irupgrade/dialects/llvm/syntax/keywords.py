"""The keywords that the llvm dialect's ops share."""

from __future__ import annotations

from collections.abc import Collection

from irupgrade import ir
from irupgrade.dialects.llvm.quirks import UNSTATED
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.field_printer import case_name, case_of
from irupgrade.text.ops.fields import enum_keyword
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

_LAST_WITH_WEBKIT = 17
_LINKAGES = """
    external available_externally linkonce linkonce_odr weak weak_odr appending internal private extern_weak common
"""
_CONVENTIONS = """
    ccc fastcc coldcc cc_10 cc_11 anyregcc preserve_mostcc preserve_allcc swiftcc cxx_fast_tlscc tailcc cfguard_checkcc
    swifttailcc x86_stdcallcc x86_fastcallcc arm_apcscc arm_aapcscc arm_aapcs_vfpcc msp430_intrcc x86_thiscallcc
    ptx_kernelcc ptx_devicecc spir_funccc spir_kernelcc intel_ocl_bicc x86_64_sysvcc win64cc x86_vectorcallcc hhvmcc
    hhvm_ccc x86_intrcc avr_intrcc avr_builtincc amdgpu_vscc amdgpu_gscc amdgpu_cscc amdgpu_kernelcc x86_regcallcc
    amdgpu_hscc msp430_builtincc amdgpu_lscc amdgpu_escc aarch64_vectorcallcc aarch64_sve_vectorcallcc
    wasm_emscripten_invokecc amdgpu_gfxcc m68k_intrcc
"""
_CASES = {
    "linkage": frozenset(_LINKAGES.split()),
    "CConv": frozenset(_CONVENTIONS.split()),
    "TailCallKind": frozenset(["none", "notail", "musttail", "tail"]),
}


def _case(parser: OpAsmParser, name: str, cases: Collection[str]) -> ir.Attribute:
    if (word := parser.peek_word()) not in cases:
        return UNSTATED[name]
    parser.accept(word)
    return ir.enum_attr("llvm", name.lower(), word)


def parse_optional_keywords(parser: OpAsmParser, op: OperationState, *names: str) -> None:
    """keyword?, for each of these attributes that the op has in the release. One left out has its usual value."""
    for name in names:
        if not (field := op.field(name)):
            continue
        if name == "CConv" and parser.release <= _LAST_WITH_WEBKIT:
            op.attributes[name] = _case(parser, name, _CASES[name] | {"webkit_jscc"})
        elif name in _CASES:
            op.attributes[name] = _case(parser, name, _CASES[name])
        else:
            spelling = enum_keyword(field, "llvm", parser.release)
            is_stated = not parser.at('"') and spelling.is_next(parser)
            op.attributes[name] = spelling.read(parser) if is_stated else UNSTATED[name]


def print_optional_keywords(printer: OpAsmPrinter, *names: str) -> None:
    """keyword?, for each of these attributes that the op has in the release. The usual value is left out."""
    for name in filter(printer.field, names):
        if printer.take(name) not in (None, UNSTATED.get(name)):
            printer.write(case_of(printer, name))


def keyword(parser: OpAsmParser, op: OperationState, name: str) -> None:
    """A case of the attribute's enum."""
    field = op.field(name)
    assert field
    op.attributes[name] = enum_keyword(field, "llvm", parser.release).read(parser)


def flag(parser: OpAsmParser, op: OperationState, word: str, name: str) -> None:
    """word?, if the op has the attribute in the release"""
    if op.field(name) and parser.accept_keyword(word):
        op.attributes[name] = ir.UNIT


def other_attributes(parser: OpAsmParser, op: OperationState, *, keyword: bool = False) -> None:
    """attr-dict, which may not hold what the op's own syntax has given"""
    start, given = parser.position, dict(op.attributes)
    op.attributes.clear()
    op.attribute_dictionary(keyword=keyword)
    if twice := sorted(given.keys() & op.attributes.keys()):
        raise parser.error(f"`{twice[0]}` is given twice", start)
    op.attributes.update(given)


@SYNTAX.parses_directive("LLVMLinkage")
def parse_linkage(parser: OpAsmParser, op: OperationState) -> ir.Attribute:
    """linkage?"""
    return _case(parser, "linkage", _CASES["linkage"])


@SYNTAX.prints_directive("LLVMLinkage")
def print_linkage(printer: OpAsmPrinter, value: ir.Attribute | None) -> None:
    """linkage"""
    printer.write(case_name(printer, value) if value else "")


@SYNTAX.completes("llvm.inline_asm", "llvm.intr.dbg.declare", "llvm.intr.dbg.value")
def add_unstated(parser: OpAsmParser, op: OperationState) -> None:
    for field in op.shape.attributes:
        if field.name in UNSTATED:
            op.attributes.setdefault(field.name, UNSTATED[field.name])
