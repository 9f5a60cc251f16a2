"""Ops that changed their names."""

from irupgrade.chain import Step, rename_ops

to_buffer = Step(
    id="bufferization.to-buffer",
    release=21,
    upstream="137180",
    reason="`to_memref` is renamed `to_buffer`.",
    action=rename_ops({"bufferization.to_memref": "bufferization.to_buffer"}),
    example='%0 = "bufferization.to_memref"(%t) : (tensor<4xf32>) -> memref<4xf32>',
)

materialize_in_destination = Step(
    id="bufferization.materialize-in-destination",
    release=18,
    reason="`copy_tensor` is renamed `materialize_in_destination`.",
    action=rename_ops({"bufferization.copy_tensor": "bufferization.materialize_in_destination"}),
    example='%0 = "bufferization.copy_tensor"(%t, %into) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>',
)
