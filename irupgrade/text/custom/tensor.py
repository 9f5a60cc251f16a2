"""The tensor dialect."""

from __future__ import annotations

from .lists import declare_index_lists
from .memref import reshape
from .registry import parses

declare_index_lists("tensor")
parses("tensor.collapse_shape", "tensor.expand_shape")(reshape)
