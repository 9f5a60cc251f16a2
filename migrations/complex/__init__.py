"""The history of the complex dialect."""

from irupgrade.chain import Exemption, Step

STEPS: list[Step] = []

EXEMPTIONS: list[Exemption] = []
