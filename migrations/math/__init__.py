"""The history of the math dialect."""

from irupgrade.chain import Step

from .absf import absf

STEPS: list[Step] = [absf]
