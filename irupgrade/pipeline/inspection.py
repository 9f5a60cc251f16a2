"""What can be told about a file, even one that cannot be read to the end."""

from __future__ import annotations

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from irupgrade import ir
from irupgrade.bytecode import BytecodeReader
from irupgrade.bytecode.container import Container
from irupgrade.bytecode.reader import damage_reported
from irupgrade.errors import BlockedError, Error, InputError
from irupgrade.ir.traversal import nodes_of, unseen_within
from irupgrade.revisions import LATEST, Revision

from .document import modules_of
from .input import Input
from .origin import Origin, recorded_origin
from .reach import Reach, reach_of
from .recursion import deep_recursion
from .source_versions import read_in_its_versions
from .version_facts import VersionFacts, version_facts

_OP_AT_LINE_START = re.compile(r'^[ \t]*(?:%[^=\n"]{1,200}=[ \t]*)?("?)([a-z_]\w*\.[\w.$]+)', re.MULTILINE)


@dataclass
class Inspection:
    name: str
    size: int
    form: str = ""
    producer: str = ""
    origin: Origin | None = None
    ops: dict[str, int | None] = field(default_factory=dict)  # None where only the name could be found
    weights: int | None = None  # the bytes of tensor data, inline and in resources
    versions: list[VersionFacts] = field(default_factory=list)
    reach: Reach | None = None
    problem: Error | None = None  # why the rest is incomplete


def inspect(source: Input) -> Inspection:
    found = Inspection(source.name, len(source.data))
    try:
        with deep_recursion(source.name):
            if source.is_bytecode:
                header = source.header
                found.form, found.producer = f"bytecode, format {header.format}", header.producer
                found.origin = recorded_origin(source)
            if own := source.own_file:
                found.form = f"`{own.format.suffix}` file, version {own.version.stated}"
            document, _ = read_in_its_versions(source, recorded_origin(source), Revision.release(LATEST))
            readings = modules_of(document)
            syntax = "custom" if any(each.has_custom_syntax for each in readings) else "generic"
            found.form = found.form or f"text, {syntax} syntax" + f", {len(readings)} modules" * (len(readings) != 1)
            for reading in readings:
                found.origin = reading.origin
                _count(reading.module, found)
            with suppress(BlockedError):
                found.reach = reach_of(source, readings) if readings else None
    except InputError as error:
        found.problem = error
        with suppress(InputError), deep_recursion(source.name):
            (_salvage_bytecode if source.is_bytecode else _salvage_text)(source, found)
    except Error as error:  # of a plug-in
        found.problem = error
    if found.origin and not found.problem:
        _add_versions(source, found.origin.revision, found)
    return found


def _add_versions(source: Input, producer: Revision, found: Inspection) -> None:
    try:
        with deep_recursion(source.name):
            found.versions += version_facts(source, producer, (name.partition(".")[0] for name in found.ops))
    except Error as error:
        found.problem = error


def _count(module: ir.Module, found: Inspection) -> None:
    ops = list(module.root.walk())
    found.ops |= {name: count + (found.ops.get(name) or 0) for name, count in Counter(op.name for op in ops).items()}
    nodes = unseen_within(
        [*(node for op in ops for node in nodes_of(op)), *(module.pinned.attributes if module.pinned else ())], {}
    )
    holders = [*nodes, *(resource.value for resource in module.resources)]
    sizes = (len(each.data) for each in holders if isinstance(each, (ir.DenseElementsAttr, ir.Blob)))
    found.weights = sum(sizes, found.weights or 0)


def _salvage_bytecode(source: Input, found: Inspection) -> None:
    """The names of the ops are in a table of their own, and the ops can be counted without their properties."""
    with damage_reported(source.name):
        found.ops = dict.fromkeys(Container(source.data, source.name).op_names)
    found.ops = dict(Counter(op.name for op in BytecodeReader(source.data, source.name).module.root.walk()))


def _salvage_text(source: Input, found: Inspection) -> None:
    """An op usually starts a line."""
    matches = _OP_AT_LINE_START.findall(source.text.text)
    if matches:
        found.form = f"text, {'generic' if all(quote for quote, _ in matches) else 'custom'} syntax"
        found.ops = dict(Counter(name for _, name in matches))
