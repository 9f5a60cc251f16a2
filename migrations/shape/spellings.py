"""Changes to the custom syntax of the shape dialect that leave its ops as they are."""

from irupgrade.chain import Step, respelled

concat_types = Step(
    id="shape.concat-types",
    release=15,
    reason="`shape.concat` states its types.",
    action=respelled(["shape.concat"]),
    example='%0 = "shape.concat"(%a, %b) : (!shape.shape, !shape.shape) -> !shape.shape',
)

broadcast_error = Step(
    id="shape.broadcast-error",
    release=24,
    upstream="218903",
    landed=("2026-08-26", "2026-09-17"),
    reason="The `error` of `shape.broadcast` leaves the attribute dictionary.",
    action=respelled(["shape.broadcast"]),
    covers=("error",),
    example='%0 = "shape.broadcast"(%a, %b) <{error = "no"}> : (!shape.shape, !shape.shape) -> !shape.shape',
)

SPELLINGS = [concat_types, broadcast_error]
