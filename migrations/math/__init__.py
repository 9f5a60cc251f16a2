"""The history of the math dialect."""

from irupgrade.chain import Exemption, Step

from .absf import absf

STEPS: list[Step] = [absf]

EXEMPTIONS: list[Exemption] = []
