"""What TableGen's records say of an op's custom syntax, beside its format. C++ is translated into names."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .history import Record

# How `TypesMatchWith` derives one type from another. irupgrade.text.inference says what each name does.
_DERIVATIONS = {
    r"\$_self": "same",
    r"\$_self\.getElementType\(\)|getVectorElementType\(\$_self\)|getElementTypeOrSelf\(\$_self\)": "element",
    r"getI1SameShape\(\$_self\)|VectorType\(VectorType::Builder\(\$_self\)\.setElementType\(.*,1\)\)\)": "booleans",
    r"\$_self\.getInputs\(\)": "inputs",
    r"\$_self\.getResults\(\)": "results",
    r"getTensorTypeFromMemRefType\(\$_self\)": "tensor",
    r"SmallVector<Type,2>\(\$_self\.getNumElements\(\),\$_self\.getElementType\(\)\)": "element",
}
_DEFAULT_DIALECT = re.compile(r'getDefaultDialect\(\)\s*\{\s*return\s*"(\w+)"')


def syntax_facts(records: Record, op: Record) -> Record:
    """The fields of `OpShape` that only custom syntax needs."""
    traits = list(_flattened(records, op["traits"]))
    rules = [rule for trait in traits for rule in _type_rules(trait)]
    default_dialect = _DEFAULT_DIALECT.search(op.get("extraClassDeclaration") or "")
    return {
        "parsed_in_cpp": not op.get("assemblyFormat") and bool(op.get("hasCustomAssemblyFormat") or op.get("parser")),
        "type_rules": sorted([*rules, *_inferred_in_cpp(records, op, rules)]),
        "terminator": next((name for trait in traits if (name := _terminator(records, op, trait))), None),
        "default_dialect": default_dialect and default_dialect[1],
    }


def is_symbol_name(records: Record, attribute: Record) -> bool:
    """Whether a format writes the string as `@name`."""
    base = attribute.get("baseAttr")
    return attribute["!name"] == "SymbolNameAttr" or bool(base and is_symbol_name(records, records[base["def"]]))


def _flattened(records: Record, references: list[Record]) -> Iterator[Record]:
    for trait in (records[reference["def"]] for reference in references):
        if {"TraitList", "OpTraitList"} & set(trait["!superclasses"]):
            yield from _flattened(records, trait["traits"])
        else:
            yield trait


def _type_rules(trait: Record) -> Iterator[list[str]]:
    if "AllTypesMatch" in trait["!superclasses"]:
        first, *others = trait["values"]
        yield from ([first, "equal", other] for other in others)
    elif "TypesMatchWith" in trait["!superclasses"]:
        code = re.sub(r"\s+|(?:::)?\b(?:mlir|llvm|LLVM|memref)::|^::", "", trait["transformer"])
        code = re.sub(r"cast<\w+>\(\$_self\)|\$_self\.cast<\w+>\(\)", "$_self", code)
        derivation = next((name for pattern, name in _DERIVATIONS.items() if re.fullmatch(pattern, code)), "?")
        yield [trait["lhs"], derivation, trait["rhs"]]


def _inferred_in_cpp(records: Record, op: Record, rules: list[list[str]]) -> Iterator[list[str]]:
    """A result that a format leaves out is not simply its constraint's mnemonic, if that type has parameters."""
    syntax, named = op.get("assemblyFormat") or "", {name for source, _, target in rules for name in (source, target)}
    for reference, name in op["results"]["args"] if syntax and "results" not in syntax else ():
        parameters = records[reference["def"]].get("parameters")
        if name and parameters and parameters["args"] and name not in named and not re.search(rf"\${name}\b", syntax):
            yield ["", "?", name]


def _terminator(records: Record, op: Record, trait: Record) -> str | None:
    found = re.match(r"SingleBlockImplicitTerminator<(?:.*::)?(\w+)>", str(trait.get("trait")))
    if not found:
        return None
    dialect = op["opDialect"]["def"]
    siblings = (records[name] for name in records["!instanceof"]["Op"] if name.split("_", 1)[-1] == found[1])
    name = next((each["opName"] for each in siblings if each["opDialect"]["def"] == dialect), None)
    return name and f"{records[dialect]['name']}.{name}"
