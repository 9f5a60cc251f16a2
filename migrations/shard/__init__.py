"""The history of the shard dialect. Until LLVM 22 it is that of mesh."""

from irupgrade.chain import Step, rename_attributes

scatter_dim = Step(
    id="shard.scatter-dim",
    release=23,
    reason="`scatter_axis` is renamed `scatter_dim`.",
    action=rename_attributes(["shard.scatter", "shard.reduce_scatter"], {"scatter_axis": "scatter_dim"}),
    example=""""builtin.module"() ({
  "shard.grid"() <{sym_name = "grid", shape = array<i64: 2>}> : () -> ()
  %0 = "tensor.empty"() : () -> tensor<4xf32>
  %1 = "shard.reduce_scatter"(%0) <{grid = @grid, grid_axes = array<i16: 0>, scatter_axis = 0 : index}>
      : (tensor<4xf32>) -> tensor<2xf32>
}) : () -> ()""",
)

STEPS: list[Step] = [scatter_dim]
