"""The custom syntax of the mesh dialect."""

from irupgrade.text.ops.common import dimensions
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax(dimensions.SYNTAX)
