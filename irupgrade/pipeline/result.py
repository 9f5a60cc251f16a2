"""What an upgrade gives back: the IR in any form, and a report of what was done to it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from irupgrade import bytecode, ir
from irupgrade.chain import all_steps
from irupgrade.chain.versions import needs_version_stamp
from irupgrade.consumers import Executable
from irupgrade.errors import BlockedError, Error, Finding, OutputError, UsageError
from irupgrade.ir.data import Data, pieces
from irupgrade.revisions import STAMP_COMMENT, STAMP_PREFIX, Revision, stamp_of
from irupgrade.revisions.features import FIRST_WITH_BYTECODE
from irupgrade.schema import schemas_in_use
from irupgrade.text import SyntaxKind
from irupgrade.text.files.blanks import line_end_of
from irupgrade.text.files.chunks import stale_checks
from irupgrade.text.files.printer import Printer
from irupgrade.text.nodes.printer import Unprintable
from irupgrade.text.nodes.source_map import SourceMap

from .atomic_write import write_file
from .read import Document, Input, SourceModule, deep_recursion

OutputKind = Literal["bytecode", "generic", "custom"]

_ALIGNMENT_OF_BYTES = 16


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


class FileUpgrade(NamedTuple):
    """What became of one file among many. It has either a `report` or an `error`."""

    file: str
    output: str
    changed: bool
    report: Report | None
    error: Error | None


class Result:
    """Made by `upgrade`."""

    def __init__(
        self,
        name: str,
        document: Document,
        target: Revision,
        report: Report,
        *,
        needs_stamp: bool,
        verifier: Executable | None,
    ) -> None:
        self.report, self._verifier, self._schemas = report, verifier, schemas_in_use()
        self._name, self._document, self._target, self._needs_stamp = name, document, target, needs_stamp
        layouts = [each.source_map if isinstance(each, SourceModule) else SourceMap(each.text) for each in document]
        self._input_text = "".join([each.text for each in layouts if each])
        is_custom = target.is_release and any(each and each.has_custom_syntax for each in layouts)
        self._syntax: SyntaxKind = "custom" if is_custom else "generic"

    def to_bytes(self) -> bytes:
        """The IR as bytecode."""
        return b"".join(map(bytes, self._bytecode()))

    def to_text(self, syntax: SyntaxKind | None = None) -> str:
        """The IR as text: by default in custom syntax if the input was, and otherwise in generic syntax."""
        if syntax not in (None, "custom", "generic"):
            raise UsageError(f"unknown form {syntax!r}: give `bytecode`, `generic` or `custom`")
        if syntax == "custom" and not self._target.is_release:
            raise UsageError(f"the custom syntax of {self._target} is not known: only that of releases is")
        with deep_recursion(self._name), self._schemas.in_use():
            return self._stamped("".join([self._print(part, syntax or self._syntax) for part in self._document]))

    def _stamped(self, printed: str) -> str:
        if printed == self._input_text:
            return printed
        stamp = f"// {self._stamp()}"
        if STAMP_PREFIX in printed and STAMP_COMMENT.search(printed):
            return STAMP_COMMENT.sub(stamp, printed)
        is_needed = needs_version_stamp(self._target, self.report.changes)
        is_needed = is_needed or (self._needs_stamp and self._is_misreadable(printed))
        return stamp + line_end_of(printed) + printed if is_needed else printed

    def _is_misreadable(self, printed: str) -> bool:
        from .look_alikes import is_misreadable

        return not self._input_text or any(
            is_misreadable(printed, each.module, each.origin.revision, self._target, self.report.changes)
            for each in self._document
            if isinstance(each, SourceModule)
        )

    def write(self, path: str | os.PathLike[str], emit: OutputKind | None = None) -> None:
        """Write a file, whole or not at all. The form is `emit`, else that of the suffix, else that of the input."""
        path = os.fsdecode(path)
        forms: dict[str, OutputKind] = {".mlirbc": "bytecode", ".mlir": self._syntax}
        write_file(path, self._encode(emit or forms.get(os.path.splitext(path)[1].lower())))

    def _put(self, source: Input, path: str, emit: OutputKind | None) -> bool:
        """Write in the input's own form, and tell whether that is a change. Without one, the input is not touched."""
        contents = self._encode(emit or ("bytecode" if source.is_bytecode else self._input_form))
        is_changed = not _holds(source.data, contents)
        if is_changed or path != source.name:
            try:
                os.makedirs(os.path.dirname(path) or os.curdir, exist_ok=True)
            except OSError as error:
                raise OutputError(f"cannot write {path}: {error.strerror}") from None
            write_file(path, contents)
        return is_changed

    def _encode(self, form: OutputKind | None) -> list[Data]:
        form = form or self._input_form
        return self._bytecode() if form == "bytecode" else [self.to_text(form).encode("utf-8", "surrogateescape")]

    @property
    def _input_form(self) -> OutputKind:
        return self._syntax if self._input_text else "bytecode"

    def _print(self, part: SourceModule | ir.SourceText, syntax: SyntaxKind) -> str:
        if isinstance(part, ir.SourceText):
            return part.text
        printer = Printer(part.module, self._target, syntax, part.source_map or SourceMap())
        try:
            printed = printer.file()
        except Unprintable as error:
            message = f"it holds data in the {error.dialect} dialect's own binary encoding, which has no known text"
            raise self._blocked(message, "Write bytecode, which carries that data unchanged.") from None
        self._verify(part.module, [printed.encode("utf-8", "surrogateescape")] if self._verifier else [])
        if part.source_map and part.module.source and syntax == self._syntax:
            changed = {part.source_map.states[op].name for op in part.source_map.ops.keys() - printer.kept}
            self._warn(stale_checks(part.module.source, changed, self._input_text))
        return printed

    def _bytecode(self) -> list[Data]:
        target, (part, *others) = self._target, self._document
        if target.newest < FIRST_WITH_BYTECODE:
            raise self._blocked(f"{target} cannot read bytecode", "Write text.")
        if others or isinstance(part, ir.SourceText):
            raise self._blocked("it is a test or a dump in chunks, and bytecode holds one module", "Write text.")
        lacks_properties = target.newest == FIRST_WITH_BYTECODE
        if lacks_properties and not part.module.source and any(op.properties for op in part.module.root.walk()):
            message = f"it holds properties of ops without a schema, and {target} has no properties"
            raise self._blocked(message, "Upgrade to a later release.")
        warnings = list(_foreign_properties(part.module))
        with deep_recursion(self._name), self._schemas.in_use():
            contents = bytecode.write_module(part.module, target, self._stamp(), warnings)
            self._verify(part.module, contents)
        self._warn(warnings)
        return contents

    def _stamp(self) -> str:
        """Of a build between releases it records the steps that the IR itself cannot show."""
        target = self._target
        unseen = {step.id for step in all_steps() if step.look_alike} if target.taken or target.missing else set()
        return stamp_of(replace(target, taken=target.taken & unseen, missing=target.missing & unseen))

    def _verify(self, module: ir.Module, contents: list[Data]) -> None:
        if self._verifier:
            from irupgrade.consumers.verify import verify

            verify(self._verifier, module, contents, self._target)

    def _for_bindings(self) -> str | bytes:
        """Bytecode, unless that would lose something. Bindings parse from a buffer that is aligned only so far."""
        for module in (each.module for each in self._document if isinstance(each, SourceModule)):
            module.resources = [
                replace(each, value=ir.Blob(min(each.value.alignment, _ALIGNMENT_OF_BYTES), each.value.data))
                if isinstance(each.value, ir.Blob)
                else each
                for each in module.resources
            ]
        warnings = self.report.warnings
        try:
            data = self.to_bytes()
        except BlockedError:
            return self.to_text("generic")
        with suppress(BlockedError):
            return data if self.report.warnings == warnings else self.to_text("generic")
        return data

    def _warn(self, warnings: Iterable[Finding]) -> None:
        """Some things show only when the IR is written in one form."""
        self.report = replace(self.report, warnings=tuple(dict.fromkeys([*self.report.warnings, *warnings])))

    def _blocked(self, message: str, remedy: str) -> BlockedError:
        return BlockedError([Finding(message, self._name, remedy=remedy)])


def _holds(data: Data, contents: list[Data]) -> bool:
    if len(data) != sum(map(len, contents)):
        return False
    offset = 0
    for piece in (piece for each in contents for piece in pieces(each)):
        if data[offset : offset + len(piece)] != piece:
            return False
        offset += len(piece)
    return True


def _foreign_properties(module: ir.Module) -> Iterator[Finding]:
    if names := {op.dialect for op in module.root.walk() if op.properties} if module.source else ():
        message = (
            f"the properties of ops in {', '.join(sorted(names))} are written as attributes, since their binary layout"
            " is not known. A consumer reads them back unless they are native properties"
        )
        yield Finding(message, module.name, remedy="Text output keeps them all.")
