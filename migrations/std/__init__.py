"""The history of the std dialect."""

from irupgrade.chain import Exemption, Step

from .dissolve import to_func

STEPS: list[Step] = [to_func]

EXEMPTIONS: list[Exemption] = []
