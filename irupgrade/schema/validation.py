"""Checking a schema file that a user gives, so that nothing later trips over it.

schemas/schema.v1.json says the same of the structure. A validator for it would take longer to import than a run takes.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from irupgrade.errors import InputError
from irupgrade.revisions import OLDEST

from .constraints import COMPARISONS
from .history import FORMAT_VERSION, SECTIONS, Record
from .model import CONTAINERS, INTEGERS, SCALARS

VERSION_NAME = re.compile(r"[A-Za-z0-9][\w.+-]*", re.ASCII)

_DEEPEST_CONSTRAINT = 64
_LARGEST_CONSTRAINT = 100_000
_QUOTED = re.compile(r'`[^`]*`|"(?:[^"\\]|\\.)*"')
_ATOM = re.compile(r"\$\w+|\b(?:attr-dict(?:-with-keyword)?|prop-dict|operands|results|regions|successors|params)\b")
_COMPOUND = re.compile(
    r"functional-type\(@,@\)|(?:type|ref|qualified)\(@\)|(?:custom<\w+>|struct)\(@(?:,@)*\)"
    r"|oilist\(@+(?:\|@+)*\)|\(@+(?:\^@*)?\):\(@+(?:\^@*)?\)\?|(?<!:)\(@+(?:\^@*)?\)\?"
)

_Check = Callable[[Any], None]


class _Malformed(Exception):
    def __init__(self, problem: str) -> None:
        super().__init__(problem)
        self.problem, self.path = problem, ""


def parse_schema(name: str, data: bytes) -> Record:
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not a schema, as it is not JSON: {error}") from None
    if not isinstance(document, dict) or "format" not in document:
        is_dump = isinstance(document, dict) and "!instanceof" in document
        what = "llvm-tblgen's dump" if is_dump else "JSON without a `format`"
        raise InputError(f"{name} is not a schema, but {what}. `irupgrade schema extract` makes one")
    if document["format"] != FORMAT_VERSION:
        raise InputError(f"{name} has the schema format {document['format']!r}; this irupgrade knows {FORMAT_VERSION}")
    try:
        _Checker(document).check()
    except _Malformed as error:
        where = error.path.removeprefix(".") or "the file"
        raise InputError(f"{name} is not a valid schema: {where} {error.problem}") from None
    return document


def _demand(holds: object, problem: str) -> None:
    if not holds:
        raise _Malformed(problem)


def _within(step: str, check: _Check, value: Any) -> None:
    try:
        check(value)
    except _Malformed as error:
        error.path = step + error.path
        raise


def _kind(kind: type, what: str) -> _Check:
    return lambda value: _demand(type(value) is kind, f"must be {what}")


_string, _integer, _flag = _kind(str, "a string"), _kind(int, "an integer"), _kind(bool, "true")


def _matching(pattern: str | re.Pattern[str], what: str) -> _Check:
    return lambda value: _demand(isinstance(value, str) and re.fullmatch(pattern, value), f"must be {what}")


def _among(choices: Iterable[object], what: str) -> _Check:
    known = list(choices)
    return lambda value: _demand(value in known, f"must be {what}, and is {json.dumps(value)}")


def _list(item: _Check, *, fewest: int = 0) -> _Check:
    def check(value: Any) -> None:
        _demand(isinstance(value, list), "must be a list")
        _demand(len(value) >= fewest, "must not be empty")
        for at, each in enumerate(value):
            _within(f"[{each.get('name', at) if isinstance(each, dict) else at}]", item, each)

    return check


def _table(key: _Check, item: _Check) -> _Check:
    def check(value: Any) -> None:
        _demand(isinstance(value, dict), "must be an object")
        for name, each in value.items():
            _within(f".{name}", key, name)
            _within(f".{name}", item, each)

    return check


def _object(required: Mapping[str, _Check], **optional: _Check) -> _Check:
    fields = {**required, **optional}

    def check(value: Any) -> None:
        _demand(isinstance(value, dict), "must be an object")
        for name in required:
            _demand(name in value, f"lacks `{name}`")
        for name, each in value.items():
            _demand(name in fields, f"has the unknown field `{name}`")
            _within(f".{name}", fields[name], each)

    return check


def _release(value: Any) -> None:
    _demand(type(value) is int and value >= OLDEST, f"must be an LLVM release, {OLDEST} or later")


def _form(value: Any) -> None:
    _list(_string, fewest=1)(value)
    is_known = set(value[:-1]) <= set(CONTAINERS) and value[-1] in SCALARS and "dense" not in value[:-2]
    _demand(is_known and ("dense" not in value or value[-1] in INTEGERS), "is no form of a property")


def _type_rule(value: Any) -> None:
    _list(_string)(value)
    _demand(len(value) == 3, "must be a source, a derivation and a target")


_RELEASES = {"releases": _list(_release, fewest=1), "releases_with_properties": _list(_release)}


class _Checker:
    def __init__(self, document: Record) -> None:
        self._document = document
        self._sizes: dict[str, int] = {}
        self._enums: set[object] = set()

    def check(self) -> None:
        """The structure first, and then what refers to other parts."""
        document = self._document
        header = {
            "format": _integer,
            "dialect": _matching(r"[A-Za-z_][A-Za-z0-9_$]*", "a dialect's name"),
            **_RELEASES,
            "constraints": _table(_matching("@[0-9a-f]{10}", "named by a digest"), lambda value: None),
            **dict.fromkeys(SECTIONS, _list(lambda value: None)),
        }
        _object(header, versions=_table(_matching(VERSION_NAME, "a version"), _object(_RELEASES)))(document)
        _within("constraints", _table(_string, self._constraint), document["constraints"])
        for key, shape in self._shapes().items():
            _within(key, _list(shape), document[key])
        self._enums = {(each["name"], at) for each in document["enums"] for at in _snapshots(each)}
        for key in SECTIONS:
            _within(key, _list(self._references), document[key])
        _within("ops", _list(self._op), document["ops"])

    def _shapes(self) -> dict[str, _Check]:
        document, named, constraint = self._document, {"name": _string}, self._constraint
        shared = {**named, "releases": _list(_among(document["releases"], "one of the file's releases"), fewest=1)}
        if versions := document.get("versions"):
            shared["versions"] = _list(_among(versions, "one of the file's versions"), fewest=1)
        count = _among(("optional", "variadic"), "`optional` or `variadic`")
        groups = _list(_object(named, count=count, constraint=constraint))
        attribute = _object(
            named, constraint=constraint, optional=_flag, default=_string, enum=_string, populated=_flag, symbol=_flag
        )
        definition = _object(shared, parameters=groups, enum=_string, syntax=_string)
        return {
            "enums": _object({**shared, "cases": _table(_string, _integer)}, bits=_flag),
            "attributes": definition,
            "types": definition,
            "ops": _object(
                shared,
                **dict.fromkeys(("operands", "results", "regions", "successors"), groups),
                attributes=_list(attribute),
                properties=_list(_object(named, enum=_string, mnemonic=_string, form=_form, default=_string)),
                traits=_list(_string),
                type_rules=_list(_type_rule),
                parsed_in_cpp=_flag,
                **dict.fromkeys(("syntax", "terminator", "default_dialect"), _string),
            ),
        }

    def _constraint(self, value: Any) -> None:
        _demand(self._size(value, 0) <= _LARGEST_CONSTRAINT, "is too large")

    def _size(self, constraint: Any, depth: int) -> int:
        _demand(depth <= _DEEPEST_CONSTRAINT, "refers to itself, or is nested too deep")
        match constraint:
            case str(digest) if digest.startswith("@"):
                _demand(digest in self._document["constraints"], f"refers to {digest}, which `constraints` lacks")
                if digest not in self._sizes:
                    self._sizes[digest] = self._size(self._document["constraints"][digest], depth + 1)
                return self._sizes[digest]
            case bool() | ["string", str()]:
                return 1
            case str() if constraint:
                return 1
            case ["all" | "any", _, _, *_] | ["not" | "each" | "element" | "type" | "value", _]:
                return 1 + sum(self._size(part, depth + 1) for part in constraint[1:])
            case ["rank" | "dims" | "size" | "integer" | "storage", str(comparison), int()] if (
                comparison in COMPARISONS
            ):
                return 1
        raise _Malformed(f"holds {json.dumps(constraint)}, which is no constraint")

    def _references(self, record: Record) -> None:
        _demand(_is_format(record.get("syntax", "")), "has a `syntax` that is no `assemblyFormat`")
        for snapshot in _snapshots(record):
            for each in (record, *record.get("attributes", ()), *record.get("properties", ())):
                if (enum := each.get("enum")) and (enum, snapshot) not in self._enums:
                    raise _Malformed(f"uses the enum `{enum}`, which `enums` lacks in LLVM {snapshot[1]}")

    def _op(self, op: Record) -> None:
        dialect = self._document["dialect"]
        _demand(op["name"].startswith(f"{dialect}."), f"must have a name that starts with `{dialect}.`")
        syntax = _QUOTED.sub(" ", op.get("syntax", ""))
        parts = ("operands", "results", "regions", "successors", "attributes", "properties")
        names = {each["name"] for part in parts for each in op.get(part, ())}
        for name in re.findall(r"\$(\w+)", syntax):
            _demand(name in names, f"has a `syntax` with the unknown variable ${name}")
        if terminator := op.get("terminator"):
            _demand(any(each["name"] == terminator for each in self._document["ops"]), "has an unknown `terminator`")


def _is_format(syntax: str) -> bool:
    """Reduces each element to `@`, from the inside out."""
    text, reduced = "", re.sub(r"\s", "", _ATOM.sub("@", _QUOTED.sub("@", syntax)))
    while reduced != text:
        text, reduced = reduced, _COMPOUND.sub("@", reduced)
    return set(text) <= {"@"}


def _snapshots(record: Record) -> list[tuple[str, int]]:
    return [(version, release) for version in record.get("versions", [""]) for release in record["releases"]]
