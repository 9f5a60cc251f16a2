"""Regenerate schemas/ from the installed toolchains: their TableGen files, and for LLVM 18 its wheel."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from irupgrade.authoring.extract import dialect_record
from irupgrade.authoring.store import schema_text
from irupgrade.revisions import RELEASES
from irupgrade.schema.history import Record
from irupgrade.schema.registry import built_in_dialects, dialect_names, quirks_of

from . import toolchains
from .measure.release import measure_release
from .measure.wheel import Wheel

SCHEMAS = Path(__file__).resolve().parent.parent / "schemas"
TABLEGEN_RELEASES = (14, 15, 16, 17, 19, 20, 21, 22)


def extract(dialect: str, release: int) -> Record | None:
    prefix = toolchains.ROOT / str(release)
    matches = [sorted((prefix / "include" / "mlir").glob(pattern)) for pattern in built_in_dialects()[dialect].tablegen]
    if not matches[0]:
        return None
    done = subprocess.run(
        [prefix / "bin" / "llvm-tblgen", "--dump-json", "-I", prefix / "include", "-I", matches[0][0].parent],
        input="".join(f'include "{path}"\n' for paths in matches for path in paths),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    record = dialect_record(json.loads(done.stdout), dialect)
    record["ops"] += quirks_of(dialect).ops_without_tablegen
    return record


def generate(dialects: list[str]) -> dict[str, str]:
    """The text of each dialect's schema file."""
    texts = {}
    with ThreadPoolExecutor(os.cpu_count()) as pool, closing(Wheel(toolchains.WHEEL_OF_18)) as wheel:
        for dialect, records in zip(dialects, pool.map(_extract_all, dialects), strict=True):
            if 17 in records and 19 in records:
                records[18] = measure_release(wheel, dialect, records[17], records[19])
            texts[dialect] = schema_text(dialect, records)
    return texts


def _extract_all(dialect: str) -> dict[int, Record]:
    return {release: record for release in TABLEGEN_RELEASES if (record := extract(dialect, release))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dialects", nargs="*", metavar="DIALECT", help="all, if none is given")
    dialects = parser.parse_args().dialects or dialect_names()
    if missing := [name for name in map(str, RELEASES) if not toolchains.is_installed(name)]:
        raise SystemExit(f"first run: python -m tools.toolchains {' '.join(missing)}")
    for dialect, text in generate(dialects).items():
        (SCHEMAS / f"{dialect}.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
