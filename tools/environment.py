"""The checkout's own virtual environment. It is made with nothing but the standard library."""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
_VENV = CHECKOUT / ".venv"
PYTHON = _VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(*extras: str) -> None:
    """Install the checkout into .venv with these extras, unless that was done since pyproject.toml last changed."""
    if sys.version_info < (3, 10):  # noqa: UP036 - this runs before anything has checked the version
        raise SystemExit("irupgrade needs Python 3.10 or newer")
    requirement = f".[{','.join(extras)}]" if extras else "."
    digest = hashlib.sha256(f"{CHECKOUT} {requirement}".encode() + (CHECKOUT / "pyproject.toml").read_bytes())
    marker = _VENV / f".installed-{digest.hexdigest()[:16]}"
    if marker.exists():
        return
    print(f"Installing {requirement} into {_VENV}", file=sys.stderr, flush=True)
    if not PYTHON.exists():
        venv.create(_VENV, with_pip=True)
    done = subprocess.run(
        [PYTHON, "-m", "pip", "install", "-e", requirement], cwd=CHECKOUT, capture_output=True, text=True
    )
    if done.returncode:
        raise SystemExit(f"pip failed:\n{done.stdout}{done.stderr}")
    marker.touch()


def run_module(*arguments: str) -> int:
    return subprocess.run([str(PYTHON), "-m", *arguments], cwd=CHECKOUT, check=False).returncode
