"""The history of the std dialect."""

from irupgrade.chain import Step

from .dissolve import constant, select, splat, to_cf, to_func

STEPS: list[Step] = [to_func, to_cf, select, splat, constant]
