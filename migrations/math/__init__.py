"""The history of the math dialect."""

from irupgrade.chain import Exemption, Step

STEPS: list[Step] = []

EXEMPTIONS: list[Exemption] = []
