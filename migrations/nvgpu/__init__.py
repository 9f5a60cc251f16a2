"""The history of the nvgpu dialect."""

from irupgrade.chain import Step

from .arithmetic import rcp_flags, wait_group_i64
from .barriers import barrier_groups, barrier_ids, phase_parity
from .copies import bypass_sizes, copy_sizes, dst_elements, src_elements, tma_load_options
from .descriptors import box_sizes, row_of_128_bytes, row_of_swizzle
from .spellings import SPELLINGS

STEPS: list[Step] = [
    dst_elements,
    src_elements,
    copy_sizes,
    bypass_sizes,
    barrier_ids,
    barrier_groups,
    tma_load_options,
    phase_parity,
    box_sizes,
    row_of_128_bytes,
    wait_group_i64,
    row_of_swizzle,
    rcp_flags,
    *SPELLINGS,
]
