"""Collecting a corpus from a build's objects and from a tree of MLIR files."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from irupgrade.errors import Finding, InputError, ToolError, UsageError
from irupgrade.ir.data import open_data
from irupgrade.pipeline.input import Input
from irupgrade.pipeline.manifest import spelling_of
from irupgrade.project.trees import SUFFIXES
from irupgrade.revisions import Revision

from .build_files import OBJECT_SUFFIXES, Listed, name_for, objects_in
from .files import Mapper, files_in
from .folder import CorpusFolder
from .objects import EMBEDDING_FLAG, Translator, embedded_in
from .splitting import identity_of, split_file


@dataclass
class Tally:
    objects: int = 0
    modules: int = 0  # taken from the objects
    imported: int = 0
    files: int = 0
    kept: int = 0  # modules taken from the MLIR files
    duplicates: int = 0
    expecting_errors: int = 0


@dataclass
class Extraction:
    stated: Revision | None  # what wrote the MLIR
    schemas: Sequence[str]
    translator: Translator | None
    mapper: Mapper
    notes: list[Finding]  # added to as the work goes, so that they can explain a failure
    _tally: Tally = field(default_factory=Tally, init=False)

    def run(self, source: str, output: str) -> Tally:
        listed, tally = self._inputs(source, output), self._tally
        files = [each for each in listed if each.path.lower().endswith(SUFFIXES)]
        objects = [each for each in listed if not each.path.lower().endswith(SUFFIXES)]
        tally.objects, tally.files = len(objects), len(files)
        if not listed:
            raise InputError(f"{source}: no object file and no MLIR file is found there")
        if self.translator and not objects:
            raise UsageError(f"--translate imports the bitcode of objects, and {source} has none")
        folder = CorpusFolder(output, [each.path for each in listed])
        if objects:
            folder.claim_description()
        with folder.writing():
            self._add_objects(objects, folder)
            self._add_files(files, folder)
            if not (tally.modules or tally.kept or tally.duplicates):
                no_bitcode = (
                    f"no object holds bitcode ({len(objects):,} tried). Build with clang and `{EMBEDDING_FLAG}`"
                )
                raise InputError(f"{source}: {no_bitcode if objects else 'no file holds a module to take'}")
            if self.translator and not tally.imported:
                raise ToolError(f"{self.translator.name} imported no module. It must be no older than the compiler")
        return tally

    def _inputs(self, source: str, output: str) -> list[Listed]:
        suffixes = OBJECT_SUFFIXES + SUFFIXES
        if os.path.isdir(source) or source.lower().endswith(suffixes):
            return [Listed(each.path, name_for(each.path, each.base)) for each in files_in([source], suffixes, output)]
        return objects_in(source, self.notes)

    def _revision_of_imports(self, translator: Translator) -> Revision:
        own = translator.revision()
        if self.stated and not own.oldest <= self.stated.newest <= own.newest:
            raise UsageError(f"{translator.name} writes the MLIR of {own}, not of {self.stated}")
        return self.stated or own

    def _add_objects(self, objects: list[Listed], folder: CorpusFolder) -> None:
        importer = self._revision_of_imports(self.translator) if self.translator else None
        results = self.mapper(partial(embedded_in, translator=self.translator), [each.path for each in objects])
        for (path, wanted), found in zip(objects, results, strict=True):
            if isinstance(found, Finding):
                self.notes.append(found)
                continue
            name = folder.free_name(wanted, (".bc", ".cmd", ".mlir"))
            folder.add(f"{name}.cmd", found.command, path, found.compiler)
            folder.add(f"{name}.bc", found.bitcode, path, found.compiler)
            self._tally.modules += 1
            if found.imported:
                folder.add(f"{name}.mlir", found.imported, path, importer)
                self._tally.imported += 1
            elif found.import_failure:
                self.notes.append(Finding(found.import_failure, path))

    def _add_files(self, files: list[Listed], folder: CorpusFolder) -> None:
        seen = _identities_in(folder) if files else set()
        work = partial(split_file, stated=self.stated, schemas=self.schemas)
        for (path, wanted), split in zip(files, self.mapper(work, [each.path for each in files]), strict=True):
            self.notes += split.notes
            self._tally.expecting_errors += split.expecting_errors
            stem, extension = os.path.splitext(wanted)
            for piece in split.pieces:
                # The same text may be another program where it is known to be from another revision.
                known = spelling_of(piece.revision) if piece.revision and not piece.revision.inferred else None
                if (piece.identity, known) in seen:
                    self._tally.duplicates += 1
                    continue
                seen.add((piece.identity, known))
                name = folder.free_name(wanted if piece.number is None else f"{stem}.{piece.number}{extension}")
                folder.add(name, piece.text or open_data(path), path, piece.revision, piece.line)
                self._tally.kept += 1


def _identities_in(folder: CorpusFolder) -> set[tuple[str, str | None]]:
    found = set()
    for name, entry in folder.entries.items():
        if name.lower().endswith(SUFFIXES):
            with suppress(InputError):
                found.add((identity_of(Input.of(folder.path_of(name))), None if entry.detected else entry.revision))
    return found
