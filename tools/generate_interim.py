"""Regenerate schemas/interim.v1.json from IREE wheels that were built between LLVM releases."""

from __future__ import annotations

import json
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import chain

from irupgrade.bytecode import read_header
from irupgrade.revisions import revision_of_producer
from irupgrade.schema.history import Record
from irupgrade.schema.interim import FILE_NAME
from irupgrade.schema.load import load_schema
from irupgrade.schema.registry import dialect_names

from . import toolchains
from .generate_schemas import SCHEMAS
from .measure.interim import interim_ops
from .measure.wheel import Wheel

# Oldest first. Earlier wheels write no properties.
WHEELS = (
    *("20230815.614", "20231004.665", "20231113.707", "20240226.813", "20240410.859", "20240621.931", "20240828.999"),
    *("20241104.1068", "3.1.0", "3.2.0", "3.3.0", "3.4.0", "3.5.0", "3.6.0", "3.7.0", "3.8.0", "3.9.0", "3.10.0"),
    *("3.11.0", "3.12.0", "3.13.0", "3.14.0"),
)

# No wheel was built in February 2025, when TOSA kept zero points in these forms in place of `quantization_info`.
_ZERO_POINT_ATTRIBUTES = {
    "avg_pool2d": ["input_zp", "output_zp"],
    "fully_connected": ["input_zp", "weight_zp"],
    "matmul": ["a_zp", "b_zp"],
    "negate": ["input1_zp", "output_zp"],
    "pad": ["input_zp"],
}
_OPTIONAL_ZERO_POINT_OPERANDS = ("conv2d", "conv3d", "depthwise_conv2d", "transpose_conv2d")


def _early_tosa_1_0() -> Iterator[Record]:
    def form(op: str, pull_request: int, added: list[str]) -> Record:
        shape = load_schema("tosa").ops.of(f"tosa.{op}")[20]
        kept = sorted(shape.field_names - {"quantization_info"})
        new = [{"name": name, "constraint": "IntegerAttr", "optional": True} for name in added]
        return {"name": shape.name, "before": 21, "seen_in": [f"llvm-project#{pull_request}"], "attributes": kept + new}

    yield from (form(op, 125479, names) for op, names in _ZERO_POINT_ATTRIBUTES.items())
    yield from ({**form(op, 122939, []), "segments": {"operand": 5}} for op in _OPTIONAL_ZERO_POINT_OPERANDS)


def measure(name: str) -> list[Record]:
    """The ops of one wheel whose properties are not those of either neighbouring release."""
    with closing(Wheel(name)) as wheel:
        producer = read_header(bytes.fromhex(wheel.ask("empty_bytecode")), name).producer
        revision = revision_of_producer(producer)
        if revision is None or revision.oldest == revision.newest:
            raise SystemExit(f"{name} is not a build between releases: it is {producer}")
        found = (op for dialect in dialect_names() for op in interim_ops(wheel, load_schema(dialect), revision.newest))
        return [{"name": op["name"], "before": revision.newest, "seen_in": [name], **op} for op in found]


def generate() -> str:
    shared: dict[str, Record] = {}
    with ProcessPoolExecutor() as pool:
        measured = list(pool.map(measure, [f"iree-{version}" for version in WHEELS]))
    for record in chain(_early_tosa_1_0(), *measured):
        first = shared.setdefault(json.dumps({**record, "seen_in": None}), record)
        if first is not record:
            first["seen_in"] += record["seen_in"]
    ordered = sorted(shared.values(), key=lambda record: (record["name"], record["before"]))
    lines = ",\n".join(json.dumps(record, separators=(",", ":")) for record in ordered)
    return f'{{\n"format":1,\n"ops":[\n{lines}\n]\n}}\n'


def main() -> None:
    for version in WHEELS:
        toolchains.install(f"iree-{version}")
    (SCHEMAS / FILE_NAME).write_text(generate(), encoding="utf-8")
