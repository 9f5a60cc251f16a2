"""The wasmssa dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="wasmssa",
    schema=shipped("wasmssa.json"),
    tablegen=["Dialect/WasmSSA/IR/WasmSSAOps.td"],
)
