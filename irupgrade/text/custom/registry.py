"""Where a dialect's module declares its parsers. The module is named after the dialect and loaded on first use."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, TypeVar

from irupgrade import ir
from irupgrade.revisions import LATEST, OLDEST
from irupgrade.schema import dialect_names

if TYPE_CHECKING:
    from irupgrade.text.ops.custom_parser import CustomParser
    from irupgrade.text.ops.state import OperationState

OpParser = Callable[["CustomParser", "OperationState"], None]
Completion = OpParser
DirectiveParser = Callable[..., Any]
TypeInference = Callable[
    ["CustomParser", "OperationState", Mapping[str, list[ir.Type]]], Mapping[str, ir.Type | Sequence[ir.Type]]
]
FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])

_parsers: dict[str, list[tuple[range, bool, OpParser]]] = {}
_directives: dict[str, DirectiveParser] = {}
_inferences: dict[str, TypeInference] = {}
_completions: dict[str, Completion] = {}
_implied: dict[str, Mapping[str, ir.Attribute]] = {}


class NoParser(Exception):
    """Names the part of an op's syntax that nothing here can read."""


def parses(
    *ops: str, since: int = OLDEST, until: int = LATEST, despite_schema: bool = False
) -> Callable[[OpParser], OpParser]:
    """The function reads what follows the op's name, in the releases that parse the op in C++.

    `dialect.*` stands for every such op of the dialect that has no parser of its own. `despite_schema` also takes
    the place of a format, or of the lack of a syntax: the schema of LLVM 18 has its syntax from its neighbours.
    """

    def register(function: OpParser) -> OpParser:
        for op in ops:
            _parsers.setdefault(op, []).append((range(since, until + 1), despite_schema, function))
        return function

    return register


def directive(*names: str) -> Callable[[DirectiveParser], DirectiveParser]:
    """The function reads `custom<Name>(...)`. Each of `names` is `dialect.Name`.

    After the parser and the draft it is given the directive's `ref(...)` and quoted arguments. It returns a value for
    each other argument but `attr-dict`, several as a tuple: an attribute, or one or a list of uses, types, regions or
    blocks, or None. Where it opens an optional group, None in place of the tuple says that the group is absent.
    """
    return _entering(_directives, names)


def infers(*ops: str) -> Callable[[TypeInference], TypeInference]:
    """The function is given the types that a format has read, by the names of their groups, and returns the others."""
    return _entering(_inferences, ops)


def completes(*ops: str) -> Callable[[Completion], Completion]:
    """The function adds to an op that has been read what only C++ can build, such as a computed default."""
    return _entering(_completions, ops)


def implies(dialect: str, values: Mapping[str, ir.Attribute]) -> None:
    """What the dialect's ops mean by leaving out a declared attribute, where the schema cannot tell."""
    _implied[dialect] = values


def _entering(table: dict[str, FunctionT], names: tuple[str, ...]) -> Callable[[FunctionT], FunctionT]:
    def register(function: FunctionT) -> FunctionT:
        table.update(dict.fromkeys(names, function))
        return function

    return register


@cache
def _load(dialect: str) -> None:
    if find_spec(f"irupgrade.text.custom.{dialect}"):
        import_module(f"irupgrade.text.custom.{dialect}")


def find_parser(op: str, release: int, *, parsed_in_cpp: bool) -> OpParser | None:
    dialect = op.partition(".")[0]
    _load(dialect)
    for releases, despite_schema, function in _parsers.get(op, []) + _parsers.get(f"{dialect}.*", []):
        if release in releases and (despite_schema or parsed_in_cpp):
            return function
    return None


def directive_owner(dialect: str, name: str) -> str:
    """MLIR offers this one directive to every dialect."""
    return "tensor" if name == "DynamicIndexList" and dialect not in dialect_names() else dialect


def find_directive(dialect: str, name: str) -> DirectiveParser:
    dialect = directive_owner(dialect, name)
    _load(dialect)
    if f"{dialect}.{name}" not in _directives:
        raise NoParser(f"the directive `{name}`")
    return _directives[f"{dialect}.{name}"]


def find_inference(op: str) -> TypeInference | None:
    _load(op.partition(".")[0])
    return _inferences.get(op)


def find_completion(op: str) -> Completion | None:
    _load(op.partition(".")[0])
    return _completions.get(op)


def find_implied(dialect: str, attribute: str) -> ir.Attribute | None:
    _load(dialect)
    return _implied.get(dialect, {}).get(attribute)
