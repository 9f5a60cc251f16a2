"""Running a tool, which may be missing, hang or crash."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from irupgrade.errors import ToolError

_MOST_LINES_QUOTED = 12
# Naming the frames of a crash takes a large compiler many seconds.
_QUICK_CRASHES = {"LLVM_DISABLE_SYMBOLIZATION": "1", "LLVM_DISABLE_CRASH_REPORT": "1"}


class Answer(NamedTuple):
    status: int
    output: bytes
    errors: str

    @property
    def is_crash(self) -> bool:
        """Launchers pass a signal on as 128 plus its number, or as 256 minus it."""
        return not 0 <= self.status <= 128

    @property
    def ending(self) -> str:
        if self.status < 0:
            return f" (signal {-self.status})"
        return f" (exit status {self.status})" if self.status else ""

    @property
    def complaint(self) -> str:
        return "\n  ".join(line[:400] for line in self.errors.splitlines()[:_MOST_LINES_QUOTED])


def run(command: Sequence[str], stdin: bytes, timeout: float) -> Answer:
    import signal
    import subprocess  # slow to import, and seldom needed

    pipe, environment = subprocess.PIPE, {**os.environ, **_QUICK_CRASHES}
    try:
        process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, start_new_session=True
        )
    except (OSError, ValueError) as error:
        raise ToolError(f"cannot run {command[0]}: {getattr(error, 'strerror', error)}") from None
    with process:
        try:
            _forbid_core_files(process.pid)
            output, errors = process.communicate(stdin, timeout)
        except BaseException as error:
            with suppress(OSError):  # the tool is often a script, and its child would outlive it
                os.killpg(process.pid, signal.SIGKILL) if hasattr(os, "killpg") else process.kill()
            if isinstance(error, subprocess.TimeoutExpired):
                raise ToolError(f"{command[0]} gave no answer in {timeout:g} s: see --timeout") from None
            raise
    return Answer(process.returncode, output, errors.decode("utf-8", "replace"))


def _forbid_core_files(process: int) -> None:
    """A probe crashes some builds as a matter of course."""
    if sys.platform == "linux":
        import resource

        with suppress(OSError):
            resource.prlimit(process, resource.RLIMIT_CORE, (0, 0))
