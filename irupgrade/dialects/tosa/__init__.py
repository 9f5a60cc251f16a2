"""The tosa dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.file_format import FileFormat
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="tosa",
    schema=shipped("tosa.json"),
    is_core=True,
    tablegen=["Dialect/Tosa/IR/TosaOps.td"],
    after=["quant"],
    file_format=FileFormat(
        suffix=".tosa", magic=b"TOSA", magic_offset=4, serializer="irupgrade.dialects.tosa.flatbuffer.serializer"
    ),
    steps="irupgrade.migrations.tosa:STEPS",
    expansions="irupgrade.migrations.tosa.expansions:EXPANSIONS",
    exemptions="irupgrade.migrations.tosa:EXEMPTIONS",
    versions="irupgrade.migrations.tosa.versions:VERSIONS",
    syntax="irupgrade.dialects.tosa.syntax:SYNTAX",
    quirks="irupgrade.dialects.tosa.quirks:TosaQuirks",
)
