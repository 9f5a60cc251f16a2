"""The custom syntax of the tensor dialect."""

from __future__ import annotations

from irupgrade.text.ops.common.simple import parse_reshape, print_reshape
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

SYNTAX.parses("tensor.collapse_shape", "tensor.expand_shape")(parse_reshape)
SYNTAX.prints("tensor.collapse_shape", "tensor.expand_shape")(print_reshape)
