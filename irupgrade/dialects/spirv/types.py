"""What is inside the types of SPIR-V. They are held as text, and custom syntax omits what follows from them."""

from __future__ import annotations

import re
from functools import lru_cache

from irupgrade import ir
from irupgrade.revisions import LATEST
from irupgrade.text.nodes.attribute_parser import AttributeParser, parse_attribute, parse_type
from irupgrade.text.nodes.printer import NodePrinter
from irupgrade.text.nodes.scanner import ParseError

from .names import PREFIXES

_MEMBER_DECORATIONS = re.compile(r"\[[^\]]*\]")
_SIZES = re.compile(r"(?:(?:\d+|[?*])\s*x\s*)*")
_HOMOGENEOUS = ("array", "rtarray", "matrix", "coopmatrix", "NV.coopmatrix", "jointmatrix", "arm.tensor")


def text_of(node: ir.Node) -> str:
    return NodePrinter(LATEST)(node)


def attribute_in(body: ir.Body) -> ir.Attribute:
    """The attribute that a parameter spells."""
    try:
        return parse_attribute(NodePrinter(LATEST).body(body), ir.Module(""))
    except ParseError as error:
        raise ir.Malformed(error.message) from None


def is_kind(type: ir.Type, *mnemonics: str) -> bool:
    return isinstance(type, ir.DialectType) and type.dialect in PREFIXES and type.mnemonic in mnemonics


def _parameters(type: ir.Type, *mnemonics: str) -> AttributeParser:
    """A parser that stands after the type's `<`."""
    if not isinstance(type, ir.DialectType) or not is_kind(type, *mnemonics):
        raise ir.Malformed(f"expected a SPIR-V `{mnemonics[0]}` type, and found `{text_of(type)}`")
    text = NodePrinter(LATEST).body(type.body).partition("<")[2]
    return AttributeParser(ir.SourceText("", text), ir.Module(""))


def _next_type(parser: AttributeParser) -> ir.Type:
    try:
        return parser.type()
    except ParseError as error:
        raise ir.Malformed(f"within a SPIR-V type: {error.message}") from None


@lru_cache(maxsize=1024)
def pointer_to(dialect: str, pointee: ir.Type, storage_class: str) -> ir.Type:
    return parse_type(f"!{dialect}.ptr<{text_of(pointee)}, {storage_class}>", ir.Module(""))


@lru_cache(maxsize=1024)
def pointee_of(pointer: ir.Type) -> ir.Type:
    return _next_type(_parameters(pointer, "ptr"))


def storage_class_of(pointer: ir.Type) -> str:
    return _parameters(pointer, "ptr").text.rpartition(",")[2].strip("> \t\r\n")


def image_of(sampled_image: ir.Type) -> ir.Type:
    return _next_type(_parameters(sampled_image, "sampled_image"))


@lru_cache(maxsize=1024)
def element_at(composite: ir.Type, index: int) -> ir.Type:
    """Only the element of a struct depends on the index."""
    if isinstance(composite, ir.VectorType):
        return composite.element
    if not is_kind(composite, "struct"):
        parser = _parameters(composite, *_HOMOGENEOUS)
        parser.accept_pattern(_SIZES)
        return _next_type(parser)
    members = _members(composite)
    if not 0 <= index < len(members):
        raise ir.Malformed(f"the struct has no member {index}")
    return members[index]


def _members(struct: ir.Type) -> list[ir.Type]:
    """`struct<` (name `,`)? `(` (type decorations?),* `)` ..."""
    parser = _parameters(struct, "struct")
    name = parser.peek_word()
    parser.advance(parser.text.find("(") + 1)
    members = []
    while not parser.at(")"):
        members.append(_next_type(parser))
        parser.accept_pattern(_MEMBER_DECORATIONS)
        parser.accept(",")
    return [_unfolded(member, name, struct) for member in members] if name else members


def _unfolded(member: ir.Type, name: str, struct: ir.Type) -> ir.Type:
    """A struct may refer to itself by its name alone, which means nothing outside it."""
    reference = re.compile(rf"!\w+\.struct<\s*{re.escape(name)}\s*>")
    text, count = reference.subn(lambda _: text_of(struct), text_of(member))
    return parse_type(text, ir.Module("")) if count else member
