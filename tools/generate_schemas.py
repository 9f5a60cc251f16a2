"""Regenerate schemas/DIALECT.json from the TableGen files of the releases."""

from __future__ import annotations

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from irupgrade.authoring.extract import dialect_record
from irupgrade.authoring.store import schema_text
from irupgrade.authoring.tablegen import merged_record
from irupgrade.revisions import RELEASES
from irupgrade.schema.history import Record
from irupgrade.schema.registry import built_in_dialects, dialect_names, quirks_of

from . import toolchains

SCHEMAS = Path(__file__).resolve().parent.parent / "schemas"


def extract(dialect: str, release: int) -> Record | None:
    prefix = toolchains.ROOT / str(release)
    declaration = built_in_dialects()[dialect]
    matches = [sorted((prefix / "include" / "mlir").glob(pattern)) for pattern in declaration.tablegen]
    if not matches[0] or not declaration.since <= release <= (declaration.until or release):
        return None
    files = [path for paths in matches for path in paths]
    records = [dialect_record(each, dialect) for each in _dumps(prefix, files, files[0].parent)]
    record = merged_record(records) if len(records) > 1 else records[0]
    declared = {op["name"] for op in record["ops"]}
    record["ops"] += [op for op in quirks_of(dialect).ops_without_tablegen if op["name"] not in declared]
    return record


def _dumps(prefix: Path, files: list[Path], folder: Path) -> list[Record]:
    """One for all the files, or several where they define the same names and so cannot be read together."""
    done = subprocess.run(
        [prefix / "bin" / "llvm-tblgen", "--dump-json", "-I", prefix / "include", "-I", folder],
        input="".join(f'include "{path}"\n' for path in files),
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL if len(files) > 1 else None,
        text=True,
        check=len(files) == 1,
    )
    if done.returncode == 0:
        return [json.loads(done.stdout)]
    half = len(files) // 2
    return _dumps(prefix, files[:half], folder) + _dumps(prefix, files[half:], folder)


def generate(dialect: str) -> str:
    """The text of its schema file."""
    return schema_text(dialect, {release: record for release in RELEASES if (record := extract(dialect, release))})


def main(*dialects: str) -> None:
    for release in RELEASES:
        toolchains.install(str(release))
    names = dialects or dialect_names()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, text in zip(names, pool.map(generate, names), strict=True):
            (SCHEMAS / f"{name}.json").write_text(text, encoding="utf-8")
