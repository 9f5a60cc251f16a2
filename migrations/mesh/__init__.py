"""The history of the mesh dialect, which LLVM 22 renames shard."""

from irupgrade.chain import Step

from .names import cluster_to_mesh, reduction_spelling, to_shard, to_shard_types
from .shardings import device_index, partial_shardings, sharding_op

STEPS: list[Step] = [
    cluster_to_mesh,
    sharding_op,
    reduction_spelling,
    device_index,
    partial_shardings,
    to_shard,
    to_shard_types,
]
