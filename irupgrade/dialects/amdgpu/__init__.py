"""The amdgpu dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="amdgpu",
    schema=shipped("amdgpu.json"),
    since=15,
    tablegen=["Dialect/AMDGPU/**/AMDGPU.td"],
    after=["arith", "memref", "rocdl"],
    steps="irupgrade.migrations.amdgpu:STEPS",
    exemptions="irupgrade.migrations.amdgpu.exemptions:EXEMPTIONS",
    syntax="irupgrade.dialects.amdgpu.syntax:SYNTAX",
)
