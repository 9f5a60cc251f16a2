"""The history of the rocdl dialect."""

from irupgrade.chain import Step

from . import buffers, dimensions, enums, lds, matrices, scalars, spellings

STEPS: list[Step] = [
    dimensions.grid_in_workgroups,
    buffers.legacy_buffers,
    dimensions.constant_range,
    scalars.scalar_waitcnt,
    scalars.selector_attributes,
    lds.lds_load_attributes,
    scalars.wait_count,
    buffers.wide_record_count,
    matrices.wmma_attributes,
    dimensions.dimension_calls,
    buffers.buffer_policy,
    buffers.atomic_results,
    lds.tensor_descriptor_groups,
    lds.prefetch_policy,
    matrices.mfma_attributes,
    matrices.wmma_modifiers,
    scalars.schedule_masks,
    enums.enum_brackets,
    spellings.barrier_id_keyword,
    spellings.attribute_clauses,
]
