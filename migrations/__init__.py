"""The history of the upstream dialects, as steps.

Within a release, steps run dialect by dialect in the order below, and within a dialect in the order of its `STEPS`.
"""

from irupgrade.chain import Folder

# A step may create ops of a dialect that comes before its own in the form that they have in the step's release.
STEPS = [
    Folder(__name__, "builtin"),
    Folder(__name__, "std"),
    Folder(__name__, "func", also={15: "builtin shape"}),
    Folder(__name__, "cf"),
    Folder(__name__, "arith"),
    Folder(__name__, "index"),
    Folder(__name__, "math"),
    Folder(__name__, "scf"),
    Folder(__name__, "affine"),
    Folder(__name__, "memref"),
    Folder(__name__, "tensor"),
    Folder(__name__, "bufferization", also={16: "func", 18: "*"}),
    Folder(__name__, "vector"),
    Folder(__name__, "linalg", also={19: "tensor", 21: "tensor"}),
    Folder(__name__, "shape"),
    Folder(__name__, "quant"),
    Folder(__name__, "tosa"),
    Folder(
        __name__, "llvm", also={16: "func gpu", 17: "affine cf func gpu scf", 18: "dlti", 20: "dlti", 23: "cf func"}
    ),
]
