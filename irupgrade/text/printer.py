"""A module in generic syntax, as one release reads it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import count, groupby

from irupgrade import ir
from irupgrade.dialects import property_names

from .literals import print_hex
from .node_printer import AliasingPrinter, Unprintable
from .scanner import name_or_quote, quote

_INDENT = "  "


def print_module(module: ir.Module, release: int) -> list[str]:
    """The lines of the file, without their ends. Raises `Unprintable`."""
    printer = _Printer(module.root, release)
    printer.op(module.root, "")
    return [*printer.nodes.definitions, *printer.lines, *_resource_block(module.resources)]


class _Printer:
    def __init__(self, root: ir.Op, release: int) -> None:
        self.nodes = AliasingPrinter(release)
        self.lines: list[str] = []
        self._property_names = cache(lambda name: property_names(name, release))
        self._names: dict[ir.Value | ir.Block, str] = {}
        results, arguments = count(), count()
        for op in root.walk():
            name = f"%{next(results)}" if op.results else ""
            for position, result in enumerate(op.results):
                self._names[result] = name if len(op.results) == 1 else f"{name}#{position}"
            for position, block in (each for region in op.regions for each in enumerate(region.blocks)):
                self._names[block] = f"^bb{position}"
                self._names.update((argument, f"%arg{next(arguments)}") for argument in block.arguments)

    def op(self, op: ir.Op, indent: str) -> None:
        names = self._names
        line = indent
        if op.results:
            line += names[op.results[0]].replace("#0", f":{len(op.results)}") + " = "
        line += f"{quote(op.name)}({', '.join([names[operand] for operand in op.operands])})"
        if op.successors:
            line += f"[{', '.join([names[block] for block in op.successors])}]"
        inherent = self._property_names(op.name)
        if isinstance(op.properties, ir.OpaqueProperties):
            raise Unprintable(op.dialect)
        if op.properties:
            line += f" <{self.nodes(op.properties)}>"
        elif properties := {name: value for name, value in op.attributes.items() if name in inherent}:
            line += f" <{self.nodes.dictionary(properties)}>"
        for position, region in enumerate(op.regions):
            self.lines.append(f"{line} ({{" if position == 0 else f"{indent}}}, {{")
            self._region(region, indent)
        if op.regions:
            line = f"{indent}}})"
        if discardable := {name: value for name, value in op.attributes.items() if name not in inherent}:
            line += f" {self.nodes.dictionary(discardable)}"
        signature = self.nodes.signature([each.type for each in op.operands], [each.type for each in op.results])
        self.lines.append(f"{line} : {signature}{self._location(op.location)}")

    def _region(self, region: ir.Region, indent: str) -> None:
        for position, block in enumerate(region.blocks):
            if position or block.arguments or block.first is None:
                arguments = ", ".join(
                    f"{self._names[each]}: {self.nodes(each.type)}{self._location(each.location)}"
                    for each in block.arguments
                )
                self.lines.append(f"{indent}{self._names[block]}{f'({arguments})' if arguments else ''}:")
            for op in block.ops:
                self.op(op, indent + _INDENT)

    def _location(self, location: ir.Location | None) -> str:
        return f" loc({self.nodes.location(location)})" if location else ""


def _resource_block(resources: list[ir.Resource]) -> Iterator[str]:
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
        yield from ("", "{-#", ",\n".join(sections), "#-}")


def _braced(name: str, entries: list[str], depth: int) -> str:
    return "".join([f"{_INDENT * depth}{name}: {{\n", ",\n".join(entries), f"\n{_INDENT * depth}}}"])


def _resource(resource: ir.Resource) -> str:
    if isinstance(resource.value, ir.Blob):
        value = print_hex(resource.value.alignment.to_bytes(4, "little"), resource.value.data)
    else:
        value = quote(resource.value) if isinstance(resource.value, str) else str(resource.value).lower()
    return f"{name_or_quote(resource.key)}: {value}"
