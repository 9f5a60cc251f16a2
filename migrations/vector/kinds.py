"""Reading `#vector.kind`, and the arith op that each kind stands for."""

import re

from irupgrade import ir

_ANY_ELEMENT = ("add", "mul", "and", "or", "xor")  # in arith these end in `f` or `i`


def case_of(enum: ir.DialectAttr) -> str:
    found = re.fullmatch(r"\w+\s*<\s*(\w+)\s*>", str(enum.body[0]))
    if not found:
        raise ir.Malformed(f"`#vector.{enum.mnemonic}` names no case")
    return found[1]


def kind_of(op: ir.Op) -> str:
    return case_of(op.attribute("kind", ir.DialectAttr)) if "kind" in op.attributes else "add"


def kind_attr(name: str) -> ir.Attribute:
    return ir.enum_attr("vector", "kind", name)


def combiner_of(kind: str, element: ir.Type) -> str:
    suffix = "" if kind not in _ANY_ELEMENT else "f" if isinstance(element, ir.FloatType) else "i"
    return f"arith.{kind}{suffix}"
