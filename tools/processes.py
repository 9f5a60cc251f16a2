"""Running the programs that install a toolchain."""

from __future__ import annotations

import shutil
import subprocess
from pathlib import Path


class InstallError(Exception):
    pass


def run(*command: str | Path, cwd: str | Path | None = None) -> str:
    if shutil.which(command[0]) is None:
        raise InstallError(f"{command[0]} is needed, and is not on PATH")
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    if done.returncode:
        raise InstallError(f"{' '.join(map(str, command))} failed:\n{done.stderr or done.stdout}")
    return done.stdout


def link(link: Path, target: Path) -> None:
    link.unlink(missing_ok=True)
    link.symlink_to(target)
