"""Changes to the custom syntax of the scf dialect that leave its ops as they are."""

from irupgrade.chain import Step, respelled

reduce_operand_types = Step(
    id="scf.reduce-operand-types",
    release=18,
    upstream="75314",
    landed="2023-12-20",
    reason="`scf.reduce(%x) : f32` is written `scf.reduce(%x : f32)`.",
    action=respelled(["scf.reduce"]),
    example="""
        %0 = "scf.parallel"(%lower, %upper, %step, %init) ({
        ^bb0(%i: index):
          "scf.reduce"(%init) ({
          ^bb0(%a: f32, %b: f32):
            "scf.reduce.return"(%a) : (f32) -> ()
          }) : (f32) -> ()
          "scf.yield"() : () -> ()
        }) {operandSegmentSizes = array<i32: 1, 1, 1, 1>} : (index, index, index, f32) -> f32
    """,
)

SPELLINGS = [reduce_operand_types]
