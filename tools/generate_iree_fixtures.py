"""Rewrite corpus_fixtures/iree/ with IREE wheels, which are built between LLVM releases."""

from __future__ import annotations

import hashlib
import json
import subprocess

from irupgrade.bytecode import read_header

from . import toolchains
from .generate_fixtures import FIXTURES

FOLDER = FIXTURES / "iree"

# Each source, with the wheels that write it.
WRITERS = {
    "control": ("20230524.529", "20230815.614", "20240410.859", "20240828.999", "3.3.0", "3.5.0", "3.9.0"),
    "custom_op": ("20230815.614",),
    "mixed": ("20240621.931", "3.2.0"),
    "tosa_0_80": ("20230815.614", "3.2.0"),
    "tosa_1_0": ("3.3.0",),
}
# Beside each bytecode file goes the wheel's own account of it.
_FLAGS_OF_SUFFIX = {".mlirbc": ["--emit-bytecode"], ".generic": ["--mlir-print-op-generic"]}


def write_files(source: str, version: str) -> list[dict[str, str]]:
    """Returns their entries in the manifest."""
    toolchains.install(wheel := f"iree-{version}")
    text, entries, producer = (FOLDER / f"{source}.mlir").read_bytes(), [], ""
    for suffix, flags in _FLAGS_OF_SUFFIX.items():
        data = subprocess.run([toolchains.opt(wheel), *flags], input=text, stdout=subprocess.PIPE, check=True).stdout
        path = f"{source}.{wheel}{suffix}"
        (FOLDER / path).write_bytes(data)
        producer = producer or read_header(data, path).producer
        made_by = f"IREE {version}: iree-opt {' '.join(flags)}, on {source}.mlir"
        digest = hashlib.sha256(data).hexdigest()
        entries.append({"path": path, "producer": producer, "made_by": made_by, "sha256": digest})
    return entries


def main() -> None:
    files = [entry for source, wheels in WRITERS.items() for each in wheels for entry in write_files(source, each)]
    (FOLDER / "manifest.json").write_text(json.dumps({"format": 1, "files": files}, indent=1) + "\n", encoding="utf-8")
