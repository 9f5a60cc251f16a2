"""What the memref dialect gained, in the ops of older releases."""

from irupgrade.chain import Step

from .older_layouts import strided_layouts

EXPANSIONS: list[Step] = [strided_layouts]
