"""Rewrite corpus_fixtures/round_trip/ with the real releases, and record how each frozen file was made."""

from __future__ import annotations

import hashlib
import json
import re
import subprocess
from pathlib import Path

from irupgrade.bytecode import read_header
from irupgrade.bytecode.primitives import NEWEST_FORMAT
from irupgrade.revisions import LATEST
from irupgrade.revisions.features import FIRST_WITH_BYTECODE

from . import toolchains

FIXTURES = Path(__file__).resolve().parent.parent / "corpus_fixtures"
MANIFEST = FIXTURES / "manifest.json"
_OLDER_FORMATS_WRITTEN_BY = 17  # later releases have native properties, which the older formats cannot hold


def source_for(release: int) -> str:
    lines = (FIXTURES / "round_trip" / "source.mlir").read_text(encoding="utf-8").splitlines(keepends=True)
    return "".join(
        line for line in lines if not (since := re.search(r"// since (\d+)$", line)) or release >= int(since[1])
    )


def write_round_trip_file(name: str, release: int, *flags: str) -> tuple[str, str]:
    """Returns the file's path in the manifest, and how it was made."""
    flags = ("--allow-unregistered-dialect", "--emit-bytecode", *flags)
    command = [str(toolchains.opt(str(release))), *flags]
    done = subprocess.run(command, input=source_for(release).encode(), stdout=subprocess.PIPE, check=True)
    (FIXTURES / "round_trip" / name).write_bytes(done.stdout)
    return f"round_trip/{name}", f"LLVM {release}: mlir-opt {' '.join(flags)}, on source.mlir"


def update_manifest(made_by: dict[str, str]) -> None:
    """Files that need other producers keep the account that the manifest has of them."""
    listed = json.loads(MANIFEST.read_text(encoding="utf-8"))["files"]
    files = []
    for path, how in sorted(({each["path"]: each["made_by"] for each in listed} | made_by).items()):
        data = (FIXTURES / path).read_bytes()
        producer = read_header(data, path).producer
        files.append({"path": path, "producer": producer, "made_by": how, "sha256": hashlib.sha256(data).hexdigest()})
    MANIFEST.write_text(json.dumps({"format": 1, "files": files}, indent=1) + "\n", encoding="utf-8")


def main() -> None:
    for release in range(FIRST_WITH_BYTECODE, LATEST + 1):
        toolchains.install(str(release))
    made = [write_round_trip_file(f"{each}.mlirbc", each) for each in range(FIRST_WITH_BYTECODE, LATEST + 1)]
    for format in range(NEWEST_FORMAT):
        name = f"{_OLDER_FORMATS_WRITTEN_BY}.format{format}.mlirbc"
        made.append(write_round_trip_file(name, _OLDER_FORMATS_WRITTEN_BY, f"--emit-bytecode-version={format}"))
    update_manifest(dict(made))
