"""From an input to its modules, each with the revision that wrote it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from irupgrade.bytecode import BytecodeReader
from irupgrade.revisions import ANY_REVISION, OLDEST, Revision
from irupgrade.schema.detect import detect_revision

from .document import Document, SourceModule
from .input import Input
from .origin import Origin, recorded_origin


def read(
    source: Input, origin: Origin | None = None, *, keep_stored: bool = False, up_to: int = OLDEST, is_lit: bool = False
) -> Document:
    """`origin` is what `origin_of` says. Without it, only the file itself counts.

    Text may have been upgraded in part, as far as the release `up_to`.
    """
    origin = origin or recorded_origin(source)
    if source.is_bytecode:
        return [read_bytecode(source, origin, keep_stored=keep_stored)]
    if source.own_file and origin:
        return [SourceModule(source.own_file.format.load().read(source.data, source.name), origin)]
    from irupgrade.text.files.mixed import Latitude  # these are slow to import

    from .read_text import read_text

    return read_text(source.text, origin, Latitude(up_to, is_lenient=is_lit))


def read_bytecode(
    source: Input, origin: Origin | None, choices: Mapping[str, int] | None = None, *, keep_stored: bool = False
) -> SourceModule:
    reader = BytecodeReader(source.data, source.name)
    stored = reader.stored() if keep_stored else None
    stated = origin.stated if origin else None
    near = (reader.tables.producer or ANY_REVISION).schema_releases
    producer = Revision(near[0], near[-1], inherent_names=stated.inherent_names if stated else {})
    if origin and origin.revision.of_lagging:  # their properties are as their first producer laid them out
        producer = replace(producer, lagging=origin.revision.lagging, of_lagging=origin.revision.of_lagging)
    likely = stated.newest if stated and stated.is_release else None
    ambiguous = reader.read_properties(producer, likely, choices)
    if origin is None or origin.is_presumed:
        detected = Origin(*detect_revision(reader.module, []))
        origin = origin if origin and detected.allows(origin.revision) else detected
    return SourceModule(reader.module, origin, ambiguous, stored, decoded_properties=reader.decoded_properties)
