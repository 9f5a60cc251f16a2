"""`math.abs` makes room for `math.absi`."""

from irupgrade.chain import Step, rename_ops

absf = Step(
    id="math.absf",
    release=16,
    reason="`abs` is renamed `absf`.",
    action=rename_ops({"math.abs": "math.absf"}),
    example='%0 = "math.abs"(%x) : (f32) -> f32',
)
