"""What vector gained, in terms of older ops."""

from irupgrade.chain import Step

from .contract_kinds import unusual_contract
from .lane_ops import LANE_OPS
from .masks_back import MASKS
from .positions import POSITIONS
from .printing import PRINTING
from .relaxed import RELAXED
from .scalable_back import SCALABLE

EXPANSIONS: list[Step] = [*MASKS, unusual_contract, *LANE_OPS, *POSITIONS, *RELAXED, *SCALABLE, *PRINTING]
