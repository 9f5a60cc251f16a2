"""How many elements a scalable vector has is not known, so they cannot be listed."""

from irupgrade import ir
from irupgrade.chain import Step, refuse
from irupgrade.ir.dense import stored_bits


def _lists_scalable_elements(op: ir.Op) -> str | None:
    type, value = op.result.type, op.attributes.get("value")
    if not isinstance(type, ir.VectorType) or not type.scalable or not isinstance(value, ir.DenseElementsAttr):
        return None
    return "it lists the elements of a scalable vector" if len(set(stored_bits(value))) > 1 else None


scalable_constant = Step(
    id="arith.scalable-constant",
    release=19,
    upstream="87999",
    landed="2024-04-08",
    reason="A constant scalable vector must be a splat.",
    action=refuse(
        ["arith.constant"], _lists_scalable_elements, "Put a fixed vector into it with `vector.scalable.insert`."
    ),
    example='%0 = "arith.constant"() <{value = dense<[1, 2]> : vector<[2]xi32>}> : () -> vector<[2]xi32>',
)
