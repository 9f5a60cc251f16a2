"""The wasmssa dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="wasmssa",
    schema=shipped("wasmssa.json"),
    since=22,
    tablegen=["Dialect/WasmSSA/IR/WasmSSAOps.td"],
    syntax="irupgrade.dialects.wasmssa.syntax:SYNTAX",
)
