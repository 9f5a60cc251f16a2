"""The attributes that omp's syntax and steps both build and take apart."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from irupgrade import ir
from irupgrade.schema import load_schema

FIRST_WITH_MAP_FLAGS = 22
UI64 = ir.IntegerType(64, "u")

# Until `clause_map_flags`, a map type was the number that the offloading runtime takes.
RUNTIME_BITS = {
    "to": 0x1,
    "from": 0x2,
    "always": 0x4,
    "del": 0x8,
    "return_param": 0x40,
    "priv": 0x80,
    "literal": 0x100,
    "implicit": 0x200,
    "close": 0x400,
    "present": 0x1000,
    "ompx_hold": 0x2000,
}


def cases_of(mnemonic: str, release: int) -> Mapping[str, int]:
    schema = load_schema("omp")
    definition = schema.attributes.of(mnemonic).get(release)
    return schema.enums.of(definition.enum)[release].cases if definition and definition.enum else {}


def enum_case(mnemonic: str, case: str) -> ir.DialectAttr:
    """`#omp<mnemonic case>`, or `#omp<mnemonic(case)>` for the attributes that are written so."""
    definition = next(iter(load_schema("omp").attributes.of(mnemonic).values()))
    has_parentheses = (definition.syntax or "").startswith("`(`")
    return ir.DialectAttr("omp", (f"{mnemonic}({case})" if has_parentheses else f"{mnemonic} {case}",))


def cases_in(attribute: ir.Attribute | None) -> list[str]:
    if not isinstance(attribute, ir.DialectAttr):
        raise ir.Malformed("an enum's case was expected")
    return re.findall(r"\w+", "".join(part for part in attribute.body if isinstance(part, str)))[1:]


def case_in(attribute: ir.Attribute | None) -> str:
    return cases_in(attribute)[-1]


def elements_of(attribute: ir.Attribute | None) -> tuple[ir.Attribute, ...]:
    """Of an array that an op leaves out when it is empty."""
    if attribute is not None and not isinstance(attribute, ir.ArrayAttr):
        raise ir.Malformed("an array was expected")
    return attribute.items if attribute else ()


def runtime_number(flags: Collection[str]) -> int:
    return sum(bit for flag, bit in RUNTIME_BITS.items() if flag in flags)


def map_type(flags: Collection[str], release: int) -> ir.Attribute:
    if release < FIRST_WITH_MAP_FLAGS:
        return ir.IntegerAttr(runtime_number(flags), UI64)
    in_order = [case for case in cases_of("clause_map_flags", release) if case in flags]
    return enum_case("clause_map_flags", "|".join(in_order) or "none")


def map_flags(attribute: ir.Attribute | None) -> set[str]:
    """Of either form of a map type. Bits that have no name are left out."""
    if isinstance(attribute, ir.IntegerAttr):
        return {flag for flag, bit in RUNTIME_BITS.items() if attribute.value & bit}
    return set(cases_in(attribute)) - {"none"}


def member_paths(attribute: ir.Attribute) -> list[list[int]]:
    """The rows of a `members_index`, in either of its forms."""
    if isinstance(attribute, ir.ArrayAttr):
        return [ir.integers_of(row) or [] for row in attribute.items]
    if not isinstance(attribute, ir.DenseElementsAttr) or not isinstance(attribute.type, ir.ShapedType):
        raise ir.Malformed("`members_index` is of the wrong kind")
    flat, width = ir.integers_of(attribute) or [], (attribute.type.shape or (1,))[-1]
    return [flat[start : start + width] for start in range(0, len(flat), width)]


def member_table(paths: list[list[int]]) -> ir.Attribute:
    """A `members_index` of LLVM 19, whose rows are equally long."""
    return ir.dense_of(ir.VectorType((len(paths), len(paths[0])), ir.I32), [each for path in paths for each in path])


def member_lists(paths: list[list[int]]) -> ir.Attribute:
    return ir.ArrayAttr(tuple(map(ir.integer_list, paths)))
