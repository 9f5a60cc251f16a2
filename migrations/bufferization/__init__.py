"""The history of the bufferization dialect."""

from irupgrade.chain import Exemption, Step

from .renames import to_buffer

STEPS: list[Step] = [to_buffer]

EXEMPTIONS: list[Exemption] = []
