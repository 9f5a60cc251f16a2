"""Making a downstream dialect's schema: from `.td` files through the user's llvm-tblgen, or from its JSON dumps."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

from irupgrade.errors import InputError, ToolError, UsageError
from irupgrade.revisions import LATEST, OLDEST
from irupgrade.schema.downstream import read_document
from irupgrade.schema.history import SECTIONS, Record
from irupgrade.schema.registry import built_in_dialects
from irupgrade.schema.validation import VERSION_NAME, parse_schema

from .extract import dialect_record, dialects_within
from .store import extractions_of, extractions_text

_MOST_LINES_QUOTED = 12


@dataclass(frozen=True)
class TableGen:
    tool: str
    include_folders: Sequence[str]
    macros: Sequence[str]
    timeout: float

    def release(self) -> int:
        found = re.search(rb"LLVM version (\d+)", self._run("--version"))
        if found is None:
            raise ToolError(f"{self.tool} is not llvm-tblgen: `--version` names no LLVM version")
        return int(found[1])

    def dump(self, path: str) -> bytes:
        folders = [*self.include_folders, os.path.dirname(path) or os.curdir, *self._own_headers()]
        flags = [*(f"-I{each}" for each in folders), *(f"-D{each}" for each in self.macros)]
        return self._run("--dump-json", *flags, "--", path)

    def _own_headers(self) -> list[str]:
        """An installed LLVM keeps MLIR's `.td` files beside its tools."""
        path = shutil.which(self.tool) or self.tool
        prefixes = (os.path.dirname(os.path.dirname(each)) for each in (os.path.abspath(path), os.path.realpath(path)))
        folders = (os.path.join(prefix, "include") for prefix in prefixes)
        return [each for each in folders if os.path.exists(os.path.join(each, "mlir", "IR", "OpBase.td"))][:1]

    def _run(self, *arguments: str) -> bytes:
        try:
            done = subprocess.run(
                [self.tool, *arguments], stdin=subprocess.DEVNULL, capture_output=True, timeout=self.timeout
            )
        except subprocess.TimeoutExpired:
            raise ToolError(f"{self.tool} did not finish in {self.timeout:g} seconds") from None
        except OSError as error:
            raise ToolError(f"cannot run {self.tool}: {error.strerror}. Name your llvm-tblgen with --tblgen") from None
        if done.returncode:
            lines = done.stderr.decode("utf-8", "replace").splitlines()[:_MOST_LINES_QUOTED]
            hint = ["Name the folders to include from with -I."] * (b"not find include file" in done.stderr)
            raise ToolError("\n  ".join([f"{self.tool} exited with {done.returncode}:", *lines, *hint]))
        return done.stdout


def tblgen_on_path(release: int | None) -> str:
    """Distributions put the release in its name."""
    numbered = [f"llvm-tblgen-{each}" for each in range(LATEST + 2, OLDEST - 1, -1)]
    names = [f"llvm-tblgen-{release}", "llvm-tblgen"] if release else ["llvm-tblgen", *numbered]
    return next((name for name in names if shutil.which(name)), "llvm-tblgen")


@dataclass(frozen=True)
class Extracted:
    dialect: str
    release: int
    record: Record


def extract(paths: Sequence[str], tablegen: TableGen, dialect: str | None, release: int | None) -> Extracted:
    """Each file is read alone, so they may include one another, and what they say of the dialect is put together."""
    dumps = [_records(path, tablegen) for path in paths]
    if release is None:
        if all(map(_is_dump, paths)):
            raise UsageError("a dump does not say which LLVM it is from: give --release")
        release = tablegen.release()
    if release < OLDEST:
        raise UsageError(f"LLVM {release} is older than {OLDEST}, the first that irupgrade knows")
    try:
        declared = [dialects_within(each) for each in dumps]
        name = _choose(declared, dialect)
        parts = [dialect_record(each, name) for each, names in zip(dumps, declared, strict=True) if name in names]
    except (LookupError, TypeError, AttributeError) as error:
        raise InputError(f"the records of {', '.join(paths)} are not as MLIR's OpBase.td has them: {error!r}") from None
    return Extracted(name, release, merged_record(parts))


def merged_record(parts: Sequence[Record]) -> Record:
    """What several dumps say of one dialect."""
    sections = {key: list({each["name"]: each for part in parts for each in part[key]}.values()) for key in SECTIONS}
    return {"uses_properties": parts[0]["uses_properties"], **sections}


def schema_with(extracted: Extracted, version: str | None, existing: str | None) -> str:
    """The text of the file `existing` with this added, in place of what it had for the same release and version."""
    if version is not None and not VERSION_NAME.fullmatch(version):
        raise UsageError(f"{version!r} is no name for a version: use letters, digits and `._+-`")
    extractions = {}
    if existing:
        document = read_document(existing)
        if document["dialect"] != extracted.dialect:
            raise UsageError(f"{existing} is the schema of `{document['dialect']}`, not of `{extracted.dialect}`")
        extractions = extractions_of(document)
        if version and "" in extractions:
            raise UsageError(f"{existing} has no versions: extract what it holds again, with --dialect-version")
        if not version and "" not in extractions:
            raise UsageError(f"{existing} has the versions {', '.join(extractions)}: give --dialect-version")
    extractions.setdefault(version or "", {})[extracted.release] = extracted.record
    text = extractions_text(extracted.dialect, extractions)
    parse_schema("what was extracted", text.encode())
    return text


def _is_dump(path: str) -> bool:
    return not path.lower().endswith(".td")


def _records(path: str, tablegen: TableGen) -> Record:
    try:
        with open(path, "rb") as file:
            data = file.read()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    try:
        records = json.loads(data if _is_dump(path) else tablegen.dump(path))
    except (ValueError, RecursionError):
        records = None
    if isinstance(records, dict) and isinstance(records.get("!instanceof"), dict):
        return records
    if _is_dump(path):
        raise InputError(f"{path} is neither a `.td` file nor the output of `llvm-tblgen --dump-json`")
    raise ToolError(f"{tablegen.tool} is not llvm-tblgen: `--dump-json` printed no records")


def _choose(declared: Sequence[dict[str, int]], wanted: str | None) -> str:
    """A project's files include those of the dialects that it builds on."""
    names = list(dict.fromkeys(name for each in declared for name in each))
    if not names:
        raise InputError("the files declare no dialect: name the `.td` file that defines the ops")
    if wanted is None:
        with_ops = [name for name in names if any(each.get(name) for each in declared)] or names
        names = [name for name in with_ops if name not in built_in_dialects()] or with_ops
        if len(names) == 1:
            return names[0]
    elif wanted in names:
        return wanted
    problem = f"no dialect `{wanted}`, only" if wanted else "several dialects:"
    raise UsageError(f"the files declare {problem} {', '.join(names)}. Choose with --dialect")


def is_in_cpp(op: Record) -> bool:
    return bool(op.get("parsed_in_cpp")) or "custom<" in op.get("syntax", "")


def has_own_encoding(op: Record) -> bool:
    return any("?" in each.get("form", ()) for each in op.get("properties", ()))
