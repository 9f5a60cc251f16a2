"""Regenerate schemas/layouts/DIALECT.json from the history of the front ends' TableGen files.

    python -m tools.generate_layouts stablehlo=PATH torch-mlir=PATH iree=PATH

Each path is a clone of that project. A project that is left out keeps its files.
"""

from __future__ import annotations

import io
import json
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from irupgrade.authoring.extract import dialect_record
from irupgrade.revisions import LATEST
from irupgrade.revisions.features import BRANCHED, FIRST_WITH_PROPERTIES_BY_DEFAULT
from irupgrade.schema.history import Record

from . import toolchains
from .generate_schemas import SCHEMAS

_SAMPLES_PER_RELEASE = 3
_HALF_A_YEAR = timedelta(days=182)


class Project(NamedTuple):
    dialects: tuple[str, ...]
    files: tuple[str, ...]  # for each dialect, the name of the file with its ops, wherever the project keeps it
    include_roots: tuple[str, ...]


PROJECTS = {
    "stablehlo": Project(("stablehlo", "chlo"), ("StablehloOps.td", "ChloOps.td"), ("",)),
    "torch-mlir": Project(
        ("torch", "tm_tensor"),
        ("TorchOps.td", "TMTensorOps.td"),
        ("include", "externals/llvm-external-projects/torch-mlir-dialects/include"),
    ),
    "iree": Project(
        ("util", "hal", "flow", "iree_linalg_ext"),
        ("UtilOps.td", "HALOps.td", "FlowOps.td", "LinalgExtOps.td"),
        ("compiler/src", "llvm-external-projects/iree-dialects/include"),
    ),
}


def sample_days() -> dict[date, list[int]]:
    """Days, each with the LLVM versions that builds of that day give as their producer."""
    days: dict[date, list[int]] = {}
    for release in range(FIRST_WITH_PROPERTIES_BY_DEFAULT, LATEST + 2):
        first = date.fromisoformat(BRANCHED[release - 1])
        last = date.fromisoformat(BRANCHED[release]) if release in BRANCHED else first + _HALF_A_YEAR
        for part in range(_SAMPLES_PER_RELEASE + 1):
            days.setdefault(first + (last - first) * part / _SAMPLES_PER_RELEASE, []).append(release)
    return days


def _git(clone: str, *arguments: str) -> bytes:
    return subprocess.run(["git", "-C", clone, *arguments], capture_output=True, check=True).stdout


def _check_out(clone: str, day: date, folder: str) -> None:
    """The project's TableGen files as they were at the end of that day."""
    commit = _git(clone, "rev-list", "-1", "--first-parent", f"--before={day}T23:59:59Z", "HEAD").decode().strip()
    paths = _git(clone, "ls-tree", "-r", "--name-only", commit).decode().splitlines()
    archived = _git(clone, "archive", commit, *(each for each in paths if each.endswith(".td")))
    with tarfile.open(fileobj=io.BytesIO(archived)) as archive:
        archive.extractall(folder, filter="data")


def _dump(file: Path, roots: list[str], release: int) -> Record | None:
    """The project was built with an LLVM between two releases, so the headers of either may suit it."""
    for headers in (min(release, LATEST), release - 1):
        prefix = toolchains.ROOT / str(headers)
        command = [f"{prefix}/bin/llvm-tblgen", "--dump-json", f"-I{prefix}/include", *roots, str(file)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode == 0:
            records: Record = json.loads(done.stdout)
            return records
    print(f"skipped {file.name} of a day in LLVM {release}: {done.stderr[:300]}", file=sys.stderr)
    return None


def samples(project: Project, clone: str) -> Iterator[tuple[date, list[int], str, Record]]:
    for day, releases in sample_days().items():
        with tempfile.TemporaryDirectory() as folder:
            _check_out(clone, day, folder)
            roots = [f"-I{folder}/{each}" for each in project.include_roots]
            for dialect, name in zip(project.dialects, project.files, strict=True):
                for file in sorted(Path(folder).rglob(name)):
                    if records := _dump(file, roots, releases[0]):
                        yield day, releases, dialect, dialect_record(records, dialect)


def _kind(constraint: Any) -> Any:
    """The kind of attribute is enough to tell layouts apart."""
    if isinstance(constraint, list):
        return _kind(constraint[1]) if constraint[0] == "all" else True
    return True if constraint == "?" else constraint


def _form(op: Record) -> Record:
    attributes = [
        [each["name"] + "?" * each.get("optional", False), _kind(each.get("constraint", True))]
        for each in op.get("attributes", ())
    ]
    sides = [side for side in ("operand", "result") if f"AttrSized{side.title()}Segments" in op.get("traits", ())]
    form: Record = {"name": op["name"], "attributes": dict(attributes)}
    if sides:
        form["segments"] = {side: len(op[f"{side}s"]) for side in sides}
    if op.get("properties"):
        form["native"] = True
    return form


def layouts_text(found: list[tuple[list[int], Record]]) -> str:
    """The forms of each op that has had properties, oldest first, one a line."""
    held: dict[str, set[int]] = {}
    for releases, record in found:
        for op in record["ops"] if record["uses_properties"] else ():
            held.setdefault(json.dumps(_form(op)), set()).update(releases)
    forms = [{**json.loads(form), "releases": sorted(releases)} for form, releases in held.items()]
    with_properties = {each["name"] for each in forms if each["attributes"] or "segments" in each or "native" in each}
    kept = sorted((each for each in forms if each["name"] in with_properties), key=lambda each: each["name"])
    return "[\n" + ",\n".join(json.dumps(each, separators=(",", ":")) for each in kept) + "\n]\n"


def main(*clones: str) -> None:
    for name, _, clone in (each.partition("=") for each in clones):
        found = list(samples(PROJECTS[name], clone))
        for dialect in PROJECTS[name].dialects:
            own = [(releases, record) for _, releases, each, record in found if each == dialect]
            (SCHEMAS / "layouts" / f"{dialect}.json").write_text(layouts_text(own), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
