"""StableHLO's portable artifacts. They carry their own promise of compatibility, which a rewrite would void."""

from __future__ import annotations

from irupgrade.bytecode.container import Container
from irupgrade.bytecode.reader import damage_reported
from irupgrade.errors import BlockedError
from irupgrade.ir.data import Data, Slice
from irupgrade.ir.findings import BYTECODE_UNSUPPORTED, CONSUMER_DISAGREES, in_file
from irupgrade.revisions.features import FIRST_WITH_BYTECODE, FIRST_WITH_PROPERTIES
from irupgrade.text import SyntaxKind

from .input import Input
from .output import Output, OutputKind
from .report import Report
from .request import Request

_PRODUCER = "StableHLO_v"
_REMEDY = "Deserialize it with StableHLO's own tools, and upgrade what they write."


def is_portable_artifact(source: Input) -> bool:
    return source.is_bytecode and source.header.producer.startswith(_PRODUCER)


class PortableArtifact(Output):
    """The input itself, byte for byte."""

    def __init__(self, source: Input, request: Request) -> None:
        target, verifier = request.target, request.verifier
        with damage_reported(source.name):
            Container(source.data, source.name)
        needed = FIRST_WITH_PROPERTIES if source.header.format else FIRST_WITH_BYTECODE
        if target.newest < needed:
            message = f"it is a portable artifact in a format of bytecode that {target} cannot read"
            raise BlockedError([in_file(source.name, message, _REMEDY, id=BYTECODE_UNSUPPORTED)])
        if verifier and (answer := verifier.read_back([source.data])).status:
            message = f"{verifier.name} rejects this portable artifact:\n  {answer.complaint}"
            raise BlockedError([in_file(source.name, message, _REMEDY, id=CONSUMER_DISAGREES)])
        report = Report(source.header.producer, "a portable artifact, which stays as it is", str(target), {}, (), ())
        super().__init__(source, [], request, report, needs_stamp=False)

    def encode(self, kind: OutputKind | None = None) -> list[Data]:
        return super().encode(kind or "bytecode")

    def bytecode(self) -> list[Data]:
        data = self._source.data
        return [data if isinstance(data, bytes) else Slice(data, 0, len(data))]

    def text(self, syntax: SyntaxKind | None = None) -> str:
        raise self._blocked("it is a portable artifact, which exists only as bytecode", _REMEDY)
