"""The tensor dialect."""

from .registry import prints
from .shared import index_list, old_size_list, reshape

prints("tensor.DynamicIndexList", "tensor.OperandsOrIntegersOffsetsOrStridesList")(index_list)
prints("tensor.OperandsOrIntegersSizesList")(old_size_list)
prints("tensor.collapse_shape", "tensor.expand_shape")(reshape)
