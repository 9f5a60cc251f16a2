"""The history of the cf dialect."""

from irupgrade.chain import Exemption, Step

from .switch_segments import switch_segments

STEPS: list[Step] = [switch_segments]

EXEMPTIONS: list[Exemption] = []
