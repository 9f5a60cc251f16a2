"""The history of the arith dialect."""

from irupgrade.chain import Exemption, Step

from .maximumf import maximumf

STEPS: list[Step] = [maximumf]

EXEMPTIONS: list[Exemption] = [
    Exemption(
        release=20,
        subjects=("arith.bitcast",),
        fields=("in", "out"),
        reason="An `index` has no fixed width, so a cast of its bits never had a meaning.",
    ),
]
