"""The history of the bufferization dialect."""

from irupgrade.chain import Exemption, Step

STEPS: list[Step] = []

EXEMPTIONS: list[Exemption] = []
