"""The enums of SPIR-V, which ops stored as numbers until LLVM 15. The cases of some combine, as in `A|B`."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from irupgrade import ir
from irupgrade.schema.load import built_in_schema
from irupgrade.schema.model import AttributeShape, EnumShape
from irupgrade.text.ops.fields import dialect_kind

from .names import PREFIXES, prefix_in


def enum_named(name: str, release: int) -> EnumShape:
    return built_in_schema(prefix_in(release)).enums.of(name).get(release) or EnumShape(name, {})


def number_of(enum: EnumShape, spelling: str) -> int:
    cases = {case.strip() for case in (spelling.split("|") if enum.bits else [spelling])}
    if not cases <= enum.cases.keys():
        raise ir.Malformed(f"`{spelling}` is no case of {enum.name}")
    return sum(enum.cases[case] for case in cases)


def spelling_of(enum: EnumShape, number: int) -> str:
    by_number = {value: case for case, value in enum.cases.items()}
    if number in by_number:
        return by_number[number]
    bits = [bit for bit in sorted(by_number) if bit & number]
    if not enum.bits or sum(bits) != number:
        raise ir.Malformed(f"{number} is no case of {enum.name}")
    return "|".join(by_number[bit] for bit in bits)


def stored(field: AttributeShape, release: int, spelling: str) -> ir.Attribute:
    """The attribute that the release holds for it."""
    enum = enum_named(field.enum or "", release)
    number, kind = number_of(enum, spelling), dialect_kind(field.constraint, "#")
    return ir.enum_attr(*kind, spelling_of(enum, number)) if kind else ir.IntegerAttr(number, ir.I32)


def spelled(field: AttributeShape, release: int, value: ir.Attribute | None) -> str:
    """The reverse of `stored`."""
    if isinstance(value, ir.IntegerAttr):
        return spelling_of(enum_named(field.enum or "", release), value.value)
    if isinstance(value, ir.DialectAttr):
        return str(value.body[0]).partition("<")[2].strip(" >")
    raise ir.Malformed(f"`{field.name}` is no case of {field.enum}")


def renaming_cases(names: Mapping[str, str]) -> Callable[[ir.Node], ir.Node | None]:
    """A rewrite of the dialect's attributes and types that spell any of these cases."""
    word = re.compile(rf"\b(?:{'|'.join(names)})\b")

    def rename(node: ir.Node) -> ir.Node | None:
        if not isinstance(node, (ir.DialectAttr, ir.DialectType)) or node.dialect not in PREFIXES:
            return None
        if node.mnemonic == "linkage_attributes":  # it holds a name of the user's
            return None
        body = tuple(word.sub(lambda old: names[old[0]], part) if isinstance(part, str) else part for part in node.body)
        return None if body == node.body else replace(node, body=body)

    return rename
