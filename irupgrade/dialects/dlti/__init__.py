"""The dlti dialect. It has no ops, and the steps for its attributes are among those of llvm."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="dlti",
    schema=shipped("dlti.json"),
    tablegen=["Dialect/DLTI/DLTI.td", "Dialect/DLTI/DLTIAttrs.td"],
    quirks="irupgrade.dialects.dlti.quirks:DltiQuirks",
)
