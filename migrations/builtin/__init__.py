"""The history of the builtin dialect, and of what TableGen generates for every dialect."""

from irupgrade.chain import Step

from .nested_symbols import symbol_parent
from .opaque_elements import opaque_elements
from .segment_sizes import segment_sizes_array, segment_sizes_camel_case
from .spellings import SPELLINGS
from .unquoted_bodies import unquoted_bodies

STEPS: list[Step] = [
    unquoted_bodies,
    opaque_elements,
    segment_sizes_array,
    segment_sizes_camel_case,
    symbol_parent,
    *SPELLINGS,
]
