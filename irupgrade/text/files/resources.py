"""The resource block that ends a text file."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from irupgrade import ir
from irupgrade.text.nodes.literals import print_hex
from irupgrade.text.nodes.strings import name_or_quote, quote

_INDENT = "  "


def resource_block(resources: list[ir.Resource]) -> Iterator[str]:
    present = sorted(
        (each for each in resources if each.value is not None), key=lambda each: (each.external, each.owner)
    )
    sections = []
    for external, in_section in groupby(present, key=lambda each: each.external):
        groups = [
            _braced(name_or_quote(owner), [_INDENT * 3 + _resource(each) for each in in_group], depth=2)
            for owner, in_group in groupby(in_section, key=lambda each: each.owner)
        ]
        sections.append(_braced("external_resources" if external else "dialect_resources", groups, depth=1))
    if sections:
        yield from ("\n{-#\n", ",\n".join(sections), "\n#-}\n")


def _braced(name: str, entries: list[str], depth: int) -> str:
    return "".join([f"{_INDENT * depth}{name}: {{\n", ",\n".join(entries), f"\n{_INDENT * depth}}}"])


def _resource(resource: ir.Resource) -> str:
    if isinstance(resource.value, ir.Blob):
        value = print_hex(resource.value.alignment.to_bytes(4, "little"), resource.value.data)
    else:
        value = quote(resource.value) if isinstance(resource.value, str) else str(resource.value).lower()
    return f"{name_or_quote(resource.key)}: {value}"
