"""What `upgrade` gives back."""

from __future__ import annotations

import os

from irupgrade.text import SyntaxKind

from .output import Output, OutputKind
from .report import Report


class Result:
    """Made by `upgrade`: the IR in any form, and a report of what was done to it."""

    def __init__(self, output: Output) -> None:
        self._output = output

    @property
    def report(self) -> Report:
        return self._output.report

    def to_bytes(self) -> bytes:
        """The IR as bytecode."""
        return b"".join(map(bytes, self._output.bytecode()))

    def to_text(self, syntax: SyntaxKind | None = None) -> str:
        """The IR as text: by default in custom syntax if the input was, and otherwise in generic syntax."""
        return self._output.text(syntax)

    def write(self, path: str | os.PathLike[str], emit: OutputKind | None = None) -> None:
        """Write a file, whole or not at all. The form is `emit`, else that of the suffix, else that of the input."""
        self._output.write(os.fsdecode(path), emit)
