"""What TableGen's records say of an op's custom syntax, beside its format. C++ is translated into names."""

from __future__ import annotations

import re
from collections.abc import Iterator

from irupgrade.schema.history import Record
from irupgrade.schema.registry import built_in_dialects

# How `TypesMatchWith` derives one type from another. irupgrade.text.ops.inference says what each name does.
_DERIVATIONS = {
    r"\$_self": "same",
    r"\$_self\.getElementType\(\)|getVectorElementType\(\$_self\)|getElementTypeOrSelf\(\$_self\)": "element",
    r"getI1SameShape\(\$_self\)|VectorType\(VectorType::Builder\(\$_self\)\.setElementType\(.*,1\)\)\)": "booleans",
    r"\$_self\.getInputs\(\)": "inputs",
    r"\$_self\.getResults\(\)": "results",
    r"getTensorTypeFromMemRefType\(\$_self\)": "tensor",
    r"SmallVector<Type,2>\(\$_self\.getNumElements\(\),\$_self\.getElementType\(\)\)": "element",
}
_PLAIN_BUILDER = re.compile(r"\$_builder\.getType<[\w:]+>\(0?\)|[\w:]+::get\(\$_builder\.getContext\(\)(,0)?\)")
_DEFAULT_DIALECT = re.compile(r'getDefaultDialect\(\)\s*\{\s*return\s*"(\w+)"')


def syntax_facts(records: Record, op: Record, groups: list[Record]) -> Record:
    """The fields of `OpShape` that only custom syntax needs. `groups` are the op's operands and results."""
    traits = list(_flattened(records, op["traits"]))
    rules = [rule for trait in traits for rule in _type_rules(records, trait)]
    return {
        "parsed_in_cpp": not op.get("assemblyFormat") and bool(op.get("hasCustomAssemblyFormat") or op.get("parser")),
        "type_rules": sorted([*rules, *_built_in_cpp(records, op, groups, rules)]),
        "terminator": next((name for trait in traits if (name := _terminator(records, op, trait))), None),
        "default_dialect": _default_dialect(records, op, traits),
    }


def _default_dialect(records: Record, op: Record, traits: list[Record]) -> str | None:
    """Without the interface, nothing calls the function. One that is written in C++ is taken to name the op's own."""
    asked = [each for each in traits if each.get("cppInterfaceName", each.get("cppClassName")) == "OpAsmOpInterface"]
    if asked and (found := _DEFAULT_DIALECT.search(op.get("extraClassDeclaration") or "")):
        return found[1]
    own: str = records[op["opDialect"]["def"]]["name"]
    is_in_cpp = any("getDefaultDialect" in each.get("alwaysOverriddenMethods", ()) for each in asked)
    return own if is_in_cpp and own in built_in_dialects() else None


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


def _type_rules(records: Record, trait: Record) -> Iterator[list[str]]:
    if "AllTypesMatch" in trait["!superclasses"]:
        first, *others = trait["values"]
        yield from ([first, "equal", other] for other in others)
    elif "TypesMatchWith" in trait["!superclasses"]:
        code = re.sub(r"\s+|(?:::)?\b(?:mlir|llvm)::|(?:::)?\b\w+::(?=get\w+\(\$_self)|^::", "", trait["transformer"])
        if _is_sole_parameter(records, code):
            yield [trait["lhs"], "parameter", trait["rhs"]]
            return
        code = re.sub(r"cast<[\w:]+>\(\$_self\)|\$_self\.cast<[\w:]+>\(\)", "$_self", code)
        derivation = next((name for pattern, name in _DERIVATIONS.items() if re.fullmatch(pattern, code)), "?")
        yield [trait["lhs"], derivation, trait["rhs"]]


def _built_in_cpp(records: Record, op: Record, groups: list[Record], rules: list[list[str]]) -> Iterator[list[str]]:
    """A type that a format leaves out is not simply its constraint's mnemonic, if it has parameters."""
    syntax, named = op.get("assemblyFormat") or "", {name for source, _, target in rules for name in (source, target)}
    declared = [*op["arguments"]["args"], *op["results"]["args"]]
    by_name = {name: records[each["def"]] for each, name in declared if isinstance(each, dict)}
    is_built_in = records[op["opDialect"]["def"]]["name"] in built_in_dialects()  # their own syntax knows those
    for group in groups if syntax and not is_built_in else ():
        name, record = group["name"], by_name.get(group["name"], {})
        while inner := record.get("constraint") or record.get("baseType"):
            record = records[inner["def"]]
        builder = re.sub(r"\s", "", record.get("builderCall") or "")
        is_plain = _PLAIN_BUILDER.fullmatch(builder) if builder else not record.get("parameters", {}).get("args")
        is_written = re.search(rf"type\(\s*(\${name}\b|operands|results)|functional-type", syntax)
        if name and name not in named and "'!" in repr(group.get("constraint")) and not (is_plain or is_written):
            yield ["", "?", name]


def _is_sole_parameter(records: Record, code: str) -> bool:
    """Whether the code takes the `T` out of a `!dialect.mnemonic<T>`."""
    found = re.fullmatch(r"(?:cast<([\w:]+)>\(\$_self\)|\$_self\.cast<([\w:]+)>\(\))\.get(\w+)\(\)", code)
    for each in (records[name] for name in records["!instanceof"].get("TypeDef", ())) if found else ():
        if found and each["cppClassName"] == (found[1] or found[2]).rpartition("::")[2]:
            names = [str(name).lower() for _, name in each["parameters"]["args"]]
            return names == [found[3].lower()] and records[each["dialect"]["def"]]["name"] not in built_in_dialects()
    return False


def _terminator(records: Record, op: Record, trait: Record) -> str | None:
    found = re.match(r"SingleBlockImplicitTerminator<(?:.*::)?(\w+)>", str(trait.get("trait")))
    if not found:
        return None
    dialect = op["opDialect"]["def"]
    siblings = (records[name] for name in records["!instanceof"]["Op"] if name.split("_", 1)[-1] == found[1])
    name = next((each["opName"] for each in siblings if each["opDialect"]["def"] == dialect), None)
    return name and f"{records[dialect]['name']}.{name}"
