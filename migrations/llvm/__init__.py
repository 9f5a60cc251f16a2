"""The history of the llvm dialect."""

from irupgrade.chain import Exemption, Step

STEPS: list[Step] = []

EXEMPTIONS: list[Exemption] = []
