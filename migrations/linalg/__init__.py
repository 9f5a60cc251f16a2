"""The history of the linalg dialect."""

from irupgrade.chain import Exemption, Step

from .elementwise import elemwise_to_generic, soft_plus_to_generic
from .fill import fill_ins_outs, fill_without_cast
from .grouped_filter import fgchw_filter_layout, group_first_filter
from .init_tensor import init_tensor_to_empty
from .iterator_types import iterator_type_enum
from .map_init_argument import map_init_argument
from .matmul import batch_matmul_indexing_maps, matmul_indexing_maps, matmul_unsigned_to_cast, transposed_matmul_to_maps
from .pack import pack_from_tensor
from .tiled_loop import tiled_loop_to_scf
from .winograd import winograd_fmr

STEPS: list[Step] = [
    fill_ins_outs,
    soft_plus_to_generic,
    tiled_loop_to_scf,
    init_tensor_to_empty,
    iterator_type_enum,
    group_first_filter,
    fgchw_filter_layout,
    matmul_unsigned_to_cast,
    matmul_indexing_maps,
    batch_matmul_indexing_maps,
    pack_from_tensor,
    elemwise_to_generic,
    winograd_fmr,
    transposed_matmul_to_maps,
    map_init_argument,
    fill_without_cast,
]

EXEMPTIONS: list[Exemption] = []
