"""Lists of integers become dense arrays."""

from irupgrade import ir
from irupgrade.chain import Step, convert_attributes, rename_attributes, to_dense_array, to_integer_list

_TO_ARRAY = to_dense_array(ir.I64)
_TRANSPOSE = '%0 = "vector.transpose"(%v) <{transp = [1, 0]}> : (vector<2x4xf32>) -> vector<4x2xf32>'
_EXTRACT = '%0 = "vector.extract"(%v) <{position = [1]}> : (vector<4xf32>) -> f32'

position_array = Step(
    id="vector.position-array",
    release=18,
    landed=("2023-07-25", "2023-07-31"),
    reason="The `position` of `extract` and `insert` becomes a dense array.",
    action=convert_attributes(["vector.extract", "vector.insert"], ["position"], _TO_ARRAY),
    back=convert_attributes(["vector.extract", "vector.insert"], ["position"], to_integer_list),
    example=_EXTRACT,
)

static_position = Step(
    id="vector.static-position",
    release=18,
    landed="2023-09-22",
    reason="`position` is renamed `static_position`, as `extract` and `insert` come to take dynamic ones.",
    action=rename_attributes(["vector.extract", "vector.insert"], {"position": "static_position"}),
    example=_EXTRACT,
)

transpose_permutation = Step(
    id="vector.transpose-permutation",
    release=18,
    upstream="72594",
    landed=("2023-11-17", "2023-11-27"),
    reason="The `transp` of `transpose` is renamed `permutation`.",
    action=rename_attributes(["vector.transpose"], {"transp": "permutation"}),
    example=_TRANSPOSE,
)

permutation_array = Step(
    id="vector.permutation-array",
    release=18,
    upstream="72594",
    landed=("2023-11-17", "2023-11-27"),
    reason="The `permutation` of `transpose` becomes a dense array.",
    action=convert_attributes(["vector.transpose"], ["permutation"], _TO_ARRAY),
    back=convert_attributes(["vector.transpose"], ["permutation"], to_integer_list),
    example=_TRANSPOSE,
)

mask_sizes_array = Step(
    id="vector.mask-sizes-array",
    release=20,
    upstream="100997",
    landed="2024-07-29",
    reason="The `mask_dim_sizes` of `constant_mask` become a dense array.",
    action=convert_attributes(["vector.constant_mask"], ["mask_dim_sizes"], _TO_ARRAY),
    back=convert_attributes(["vector.constant_mask"], ["mask_dim_sizes"], to_integer_list),
    example='%0 = "vector.constant_mask"() <{mask_dim_sizes = [3]}> : () -> vector<4xi1>',
)

reduction_dims_array = Step(
    id="vector.reduction-dims-array",
    release=20,
    upstream="102637",
    landed=("2024-08-05", "2024-08-28"),
    reason="The `reduction_dims` of `multi_reduction` become a dense array.",
    action=convert_attributes(["vector.multi_reduction"], ["reduction_dims"], _TO_ARRAY),
    back=convert_attributes(["vector.multi_reduction"], ["reduction_dims"], to_integer_list),
    example="""
        %0 = "vector.multi_reduction"(%v, %acc) <{kind = #vector.kind<add>, reduction_dims = [0]}>
            : (vector<4xf32>, f32) -> f32
    """,
)

shuffle_mask_array = Step(
    id="vector.shuffle-mask-array",
    release=20,
    upstream="101163",
    landed="2024-07-30",
    reason="The `mask` of `shuffle` becomes a dense array.",
    action=convert_attributes(["vector.shuffle"], ["mask"], _TO_ARRAY),
    back=convert_attributes(["vector.shuffle"], ["mask"], to_integer_list),
    example='%0 = "vector.shuffle"(%a, %b) <{mask = [0, 3]}> : (vector<2xf32>, vector<2xf32>) -> vector<2xf32>',
)
