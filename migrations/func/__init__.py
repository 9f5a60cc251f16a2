"""The history of the func dialect."""

from irupgrade.chain import Step

from .move_from_builtin import function_type, move_from_builtin
from .shape_functions import shape_functions
from .spellings import SPELLINGS

STEPS: list[Step] = [shape_functions, move_from_builtin, function_type, *SPELLINGS]
