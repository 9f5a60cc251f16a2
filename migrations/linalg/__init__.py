"""The history of the linalg dialect."""

from irupgrade.chain import Exemption, Step

from .elementwise import elemwise_to_generic, soft_plus_to_generic
from .fill import fill_ins_outs, fill_without_cast
from .grouped_filter import fgchw_filter_layout, group_first_filter
from .implied_bodies import boolean_arithmetic_to_generic, boolean_sum_to_generic, unsigned_extremum_of_floats
from .init_tensor import init_tensor_to_empty
from .iterator_types import iterator_type_enum
from .loop_order import conv_3d_loop_order
from .map_init_argument import map_init_argument
from .matmul import (
    batch_matmul_indexing_maps,
    batch_reduce_indexing_maps,
    matmul_indexing_maps,
    matmul_unsigned_to_cast,
    transposed_matmul_to_maps,
)
from .named_elementwise import binary_to_elementwise, select_to_elementwise, unary_to_elementwise
from .operand_kinds import pure_tensors_or_buffers, ranked_outputs, vector_input_to_tensor
from .pack import pack_from_tensor, pack_needs_padding, pack_without_spare_tiles
from .spellings import SPELLINGS
from .tiled_loop import tiled_loop_to_scf
from .winograd import winograd_fmr

STEPS: list[Step] = [
    fill_ins_outs,
    soft_plus_to_generic,
    tiled_loop_to_scf,
    boolean_sum_to_generic,
    init_tensor_to_empty,
    iterator_type_enum,
    ranked_outputs,
    group_first_filter,
    fgchw_filter_layout,
    vector_input_to_tensor,
    matmul_unsigned_to_cast,
    pure_tensors_or_buffers,
    pack_needs_padding,
    matmul_indexing_maps,
    batch_matmul_indexing_maps,
    batch_reduce_indexing_maps,
    pack_from_tensor,
    elemwise_to_generic,
    winograd_fmr,
    boolean_arithmetic_to_generic,
    conv_3d_loop_order,
    transposed_matmul_to_maps,
    map_init_argument,
    fill_without_cast,
    unsigned_extremum_of_floats,
    pack_without_spare_tiles,
    unary_to_elementwise,
    binary_to_elementwise,
    select_to_elementwise,
    *SPELLINGS,
]


EXEMPTIONS = [
    Exemption(
        release=23,
        subjects=("linalg.contract",),
        fields=("result_tensors",),
        reason="Its verifier has always needed the type of the output, which is ranked. TableGen now says so.",
    ),
]
