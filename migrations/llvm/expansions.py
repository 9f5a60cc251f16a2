"""What older releases of the llvm dialect lack, and can say in another way. Within a release they run in this order."""

from irupgrade.chain import Step

from .built_constants import listed_array_constant, poison_to_undef, struct_constant
from .newer_attributes import NEWER_ATTRIBUTES
from .newer_debug_info import NEWER_DEBUG_INFO, debug_expressions
from .newer_intrinsics import NEWER_INTRINSICS
from .newer_layouts import NEWER_LAYOUTS
from .relaxed_verifiers import RELAXED_VERIFIERS
from .typed_pointers import (
    byte_overloads,
    byte_pointers,
    pointees_of_accesses,
    pointees_of_intrinsics,
    pointees_of_symbols,
)

EXPANSIONS: list[Step] = [
    *RELAXED_VERIFIERS,
    *NEWER_ATTRIBUTES,
    *NEWER_INTRINSICS,
    debug_expressions,
    *NEWER_DEBUG_INFO,
    *NEWER_LAYOUTS,
    listed_array_constant,
    struct_constant,
    poison_to_undef,
    pointees_of_intrinsics,
    byte_pointers,
    pointees_of_accesses,
    pointees_of_symbols,
    byte_overloads,
]
