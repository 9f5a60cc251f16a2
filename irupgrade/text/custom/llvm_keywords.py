"""The keywords that the llvm dialect's ops share."""

from __future__ import annotations

from collections.abc import Collection

from irupgrade import ir
from irupgrade.text.ops.custom_parser import CustomParser
from irupgrade.text.ops.fields import enum_keyword
from irupgrade.text.ops.state import OperationState

from .registry import completes, directive, implies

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
_UNSTATED: dict[str, ir.Attribute] = {
    "linkage": ir.enum_attr("llvm", "linkage", "external"),
    "CConv": ir.enum_attr("llvm", "cconv", "ccc"),
    "TailCallKind": ir.enum_attr("llvm", "tailcallkind", "none"),
    "tail_call_kind": ir.enum_attr("llvm", "tailcallkind", "none"),
    "locationExpr": ir.enum_attr("llvm", "di_expression", ""),
    "visibility_": ir.IntegerAttr(0, ir.I64),
    "unnamed_addr": ir.IntegerAttr(0, ir.I64),
}

implies("llvm", _UNSTATED)


def _case(parser: CustomParser, name: str, cases: Collection[str]) -> ir.Attribute:
    if (word := parser.peek_word()) not in cases:
        return _UNSTATED[name]
    parser.accept(word)
    return ir.enum_attr("llvm", name.lower(), word)


def optional_keywords(parser: CustomParser, op: OperationState, *names: str) -> None:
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
            op.attributes[name] = spelling.read(parser) if is_stated else _UNSTATED[name]


def keyword(parser: CustomParser, op: OperationState, name: str) -> None:
    """A case of the attribute's enum."""
    field = op.field(name)
    assert field
    op.attributes[name] = enum_keyword(field, "llvm", parser.release).read(parser)


def flag(parser: CustomParser, op: OperationState, word: str, name: str) -> None:
    """word?, if the op has the attribute in the release"""
    if op.field(name) and parser.accept_keyword(word):
        op.attributes[name] = ir.UNIT


def other_attributes(parser: CustomParser, op: OperationState, *, keyword: bool = False) -> None:
    """attr-dict, which may not hold what the op's own syntax has given"""
    start, given = parser.position, dict(op.attributes)
    op.attributes.clear()
    op.attribute_dictionary(keyword=keyword)
    if twice := sorted(given.keys() & op.attributes.keys()):
        raise parser.error(f"`{twice[0]}` is given twice", start)
    op.attributes.update(given)


@directive("llvm.LLVMLinkage")
def linkage(parser: CustomParser, op: OperationState) -> ir.Attribute:
    """linkage?"""
    return _case(parser, "linkage", _CASES["linkage"])


@completes("llvm.inline_asm", "llvm.intr.dbg.declare", "llvm.intr.dbg.value")
def add_unstated(parser: CustomParser, op: OperationState) -> None:
    for field in op.shape.attributes:
        if field.name in _UNSTATED:
            op.attributes.setdefault(field.name, _UNSTATED[field.name])
