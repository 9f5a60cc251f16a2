"""The history of the math dialect."""

from irupgrade.chain import Step

from .absf import absf
from .spellings import SPELLINGS

STEPS: list[Step] = [absf, *SPELLINGS]
