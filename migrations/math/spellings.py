"""Changes to the custom syntax of the math dialect that leave its ops as they are."""

from irupgrade.chain import Step, respelled

classification_fastmath = Step(
    id="math.classification-fastmath",
    release=24,
    upstream="217275",
    landed=("2026-08-19", "2026-09-17"),
    reason="The ops that classify a float are written with `fastmath<...>`.",
    action=respelled(["math.isfinite", "math.isinf", "math.isnan", "math.isnormal"]),
    covers=("fastmath",),
    example='%0 = "math.isnan"(%x) <{fastmath = #arith.fastmath<contract>}> : (f32) -> i1',
)

SPELLINGS = [classification_fastmath]
