"""What older releases lack, or compute otherwise, in ops that they have."""

from irupgrade.chain import Step

from . import nan_modes, unsigned_rescale

EXPANSIONS: list[Step] = [
    # LLVM 21
    nan_modes.unlowered_nan_modes,
    unsigned_rescale.signed_by_flag,
    # LLVM 20
    nan_modes.ignored_nans,
]
