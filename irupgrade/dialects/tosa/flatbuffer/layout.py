"""What there is to know about one version of the file format."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from irupgrade import ir

Record = dict[str, Any]
"""A table of the file, by the names of its fields. A case of an enum is its name."""

MAGIC = b"TOSA"

SCALARS = {"bool": "?", "u8": "B", "i16": "h", "i32": "i", "u32": "I", "u64": "Q"}  # as `struct` has them


class Converter(NamedTuple):
    """For a field of a package's version that no `form` describes."""

    read: Callable[[Any, ir.Type | None], ir.Attribute]  # it is also given the element type of the first operand
    write: Callable[[ir.Op], object]


class Field(NamedTuple):
    """A table is its fields in order. An operator's are named as the op's attributes are in MLIR.

    `wire` is how the file stores it: a scalar, `string`, `bytes`, an enum, a table, `[one of those]`, or `attribute`,
    the union, which takes two places. `form` is how the op holds it, where the wire does not say: see `attributes.py`.
    """

    name: str
    wire: str
    form: str = ""
    default: int = 0
    converter: Converter | None = None


class Operator(NamedTuple):
    attribute: str = ""  # its table, if it has one
    unused: tuple[str, ...] = ()  # fields of a table that it shares, which mean nothing for it


@dataclass(frozen=True, kw_only=True)
class Layout:
    version: str  # as `--tosa` has it
    numbers: tuple[int, int, int]  # that are written. Any patch level is read.
    is_draft: bool = False
    also_reads: tuple[tuple[int, int], ...] = ()  # versions that only lack later fields
    release: int  # the LLVM in whose forms the ops are read
    tables: Mapping[str, Sequence[Field]]
    enums: Mapping[str, Mapping[int, str]]  # `op` has the ops' names, and `type` the element types, as in MLIR
    attributes: Mapping[str, Sequence[Field]]  # the members of the union, numbered from 1
    operators: Mapping[str, Operator]
    stored_as: Mapping[str, str] = field(default_factory=dict)  # element types whose data is that of a wider one


class Damaged(Exception):
    """The file contradicts itself or its layout."""


class Unsupported(Exception):
    """The file or the module is sound, and the other side has nothing to hold it in."""

    def __init__(self, message: str, remedy: str = "") -> None:
        super().__init__(message)
        self.message, self.remedy = message, remedy


def numbered(names: str, first: int = 1) -> dict[int, str]:
    """`-` is a number that is not in use."""
    return {number: name for number, name in enumerate(names.split(), first) if name != "-"}


def fields(wire: str, *names: str, form: str = "") -> list[Field]:
    return [Field(name, wire, form) for name in names]


# Every version starts alike, so that a reader can tell which one it has before it.
VERSION = [*(Field(name, "i32", default=-1) for name in ("major", "minor", "patch")), Field("draft", "bool", default=1)]
GRAPH = [Field("version", "Version"), Field("regions", "[Region]")]
REGION = [Field("name", "string"), Field("blocks", "[Block]")]
BLOCK = [
    Field("name", "string"),
    Field("operators", "[Operator]"),
    Field("tensors", "[Tensor]"),
    *fields("[string]", "inputs", "outputs"),
]
OPERATOR = [Field("op", "op"), Field("attribute", "attribute"), *fields("[string]", "inputs", "outputs")]
TENSOR = [
    Field("name", "string"),
    Field("shape", "[i32]"),
    Field("type", "type"),
    Field("data", "bytes"),
    *fields("bool", "variable", "is_unranked"),
    Field("variable_name", "string"),
]
OPEN_ENDED = ("Graph", "Operator")
"""Their later fields say who wrote the file and where an op came from, and are neither read nor written."""
