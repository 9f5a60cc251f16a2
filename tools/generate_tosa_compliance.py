"""Regenerate migrations/tosa/compliance.json from the headers of the releases."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from irupgrade.revisions import LATEST
from tools import toolchains

OUTPUT = Path(__file__).resolve().parent.parent / "migrations" / "tosa" / "compliance.json"
FORMAT_VERSION = 1
FIRST_WITH_VERSIONS = 22  # earlier headers do not say which version of the specification a row is from

_BUILTIN_NAMES = {
    "bool": "i1",
    "fp16": "f16",
    "fp32": "f32",
    "fp8e4m3": "f8E4M3FN",
    "fp8e5m2": "f8E5M2",
    "fp8ue8m0": "f8E8M0FNU",
    "fp6e2m3": "f6E2M3FN",
    "fp6e3m2": "f6E3M2FN",
    "fp4e2m1": "f4E2M1FN",
}


def _initializer(text: str, name: str) -> Any:
    """A C++ initializer list of words and strings, as nested lists."""
    body = text[text.index(f"{name} = {{") :].partition("=")[2].partition(";")[0]
    quoted = re.sub(r'"?(?:\w+::)?([\w.]+)"?', r'"\1"', body).replace("{", "[").replace("}", "]")
    return json.loads(re.sub(r",\s*\]", "]", quoted))


def _rows(text: str) -> dict[str, dict[str, dict[str, Any]]]:
    """By op and element types: the version, the profiles of which one is needed, and the extensions that all are."""
    ops: dict[str, dict[str, dict[str, Any]]] = {}
    for key, name in (("profiles", "profileComplianceMap"), ("extensions", "extensionComplianceMap")):
        for op, groups in _initializer(text, name):
            for modes, rows, *_ in groups:
                for types, version in rows:
                    names = ",".join(_BUILTIN_NAMES.get(each[:-1], each[:-1]) for each in types)
                    row = ops.setdefault(op, {}).setdefault(names, {})
                    version = version.removeprefix("V_").replace("_", ".").lower()
                    if version <= row.get("version", version) or key not in row:
                        row |= {"version": version, key: modes}
    return ops


def _untyped_ops(headers: Path, typed: set[str]) -> dict[str, list[str]]:
    """The extensions of the ops that take any type."""
    declared = (headers / "TosaOps.h.inc").read_text(encoding="utf-8")
    names = dict(
        re.findall(r'^class (\w+Op) : public ::mlir::Op<.*?StringLiteral\("(tosa\.\w+)"\)', declared, re.S | re.M)
    )
    text = (headers / "TosaOpAvailabilityImpl.inc").read_text(encoding="utf-8")
    bodies = dict(re.findall(r"(\w+)::getExtensions\(\) \{(.*?)return", text, re.S))
    found = {name: re.findall(r"Extension::(\w+)", bodies[op]) for op, name in names.items() if name not in typed}
    return dict(sorted(found.items()))


def _level_8k(headers: Path) -> dict[str, int]:
    text = (headers / "TargetEnv.h").read_text(encoding="utf-8")
    limits = map(int, _initializer(text, "TOSA_LEVEL_EIGHTK"))
    return dict(zip(re.findall(r"int32_t (MAX_\w+) = 0;", text), limits, strict=True))


def _profiles_of_extensions(headers: Path) -> dict[str, list[str]]:
    """The profiles that each extension can be added to."""
    text = (headers / "TosaProfileCompliance.h").read_text(encoding="utf-8")
    profiles_of = {}
    for cases, profiles in re.findall(r"((?:\s*case Extension::\w+:)+)\s*return \{(.+?)\};", text):
        for name in re.findall(r"Extension::(\w+)", cases):
            profiles_of[name] = re.findall(r"Profile::(\w+)", profiles)
    return profiles_of


def _extensions(profiles_of: dict[str, list[str]], ops: dict[str, dict[str, dict[str, Any]]]) -> dict[str, Any]:
    """An extension is as old as its oldest row. Those without rows are about attributes or control flow."""
    rows = [row for op in ops.values() for row in op.values()]
    oldest = min(row["version"] for row in rows)
    named_by_rows = sorted({name for row in rows for name in row.get("extensions", ())})
    extensions = {}
    for name in dict.fromkeys([*profiles_of, *named_by_rows]):
        versions = [row["version"] for row in rows if name in row.get("extensions", ())]
        extensions[name] = {"version": min(versions, default=oldest), "profiles": profiles_of.get(name, [])}
    return extensions


def compliance(releases: Iterable[int]) -> dict[str, dict[str, Any]]:
    """The draft grows from release to release, so a row that the first release lacks says `since` when it is there."""
    ops: dict[str, dict[str, dict[str, Any]]] = {}
    untyped_ops: dict[str, list[str]] = {}
    profiles_of: dict[str, list[str]] = {}
    level_8k: dict[str, int] = {}
    for release in releases:
        headers = toolchains.ROOT / str(release) / "include" / "mlir" / "Dialect" / "Tosa" / "IR"
        since = {"since": release} if release > FIRST_WITH_VERSIONS else {}
        typed_ops = _rows((headers / "TosaComplianceData.h.inc").read_text(encoding="utf-8"))
        for op, rows in typed_ops.items():
            for types, row in rows.items():
                ops.setdefault(op, {}).setdefault(types, row | since)
        untyped_ops = _untyped_ops(headers, set(typed_ops)) | untyped_ops
        profiles_of |= _profiles_of_extensions(headers)
        level_8k |= _level_8k(headers)
    return {
        "level_8k": level_8k,
        "extensions": _extensions(profiles_of, ops),
        "untyped_ops": dict(sorted(untyped_ops.items())),
        "ops": ops,
    }


def main() -> None:
    releases = range(FIRST_WITH_VERSIONS, LATEST + 1)
    for release in releases:
        toolchains.install(str(release))
    parts = [f'"format":{FORMAT_VERSION}']
    for name, section in compliance(releases).items():
        lines = (f'"{key}":{json.dumps(value, separators=(",", ":"))}' for key, value in section.items())
        parts.append(f'"{name}":{{\n' + ",\n".join(lines) + "\n}")
    OUTPUT.write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")
