"""What older releases of the llvm dialect lack, and can say in another way. Within a release they run in this order."""

from irupgrade.chain import Step

from .built_constants import listed_array_constant, poison_to_undef, struct_constant
from .typed_pointers import (
    byte_overloads,
    byte_pointers,
    pointees_of_accesses,
    pointees_of_intrinsics,
    pointees_of_symbols,
)

EXPANSIONS: list[Step] = [
    listed_array_constant,
    struct_constant,
    poison_to_undef,
    pointees_of_intrinsics,
    byte_pointers,
    pointees_of_accesses,
    pointees_of_symbols,
    byte_overloads,
]
