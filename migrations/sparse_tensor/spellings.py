"""Changes to the custom syntax of the sparse_tensor dialect that leave its ops as they are."""

from irupgrade.chain import Step, respelled

from .examples import CSR_14

expand_count = Step(
    id="sparse_tensor.expand-count",
    release=16,
    reason="`expand` no longer spells the type of its count.",
    action=respelled(["sparse_tensor.expand"]),
    example=f"""
        %0:4 = "sparse_tensor.expand"(%t)
            : (tensor<8x8xf32, {CSR_14}>) -> (memref<?xf32>, memref<?xi1>, memref<?xindex>, index)
    """,
)
