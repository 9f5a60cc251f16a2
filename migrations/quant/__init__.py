"""The history of the quant dialect."""

from irupgrade.chain import Step

from .casts import matching_types, same_shape, trivial_casts
from .fake_quant import fake_quant
from .hints import region, statistics
from .scales import scale_in_range

STEPS: list[Step] = [statistics, region, fake_quant, trivial_casts, same_shape, matching_types, scale_in_range]
