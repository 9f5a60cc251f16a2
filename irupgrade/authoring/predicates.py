"""Translating TableGen's predicates, which are C++, into the constraints that a schema stores."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from irupgrade.schema.constraints import KINDS, UNKNOWN
from irupgrade.schema.history import Record

_SIGNEDNESS = {"Signless": ("i", "signless"), "Signed": ("si", "signed"), "Unsigned": ("ui", "unsigned")}
_FLOAT_CLASS = re.compile(r"(B?)Float(TF)?(\d\w*)Type")
_ACCESSORS = {
    "$.getElementType()": "element",
    "getVectorElementType($)": "element",
    "$.getType()": "type",
    "$.getTypeValue()": "value",
}
_COMPARISON = r"(==|!=|>=|<=|>|<)(-?\d+)"
_LEAVES: list[tuple[str, Callable[[re.Match[str]], Any]]] = [
    (r"true", lambda m: True),
    (r"\$\.is(Signless|Signed|Unsigned)Integer\((\d+)\)", lambda m: _SIGNEDNESS[m[1]][0] + m[2]),
    (r"\$\.is(Signless|Signed|Unsigned)Integer\(\)", lambda m: _SIGNEDNESS[m[1]][1]),
    (r"\$\.isSignlessIntOrIndex\(\)", lambda m: ["any", "signless", "IndexType"]),
    (r"\$\.isIndex\(\)", lambda m: "IndexType"),
    (r"\$\.is((?:B|T)?F\d+)\(\)", lambda m: m[1].lower()),
    (r"\$\.isFloat(\dE\w+)\(\)", lambda m: f"f{m[1]}"),
    (r"\$\.hasTrait<ValueSemantics>\(\)", lambda m: ["any", "TensorType", "VectorType"]),
    (r"\$\.hasRank\(\)", lambda m: ["rank", ">=", 0]),
    (r"\$\.hasStaticShape\(\)", lambda m: "static"),
    (r"\$\.isScalable\(\)", lambda m: "scalable"),
    (rf"\$\.getRank\(\){_COMPARISON}", lambda m: ["rank", m[1], int(m[2])]),
    (rf"\$\.size\(\){_COMPARISON}", lambda m: ["size", m[1], int(m[2])]),
    (rf"\$\.getInt\(\){_COMPARISON}", lambda m: ["integer", m[1], int(m[2])]),
    (r"\$\.getValue\(\)\.isStrictlyPositive\(\)", lambda m: ["integer", ">", 0]),
    (r"\$\.getValue\(\)\.isNegative\(\)", lambda m: ["integer", "<", 0]),
    (rf"\$\.getStorageTypeIntegralWidth\(\){_COMPARISON}", lambda m: ["storage", m[1], int(m[2])]),
    (rf"all_of\(\$\.getShape\(\),\[\]\(autov\)\{{returnv{_COMPARISON};\}}\)", lambda m: ["dims", m[1], int(m[2])]),
    (r'\$\.getValue\(\)=="([^"]*)"', lambda m: ["string", m[1]]),
]


class Predicates:
    """`classes` gives the constraint for each C++ class and predicate that the dialects define."""

    def __init__(self, records: Record, classes: Mapping[str, Any]) -> None:
        self._records, self._classes = records, classes

    def constraint(self, record: Record) -> Any:
        """The constraint of an attribute or a type. What cannot be translated is `?`, which refuses nothing."""
        return self._predicate(record["predicate"]) if record.get("predicate") else True

    def _predicate(self, reference: Record) -> Any:
        record = self._records[reference["def"]]
        classes = record["!superclasses"]
        if reference["def"] == "IsTokenTypePred":
            return "TokenType"
        if "CPred" in classes:
            return self._expression(_normalize(record["predExpr"]))
        children = [self._predicate(child) for child in record["children"]]
        if "And" in classes or "Or" in classes:
            return _combine("all" if "And" in classes else "any", children)
        if "Neg" in classes:
            # LLVM 23 adds this to nearly every constraint. Without it, an op that is otherwise the same has one shape.
            return True if record["children"][0]["def"] == "IsTokenTypePred" else _apply("not", children[0])
        if "Concat" in classes:
            over_array = "all_of" in record["prefix"]
            return _apply("each" if over_array else _ACCESSORS.get(_normalize(record["suffix"])[3:-1]), children[0])
        replacement = _normalize(record["replacement"])
        # A bare name is the parameter of the lambda that the enclosing Concat opens.
        return children[0] if replacement.isidentifier() else _apply(_ACCESSORS.get(replacement), children[0])

    def _expression(self, text: str) -> Any:
        while text.startswith("(") and text.endswith(")") and _is_balanced(text[1:-1]):
            text = text[1:-1]
        for operator, combiner in (("||", "any"), ("&&", "all")):
            parts = text.split(operator)
            if len(parts) > 1 and all(map(_is_balanced, parts)):
                return _combine(combiner, [self._expression(part) for part in parts])
        if text.startswith("!"):
            return _apply("not", self._expression(text[1:]))
        for call, accessor in _ACCESSORS.items():
            if text.count("$") == 1 and call in text:
                return _apply(accessor, self._expression(text.replace(call, "$")))
        if found := re.fullmatch(r"isa(?:_and_\w+)?<([\w:,]+)>\(\$\)|\$\.isa<([\w:,]+)>\(\)", text):
            return _combine("any", [self._class(name) for name in (found[1] or found[2]).split(",")])
        for pattern, translate in _LEAVES:
            if found := re.fullmatch(pattern, text):
                return translate(found)
        return self._classes.get(text, UNKNOWN)

    def _class(self, qualified: str) -> Any:
        if found := _FLOAT_CLASS.fullmatch(qualified):
            return ("bf" if found[1] else "tf" if found[2] else "f") + found[3]
        if qualified in KINDS and qualified != "TokenType":  # dialects have types of that name too
            return qualified
        if qualified in ("Type", "Attribute"):
            return True
        return self._classes.get("::".join(qualified.split("::")[-2:]), UNKNOWN)


def _normalize(code: str) -> str:
    """Drop blanks, namespaces and casts, which differ between releases, and write `$_self` as `$`."""
    code = re.sub(r"\s+|(?:::)?\b(?:mlir|llvm)::|\b\w+::(?=get\w+Type\()", "", code).replace("$_self", "$")
    code = re.sub(r"(?:cast<TypeAttr>\(\$\)|\$\.cast<TypeAttr>\(\))\.getValue", "$.getTypeValue", code)
    return re.sub(r"\bcast<[\w:]+>\(\$\)|\$\.cast<[\w:]+>\(\)", "$", code)


def _is_balanced(text: str) -> bool:
    depth = 0
    for character in text:
        depth += (character == "(") - (character == ")")
        if depth < 0:
            return False
    return depth == 0


def _apply(operator: str | None, child: Any) -> Any:
    if child is True and operator != "not":
        return True
    return UNKNOWN if operator is None or child == UNKNOWN else [operator, child]


def _combine(operator: str, children: list[Any]) -> Any:
    """Flattened, sorted and without repeats, so that releases that say the same thing store the same thing."""
    flat = [part for child in children for part in (child[1:] if _is(operator, child) else [child])]
    if operator == "any" and any(part is True for part in flat):
        return True
    distinct = {json.dumps(part): part for part in flat if part is not True}
    parts = [distinct[key] for key in sorted(distinct)]
    return True if not parts else parts[0] if len(parts) == 1 else [operator, *parts]


def _is(operator: str, constraint: Any) -> bool:
    return isinstance(constraint, list) and constraint[0] == operator
