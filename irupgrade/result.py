"""What an upgrade gives back: the IR in any form, and a report of what was done to it."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace

from . import bytecode, ir, text
from .errors import BlockedError, Finding, UsageError
from .ir.data import Data
from .reading import Form, deep_recursion
from .revisions import Revision, stamp_of
from .writing import write_file

_FORM_OF_SUFFIX: dict[str, Form] = {".mlirbc": "bytecode", ".mlir": "generic"}


@dataclass(frozen=True)
class Report:
    source: str
    """The revision that the input was taken to be from, such as `LLVM 19` or `LLVM 17 to 18`."""
    reason: str
    """How that is known."""
    target: str
    changes: Mapping[str, int]
    """For each step that applied, by id and in order, how many ops it changed."""
    warnings: tuple[Finding, ...]
    passed_through: tuple[str, ...]
    """The dialects without a schema, whose ops were carried unchanged and unchecked."""


class Result:
    """Made by `upgrade`."""

    def __init__(self, module: ir.Module, target: Revision, form: Form, report: Report, *, stamp_text: bool) -> None:
        self.report = report
        self._module, self._target, self._form, self._stamp_text = module, target, form, stamp_text

    def to_bytes(self) -> bytes:
        """The IR as bytecode."""
        return b"".join(map(bytes, self._encode("bytecode")))

    def to_text(self) -> str:
        """The IR in generic syntax."""
        with deep_recursion(self._module.name):
            try:
                lines = text.print_module(self._module, self._target.newest)
            except text.Unprintable as error:
                message = f"it holds data in the {error.dialect} dialect's own binary encoding, which has no known text"
                raise self._blocked(message, "Write bytecode, which carries that data unchanged.") from None
        return "\n".join([*([f"// {stamp_of(self._target)}"] if self._stamp_text else []), *lines, ""])

    def write(self, path: str | os.PathLike[str], emit: Form | None = None) -> None:
        """Write a file, whole or not at all. The form is `emit`, else that of the suffix, else that of the input."""
        path = os.fsdecode(path)
        write_file(path, self._encode(emit or _FORM_OF_SUFFIX.get(os.path.splitext(path)[1].lower())))

    def _encode(self, form: Form | None) -> list[Data]:
        form = form or self._form
        if form == "generic":
            return [self.to_text().encode("utf-8", "surrogateescape")]
        if form != "bytecode":
            raise UsageError(f"unknown form {form!r}: give `bytecode` or `generic`")
        if self._target.newest < bytecode.FIRST_RELEASE_WITH_BYTECODE:
            raise self._blocked(f"{self._target} cannot read bytecode", "Write text.")
        self._warn_of_foreign_properties()
        target, warnings = self._target, list(self.report.warnings)
        with deep_recursion(self._module.name):
            is_release = target.oldest == target.newest
            pieces = bytecode.write_module(
                self._module, target.newest, stamp_of(target), is_release=is_release, warnings=warnings
            )
        self.report = replace(self.report, warnings=tuple(dict.fromkeys(warnings)))
        return pieces

    def _warn_of_foreign_properties(self) -> None:
        names = {op.dialect for op in self._module.root.walk() if op.properties} if self._module.source else ()
        message = (
            f"the properties of ops in {', '.join(sorted(names))} are written as attributes, since their binary layout"
            " is not known. A consumer reads them back unless they are native properties"
        )
        warning = Finding(message, self._module.name, remedy="Text output keeps them all.")
        if names and warning not in self.report.warnings:
            self.report = replace(self.report, warnings=(*self.report.warnings, warning))

    def _blocked(self, message: str, remedy: str) -> BlockedError:
        return BlockedError([Finding(message, self._module.name, remedy=remedy)])
