"""The gpu dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="gpu",
    schema=shipped("gpu.json"),
    tablegen=[
        "Dialect/GPU/**/GPUOps.td",
        "Dialect/GPU/**/GPUDeviceMappingAttr.td",
        "Dialect/GPU/**/ParallelLoopMapperAttr.td",
    ],
    after=["arith"],
    steps="irupgrade.migrations.gpu:STEPS",
    exemptions="irupgrade.migrations.gpu:EXEMPTIONS",
    syntax="irupgrade.dialects.gpu.syntax:SYNTAX",
    quirks="irupgrade.dialects.gpu.quirks:GpuQuirks",
)
