"""Changes to the custom syntax of the linalg dialect that leave its ops as they are."""

from irupgrade.chain import Step, respelled

elementwise_kind = Step(
    id="linalg.elementwise-bare-kind",
    release=24,
    upstream="222569",
    landed=("2026-09-10", "2026-10-16"),
    reason="`linalg.elementwise kind=#linalg.elementwise_kind<exp>` is written `linalg.elementwise <exp>`.",
    action=respelled(["linalg.elementwise"]),
    example="""
        %0 = "linalg.elementwise"(%x, %init) <{
          indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
          kind = #linalg.elementwise_kind<exp>, operandSegmentSizes = array<i32: 1, 1>
        }> ({
        ^bb0(%in: f32, %out: f32):
          %exp = "math.exp"(%in) : (f32) -> f32
          "linalg.yield"(%exp) : (f32) -> ()
        }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    """,
)

SPELLINGS = [elementwise_kind]
