"""The history of the upstream dialects, as steps.

Within a release, steps run dialect by dialect in the order below, and within a dialect in the order of its `STEPS`.
"""

from . import (
    affine,
    arith,
    bufferization,
    builtin,
    cf,
    func,
    index,
    linalg,
    llvm,
    math,
    memref,
    quant,
    scf,
    shape,
    std,
    tensor,
    tosa,
    vector,
)

# A step may create ops of a dialect that comes before its own in the form that they have in the step's release.
_DIALECTS = (
    builtin,
    std,
    func,
    cf,
    arith,
    index,
    math,
    scf,
    affine,
    memref,
    tensor,
    bufferization,
    vector,
    linalg,
    shape,
    quant,
    tosa,
    llvm,
)

STEPS = [step for dialect in _DIALECTS for step in dialect.STEPS]
EXEMPTIONS = [exemption for dialect in _DIALECTS for exemption in dialect.EXEMPTIONS]
