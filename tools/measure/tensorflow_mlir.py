"""Runs under a TensorFlow wheel's own Python, and answers one JSON question. It imports nothing of this project."""

from __future__ import annotations

import json
import sys
import sysconfig
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any


class Rejected(Exception):
    """Stands for each of TensorFlow's status codes."""


# The package would need its many dependencies, and its extension module needs none.
sys.path.append(str(Path(sysconfig.get_path("platlib"), "tensorflow", "python")))
mlir: Any = import_module("_pywrap_mlir")
import_module("_pywrap_py_exception_registry").PyExceptionRegistry_Init(dict.fromkeys(range(1, 17), Rejected))


def bytecode(text: str) -> str | None:
    """In hex. None if TensorFlow rejects the text."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "module.mlirbc")
        try:
            mlir.ExperimentalWriteBytecode(bytes(path), text.encode())
        except Rejected:
            return None
        return path.read_bytes().hex()


if __name__ == "__main__":
    json.dump([bytecode(text) for text in json.load(sys.stdin)], sys.stdout)
