"""The nvgpu dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="nvgpu",
    schema=shipped("nvgpu.json"),
    since=15,
    tablegen=["Dialect/NVGPU/IR/NVGPU.td", "Dialect/NVGPU/IR/NVGPUOps.td"],
    after=["arith"],
    steps="irupgrade.migrations.nvgpu:STEPS",
    syntax="irupgrade.dialects.nvgpu.syntax:SYNTAX",
    quirks="irupgrade.dialects.nvgpu.quirks:NvgpuQuirks",
)
