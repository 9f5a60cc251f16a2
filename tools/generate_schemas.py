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
from irupgrade.schema.load import Record

from . import toolchains
from .measure.release import measure_release
from .measure.wheel import Wheel

SCHEMAS = Path(__file__).resolve().parent.parent / "schemas"
TABLEGEN_RELEASES = (14, 15, 16, 17, 19, 20, 21, 22)

# Patterns under include/mlir. The first says whether a release has the dialect at all.
SOURCES = {
    "builtin": ["IR/BuiltinOps.td"],
    "std": ["Dialect/StandardOps/IR/Ops.td"],
    "func": ["Dialect/Func/IR/FuncOps.td"],
    "arith": ["Dialect/Arith*/IR/Arith*Ops.td"],
    "math": ["Dialect/Math/IR/MathOps.td"],
    "complex": ["Dialect/Complex/IR/ComplexOps.td", "Dialect/Complex/IR/ComplexAttributes.td"],
    "index": ["Dialect/Index/IR/IndexOps.td"],
    "cf": ["Dialect/ControlFlow/IR/ControlFlowOps.td"],
    "scf": ["Dialect/SCF/**/SCFOps.td"],
    "affine": ["Dialect/Affine/IR/AffineOps.td"],
    "tensor": ["Dialect/Tensor/IR/TensorOps.td"],
    "memref": ["Dialect/MemRef/IR/MemRefOps.td"],
    "bufferization": ["Dialect/Bufferization/IR/BufferizationOps.td"],
    "linalg": [f"Dialect/Linalg/IR/Linalg{part}Ops.td" for part in ("", "Structured", "Relayout")],
    "vector": ["Dialect/Vector/IR/VectorOps.td"],
    "tosa": ["Dialect/Tosa/IR/TosaOps.td"],
    "quant": ["Dialect/Quant/**/QuantOps.td"],
    "ml_program": ["Dialect/MLProgram/IR/MLProgramOps.td"],
    "shape": ["Dialect/Shape/IR/ShapeOps.td"],
    "ub": ["Dialect/UB/IR/UBOps.td"],
    "llvm": [f"Dialect/LLVMIR/LLVM{part}.td" for part in ("Ops", "IntrinsicOps", "AttrDefs", "Types")],
}

# Ops that upstream defines in C++ alone.
OPS_WITHOUT_TABLEGEN = {
    "affine": [
        {"name": name, "operands": [{"name": "operands", "count": "variadic"}], "parsed_in_cpp": True}
        for name in ("affine.dma_start", "affine.dma_wait")
    ],
}


def extract(dialect: str, release: int) -> Record | None:
    prefix = toolchains.ROOT / str(release)
    matches = [sorted((prefix / "include" / "mlir").glob(pattern)) for pattern in SOURCES[dialect]]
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
    record["ops"] += OPS_WITHOUT_TABLEGEN.get(dialect, [])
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
    dialects = parser.parse_args().dialects or list(SOURCES)
    if missing := [name for name in map(str, RELEASES) if not toolchains.is_installed(name)]:
        raise SystemExit(f"first run: python -m tools.toolchains {' '.join(missing)}")
    for dialect, text in generate(dialects).items():
        (SCHEMAS / f"{dialect}.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
