"""From the records that `llvm-tblgen --dump-json` prints to the facts that a schema keeps of one dialect."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from irupgrade.schema.history import Record
from irupgrade.schema.registry import all_quirks

from .extract_properties import UNKNOWN_FORM, property_facts
from .extract_syntax import is_symbol_name, syntax_facts
from .predicates import Predicates

_ENUM_CLASSES = ("EnumInfo", "EnumAttrInfo")
# Traits that are about optimisation or C++ and say nothing of an op's form.
_IRRELEVANT_TRAIT = re.compile(r"Interface|Speculat|Effect|Scalariz|Vectoriz|Tensoriz|Normaliz|Commutative|::Trait$")


def dialect_record(records: Record, dialect: str) -> Record:
    """The enums, attributes, types and ops of `dialect`, in the form that `store.schema_text` takes."""
    return _Extractor(records, dialect).record()


def dialects_within(records: Record) -> dict[str, int]:
    """The dialects that the records declare, each with its number of ops."""
    classes = records["!instanceof"]
    counts = {records[name]["name"]: 0 for name in classes.get("Dialect", ())}
    for name in classes.get("Op", ()):
        counts[records[records[name]["opDialect"]["def"]]["name"]] += 1
    return counts


def _without_defaults(**fields: Any) -> Record:
    defaults = {"constraint": True, "count": "one"}
    return {key: value for key, value in fields.items() if value and value != defaults.get(key)}


def _syntax(record: Record) -> str | None:
    return " ".join((record.get("assemblyFormat") or "").split()) or None


class _Extractor:
    def __init__(self, records: Record, dialect: str) -> None:
        self._records, self._dialect = records, dialect
        self._used_enums: dict[str, Record] = {}
        classes: dict[str, Any] = {}
        for quirks in all_quirks():
            classes |= quirks.cpp_constraints
        self._predicates = Predicates(records, classes)
        for enum in self._instances(*_ENUM_CLASSES):
            if enum.get("baseAttrClass") and enum["genSpecializedAttr"]:
                name, namespace = enum["specializedAttrClassName"], enum["cppNamespace"].rpartition("::")[2]
                # The namespace tells the class from an AttrDef of the same name.
                classes[name] = classes[f"{namespace}::{name}"] = self._predicates.constraint(
                    self._get(enum["baseAttrClass"])
                )
        for sigil, base in (("#", "AttrDef"), ("!", "TypeDef")):
            for definition in self._instances(base):
                if definition.get("mnemonic") and (owner := self._get(definition["dialect"])["name"]) != "builtin":
                    namespace = self._get(definition["dialect"])["cppNamespace"].rpartition("::")[2]
                    name, kind = definition["cppClassName"], f"{sigil}{owner}.{definition['mnemonic']}"
                    classes.setdefault(f"{namespace}::{name}", kind)
                    classes[name] = kind

    def record(self) -> Record:
        dialect = next(each for each in self._instances("Dialect") if each["name"] == self._dialect)
        ops = [self._op(op) for op in self._instances("Op") if self._get(op["opDialect"])["name"] == self._dialect]
        attributes, types = (
            [self._definition(each) for each in self._instances(base) if self._is_named_by(dialect, each)]
            for base in ("AttrDef", "TypeDef")
        )
        for enum in self._instances(*_ENUM_CLASSES):
            if enum["cppNamespace"].strip(":") == dialect["cppNamespace"].strip(":"):
                self._used_enums.setdefault(enum["className"], enum)
        # The switch came with properties. A release that has them and no switch uses them in every dialect.
        has_properties = "Property" in self._records["!instanceof"]
        return {
            "uses_properties": bool(dialect.get("usePropertiesForAttributes", has_properties)),
            "enums": [self._enum(enum) for enum in self._used_enums.values()],
            "attributes": attributes,
            "types": types,
            "ops": ops,
        }

    def _get(self, reference: Record) -> Record:
        record: Record = self._records[reference["def"]]
        return record

    def _instances(self, *classes: str) -> list[Record]:
        names = {name for base in classes for name in self._records["!instanceof"].get(base, ())}
        return [self._records[name] for name in sorted(names)]

    def _is_named_by(self, dialect: Record, definition: Record) -> bool:
        # Builtin attributes and types have a grammar of their own, and no mnemonics in the sense of the others.
        return (
            self._get(definition["dialect"]) is dialect and self._dialect != "builtin" and bool(definition["mnemonic"])
        )

    def _arguments(self, dag: Record) -> Iterator[tuple[str, Record]]:
        for reference, name in dag["args"]:
            record = self._get(reference) if isinstance(reference, dict) else {"!superclasses": []}
            yield name or "", self._get(record["constraint"]) if "OpVariable" in record["!superclasses"] else record

    def _op(self, op: Record) -> Record:
        arguments = list(self._arguments(op["arguments"]))

        def of_class(base: str) -> list[tuple[str, Record]]:
            return [(name, record) for name, record in arguments if base in record["!superclasses"]]

        operands = [self._values(*each) for each in of_class("TypeConstraint")]
        results = [self._values(*each) for each in self._arguments(op["results"])]
        return _without_defaults(
            name=f"{self._dialect}.{op['opName']}",
            operands=operands,
            results=results,
            regions=[self._blocks(*each) for each in self._arguments(op["regions"])],
            successors=[self._blocks(*each) for each in self._arguments(op["successors"])],
            attributes=[self._attribute(*each) for each in sorted(of_class("Attr"), key=lambda each: each[0])],
            properties=[self._property(*each) for each in of_class("Property")]
            + ([{"name": "", **UNKNOWN_FORM}] if op.get("useCustomPropertiesEncoding") else []),
            traits=sorted(set(self._traits(op["traits"]))),
            syntax=_syntax(op),
            **syntax_facts(self._records, op, operands + results),
        )

    def _values(self, name: str, record: Record) -> Record:
        classes = record["!superclasses"]
        count = "variadic" if "Variadic" in classes else "optional" if "Optional" in classes else "one"
        return {"name": name, **_without_defaults(count=count, constraint=self._predicates.constraint(record))}

    def _blocks(self, name: str, record: Record) -> Record:
        variadic = {"VariadicRegion", "VariadicSuccessor"} & set(record["!superclasses"])
        return {"name": name, **_without_defaults(count="variadic" if variadic else "one")}

    def _attribute(self, name: str, record: Record) -> Record:
        enum = self._enum_within(record)
        return _without_defaults(
            name=name,
            constraint=self._predicates.constraint(record),
            optional=bool(record["isOptional"] or record["defaultValue"]),
            default=record["defaultValue"] and self._default(record["defaultValue"], enum),
            enum=enum and enum["className"],
            populated=bool(record["defaultValue"] and not record["isOptional"]),
            symbol=is_symbol_name(self._records, record),
        )

    def _property(self, name: str, record: Record) -> Record:
        facts, enum = property_facts(self._records, record, self._instances(*_ENUM_CLASSES))
        if enum:
            self._used_enums[enum["className"]] = enum
            # A property that does not convert to an integer converts to the enum's own attribute.
            if "IntegerAttr" not in record["convertToAttribute"]:
                wrappers = (each for each in self._instances("EnumAttr") if self._get(each["enum"]) is enum)
                mnemonic = next((each["mnemonic"] for each in wrappers), None)
                facts = {"enum": enum["className"], "mnemonic": mnemonic, **facts} if mnemonic else UNKNOWN_FORM
        return {"name": name, **facts}

    def _enum_within(self, record: Record) -> Record | None:
        if set(_ENUM_CLASSES) & set(record["!superclasses"]):
            return self._used_enums.setdefault(record["className"], record)
        inner = record.get("enum") or record.get("baseAttr") or record.get("elementAttr")
        if not inner and "EnumAttr" in record["!superclasses"]:  # in LLVM 14 only its C++ type names the enum
            enums = {f"{each['cppNamespace']}::{each['className']}": each for each in self._instances(*_ENUM_CLASSES)}
            return self._enum_within(enums[record["returnType"]])
        return self._enum_within(self._get(inner)) if inner else None

    def _default(self, code: str, enum: Record | None) -> str:
        if "getDefault" in code:
            return "computed"
        text = re.sub(r"static_cast<\w+>\((\w+)\)", r"\1", code).replace(" ", "").strip('"').rpartition("::")[2]
        cases = {case["symbol"]: case["str"] for case in map(self._get, enum["enumerants"])} if enum else {}
        return str(cases.get(text, text.replace("{", "[").replace("}", "]")))

    def _traits(self, references: list[Record]) -> Iterator[str]:
        for trait in map(self._get, references):
            if "TraitList" in trait["!superclasses"] or "OpTraitList" in trait["!superclasses"]:
                yield from self._traits(trait["traits"])
            elif "NativeTrait" in trait["!superclasses"] and "InterfaceTrait" not in trait["!superclasses"]:
                name = trait["trait"].partition("<")[0]
                if not _IRRELEVANT_TRAIT.search(name):
                    yield name.rpartition("::")[2]

    def _enum(self, enum: Record) -> Record:
        cases = {case["str"]: case["value"] for case in map(self._get, enum["enumerants"])}
        bits = any(name.startswith("BitEnum") for name in enum["!superclasses"])
        return {"name": enum["className"], "cases": cases, **_without_defaults(bits=bits)}

    def _definition(self, definition: Record) -> Record:
        enum = self._enum_within(definition)
        parameters = [
            _without_defaults(
                name=name, count="optional" if each.get("isOptional") or each.get("defaultValue") else "one"
            )
            for name, each in self._arguments(definition["parameters"])
        ]
        return _without_defaults(
            name=definition["mnemonic"],
            parameters=parameters,
            enum=enum and enum["className"],
            syntax=_syntax(definition),
        )
