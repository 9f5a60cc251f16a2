"""A build of MLIR that is an `*-opt` executable."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from irupgrade import ir
from irupgrade.errors import ToolError
from irupgrade.ir.data import Data, pieces
from irupgrade.revisions import Revision, revision_of_producer
from irupgrade.text.chunks import split_chunks

Tool = str | os.PathLike[str]
"""A path, or a name on PATH."""

DEFAULT_TIMEOUT = 120.0
ELIDED_ABOVE = 1024

_GENERIC = "--mlir-print-op-generic"
_MOST_LINES_QUOTED = 12
_MOST_CRASHES = 20
_MODULE_START = re.compile(r'^(?="builtin\.module")', re.MULTILINE)


class Answer(NamedTuple):
    status: int
    output: bytes
    errors: str

    @property
    def complaint(self) -> str:
        return "\n  ".join(line[:400] for line in self.errors.splitlines()[:_MOST_LINES_QUOTED])


class Executable:
    def __init__(self, tool: Tool, timeout: float = DEFAULT_TIMEOUT) -> None:
        self.name, self._timeout = os.fsdecode(tool), timeout

    def revision(self) -> Revision:
        """As far as its version tells."""
        answer = self._run(["--version"])
        found = re.search(r"LLVM version (\S+)", answer.output.decode("utf-8", "replace"))
        revision = revision_of_producer(f"MLIR{found[1]}") if found else None
        if revision is None:
            raise self._failure("is not an MLIR tool: `--version` names no LLVM version", answer)
        empty = self._run([_GENERIC], b"module {}")
        if b'"builtin.module"' not in empty.output:
            raise self._failure("is not an MLIR tool like mlir-opt: it does not print an empty module", empty)
        return revision

    def print_each(self, modules: Sequence[str]) -> list[str]:
        """The generic print of those modules that it accepts. One that crashes it counts as rejected."""
        pending = dict(enumerate(modules))
        while pending:
            # A crash loses the output but not the errors, so an error after each module shows how far it came.
            chunks = [chunk for number, text in pending.items() for chunk in (text, f"@passed_{number}")]
            flags = [_GENERIC, "--mlir-print-local-scope", "--split-input-file"]
            answer = self._run(flags, "\n// -----\n".join(chunks).encode())
            if answer.status in (0, 1):
                return _MODULE_START.split(answer.output.decode("utf-8", "replace"))[1:]
            passed = set(map(int, re.findall(r"@passed_(\d+)", answer.errors)))
            del pending[min(pending.keys() - passed, default=max(pending))]
            if len(modules) - len(pending) > _MOST_CRASHES:
                raise self._failure("keeps crashing", answer)
        return []

    def read_back(self, contents: Sequence[Data]) -> Answer:
        """Its generic print of a file, without the weights."""
        from tempfile import TemporaryDirectory  # slow to import, and seldom needed

        try:
            with TemporaryDirectory(prefix="irupgrade-") as folder:
                with open(path := os.path.join(folder, "output"), "wb") as file:
                    file.writelines(piece for data in contents for piece in pieces(data))
                answer = self._run([path, _GENERIC, f"--mlir-elide-elementsattrs-if-larger={ELIDED_ABOVE}"])
        except OSError as error:
            raise ToolError(f"cannot write a temporary file for {self.name}: {error.strerror}") from None
        if answer.status not in (0, 1):
            raise self._failure("crashed on the output", answer)
        return answer._replace(errors=answer.errors.replace(path, "<output>"))

    def generic_print(self, source: ir.SourceText | bytes) -> bytes:
        """An input in generic syntax, with locations if it has any."""
        flags = [_GENERIC]
        if isinstance(source, bytes) or "loc(" in source.text:
            flags.append("--mlir-print-debuginfo")
        if not isinstance(source, bytes) and len(split_chunks(source)) > 1:
            flags.append("--split-input-file")
        answer = self._run(
            flags, source if isinstance(source, bytes) else source.text.encode("utf-8", "surrogateescape")
        )
        if answer.status or b'"builtin.module"' not in answer.output:
            raise self._failure(
                "cannot read the input" if answer.status else "printed no module in generic syntax", answer
            )
        return answer.output

    def _failure(self, what: str, answer: Answer) -> ToolError:
        status = f" (exit status {answer.status})" if answer.status else ""
        return ToolError(f"{self.name} {what}{status}" + (answer.complaint and f"\n  {answer.complaint}"))

    def _run(self, flags: list[str], stdin: bytes = b"") -> Answer:
        import signal
        import subprocess  # slow to import, and seldom needed

        pipe = subprocess.PIPE
        try:
            process = subprocess.Popen(
                [self.name, *flags], stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise ToolError(f"cannot run {self.name}: {error.strerror}") from None
        with process:
            try:
                output, errors = process.communicate(stdin, self._timeout)
            except BaseException as error:
                with suppress(OSError):  # the tool is often a script, and its child would outlive it
                    os.killpg(process.pid, signal.SIGKILL) if hasattr(os, "killpg") else process.kill()
                if isinstance(error, subprocess.TimeoutExpired):
                    raise ToolError(f"{self.name} gave no answer in {self._timeout:g} s: see --timeout") from None
                raise
        return Answer(process.returncode, output, errors.decode("utf-8", "replace"))
