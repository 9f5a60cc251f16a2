"""The xevm dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="xevm",
    schema=shipped("xevm.json"),
    since=21,
    tablegen=["Dialect/LLVMIR/XeVMOps.td"],
)
