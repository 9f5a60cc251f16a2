"""The history of the nvvm dialect."""

from irupgrade.chain import Step

from . import (
    accumulators,
    barriers,
    conversions,
    copies,
    enums,
    launches,
    matrices,
    pointers,
    spellings,
    tensor_memory,
    warps,
)

STEPS: list[Step] = [
    matrices.mma_fragments,
    copies.cache_modifier,
    copies.tensor_load_operands,
    matrices.untransposed_b,
    matrices.wait_group_width,
    conversions.convert_tf32,
    warps.vote_kinds,
    copies.byte_mask,
    copies.cluster_destination,
    barriers.shared_mbarriers,
    launches.grid_dependencies,
    copies.prefetch_tensormap,
    copies.tensor_load_mode,
    copies.tensor_load_destination,
    pointers.mapped_address,
    warps.operand_groups,
    conversions.narrow_float_types,
    matrices.matrix_shape,
    accumulators.mma_accumulator,
    tensor_memory.cta_group,
    barriers.plain_barrier,
    barriers.barrier_reduction,
    warps.reduction_kind,
    tensor_memory.block_scale_kind,
    tensor_memory.single_register,
    enums.enum_brackets,
    spellings.attribute_clauses,
    spellings.flag_clauses,
]
