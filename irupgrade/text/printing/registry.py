"""Where a dialect's module declares its printers. The module is named after the dialect and loaded on first use."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, TypeVar

from irupgrade import ir
from irupgrade.text.custom.registry import directive_owner

if TYPE_CHECKING:
    from irupgrade.text.ops.asm_printer import OpAsmPrinter

OpPrinter = Callable[["OpAsmPrinter", ir.Op], None]
DirectivePrinter = Callable[..., None]
PrinterT = TypeVar("PrinterT", bound=DirectivePrinter)

_printers: dict[str, DirectivePrinter] = {}


class NoPrinter(Exception):
    """The op is left to generic syntax."""


def prints(*names: str) -> Callable[[PrinterT], PrinterT]:
    """The function prints what follows the name of an op that has no format. `dialect.*` stands for all others.

    Under `dialect.Name` it prints `custom<Name>(...)`, and after the printer is given each argument: an attribute or
    None, a string of C++, or a list of values, types, regions or blocks.
    """

    def register(function: PrinterT) -> PrinterT:
        _printers.update(dict.fromkeys(names, function))
        return function

    return register


@cache
def _load(dialect: str) -> None:
    if find_spec(f"{__package__}.{dialect}"):
        import_module(f"{__package__}.{dialect}")


def find_directive(dialect: str, name: str) -> DirectivePrinter:
    dialect = directive_owner(dialect, name)
    _load(dialect)
    if f"{dialect}.{name}" not in _printers:
        raise NoPrinter
    return _printers[f"{dialect}.{name}"]


def find_printer(op: str) -> OpPrinter:
    dialect = op.partition(".")[0]
    _load(dialect)
    return _printers.get(op) or find_directive(dialect, "*")
