"""A wheel that answers questions. It runs in a process of its own, because ill-formed ops can crash it."""

from __future__ import annotations

import json
import signal
import subprocess
from pathlib import Path
from typing import Any

from .. import toolchains


class Wheel:
    def __init__(self, name: str) -> None:
        self.name = name
        self._process: subprocess.Popen[str] | None = None

    def ask(self, question: str, *arguments: object) -> Any:
        """The result of the function `question` in bindings.py, or None if the wheel crashed on it."""
        if self._process is None:
            python = toolchains.ROOT / self.name / "bin" / "python"
            command = [str(python), "-I", str(Path(__file__).with_name("bindings.py"))]
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True)
        process = self._process
        assert process.stdin
        assert process.stdout
        print(json.dumps([question, *arguments]), file=process.stdin, flush=True)
        if answer := process.stdout.readline():
            return json.loads(answer)
        errors = self.close()
        if -process.returncode not in (signal.SIGSEGV, signal.SIGABRT, signal.SIGILL, signal.SIGTRAP, signal.SIGFPE):
            raise SystemExit(f"{self.name} failed on {question}{arguments}:\n{errors}")
        return None

    def close(self) -> str:
        process, self._process = self._process, None
        return process.communicate()[1] if process else ""
