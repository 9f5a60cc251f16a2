"""The layouts that the ops of a front end's dialect have had. They stand in for a schema where bytecode needs one."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

from irupgrade.revisions import Revision

from .history import Record
from .load import find_schema
from .model import AttributeShape
from .registry import find_dialect, front_end_dialects


@dataclass(frozen=True)
class OpForm:
    """The properties that an op had for a while."""

    releases: tuple[int, ...]  # the LLVM versions that its project was built with in that time
    attributes: tuple[AttributeShape, ...]
    segments: Mapping[Literal["operand", "result"], int]
    has_native_properties: bool


def is_front_end(dialect: str) -> bool:
    """A schema or a declaration from the user takes the place of what is built in."""
    built_in = front_end_dialects().get(dialect)
    return built_in is not None and find_dialect(dialect) is built_in and find_schema(dialect) is None


def forms_of(name: str) -> list[OpForm]:
    """Oldest first."""
    dialect = name.partition(".")[0]
    return _forms(dialect).get(name, []) if is_front_end(dialect) else []


def forms_in(name: str, build: Revision) -> list[OpForm]:
    """Those that the build may have."""
    return [each for each in forms_of(name) if build.newest in each.releases]


def attributes_after(name: str, build: Revision) -> set[str]:
    """Those that the op gained later than the build, which would take them for annotations."""
    forms = forms_of(name)
    if not forms:
        return set()
    earlier = [each for each in forms if each.releases[0] <= build.newest] or forms[:1]
    known = {attribute.name for each in earlier for attribute in each.attributes}
    return {attribute.name for each in forms for attribute in each.attributes} - known


@cache
def _forms(dialect: str) -> dict[str, list[OpForm]]:
    forms: dict[str, list[OpForm]] = {}
    with open(front_end_dialects()[dialect].layouts or "", "rb") as file:
        for record in json.load(file):
            forms.setdefault(record["name"], []).append(_form(record))
    return forms


def _form(record: Record) -> OpForm:
    attributes = tuple(
        AttributeShape(name.removesuffix("?"), kind, optional=name.endswith("?"))
        for name, kind in record["attributes"].items()
    )
    return OpForm(tuple(record["releases"]), attributes, record.get("segments", {}), record.get("native", False))
