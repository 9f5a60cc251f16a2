"""The history of the tensor dialect."""

from irupgrade.chain import Exemption, Step

from .shapes import output_shape, pad_arrays, slice_arrays

STEPS: list[Step] = [slice_arrays, pad_arrays, output_shape]

EXEMPTIONS: list[Exemption] = []
