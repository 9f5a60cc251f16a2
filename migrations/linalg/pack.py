"""`pack` and `unpack` move here from the tensor dialect."""

from irupgrade.chain import Step, rename_ops

pack_from_tensor = Step(
    id="linalg.pack-from-tensor",
    release=21,
    upstream="123902",
    reason="`tensor.pack` and `tensor.unpack` move to linalg.",
    action=rename_ops({"tensor.pack": "linalg.pack", "tensor.unpack": "linalg.unpack"}),
    example="""
        %0 = "tensor.unpack"(%x, %init) <{inner_dims_pos = array<i64: 0>, static_inner_tiles = array<i64: 4>}>
          : (tensor<2x4xf32>, tensor<8xf32>) -> tensor<8xf32>
    """,
)
