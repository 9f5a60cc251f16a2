"""The history of the memref dialect."""

from irupgrade.chain import Exemption, Step

from .shapes import index_arrays, output_shape

STEPS: list[Step] = [index_arrays, output_shape]

EXEMPTIONS: list[Exemption] = []
