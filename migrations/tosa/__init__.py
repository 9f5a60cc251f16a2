"""The history of the tosa dialect."""

from irupgrade.chain import Exemption, Step

STEPS: list[Step] = []

EXEMPTIONS: list[Exemption] = []
