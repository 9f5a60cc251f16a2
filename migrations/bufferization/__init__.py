"""The history of the bufferization dialect."""

from irupgrade.chain import Step

from .dealloc import dealloc_result_count, dealloc_result_meaning
from .hints import escape, misplaced_hints
from .renames import materialize_in_destination, to_buffer
from .size_hint import size_hint
from .spellings import SPELLINGS

STEPS: list[Step] = [
    size_hint,
    misplaced_hints,
    escape,
    materialize_in_destination,
    dealloc_result_count,
    dealloc_result_meaning,
    to_buffer,
    *SPELLINGS,
]
