"""The history of the shape dialect. Its functions became `shape.func` in a step of the func dialect."""

from irupgrade.chain import Exemption, Step

from .spellings import SPELLINGS

STEPS: list[Step] = [*SPELLINGS]

EXEMPTIONS: list[Exemption] = [
    Exemption(
        release=16,
        subjects=("shape.function_library",),
        fields=("sym_name",),
        reason="As a symbol it always had a name, which is now declared in TableGen.",
    ),
]
