"""The history of the scf dialect."""

from irupgrade.chain import Step

from .forall import forall, forall_bounds, shared_outs, thread_dim_mapping
from .parallel_mapping import parallel_mapping
from .reduce_terminator import reduce_terminator
from .spellings import SPELLINGS

STEPS: list[Step] = [
    parallel_mapping,
    shared_outs,
    thread_dim_mapping,
    forall,
    forall_bounds,
    reduce_terminator,
    *SPELLINGS,
]
