"""The history of the cf dialect."""

from irupgrade.chain import Step

from .switch_segments import switch_segments

STEPS: list[Step] = [switch_segments]
