"""The schema of a release that has a wheel and no TableGen files, from the schemas on either side of it.

What both neighbours say alike is taken to hold in between. Wherever they differ, the wheel decides.
"""

from __future__ import annotations

import copy
import json
import re
from collections.abc import Iterator
from typing import Any

from irupgrade.schema.history import Record

from . import ops, samples
from .wheel import Wheel


def by_name(records: list[Record]) -> dict[str, Record]:
    return {record["name"]: record for record in records}


def enum_samples(wheel: Wheel, dialect: str, records: list[Record]) -> dict[str, str]:
    """A value of each of the dialect's enum attributes, under its constraint."""
    found = {}
    for record in records:
        enums = by_name(record["enums"])
        for each in record["attributes"]:
            if "enum" in each:
                case = next(iter(enums[each["enum"]]["cases"]))
                for text in (f"#{dialect}.{each['name']}<{case}>", f"#{dialect}<{each['name']} {case}>"):
                    if wheel.ask("parse_error", text) == "":
                        found[f"#{dialect}.{each['name']}"] = text
    return found


def measure_release(wheel: Wheel, dialect: str, older: Record, newer: Record) -> Record:
    """`older` and `newer` are what `dialect_record` gave for the neighbours."""
    known = sorted(by_name(older["ops"]).keys() | by_name(newer["ops"]).keys())
    if not wheel.ask("registered", known):
        # Nothing can be asked, so only what is in both neighbours counts, in its newer form.
        kept = {part: by_name(older[part]) for part in ("enums", "attributes", "types", "ops")}
        return {**newer, **{part: [each for each in newer[part] if each["name"] in kept[part]] for part in kept}}
    if strangers := set(wheel.ask("registered", wheel.ask("op_name_candidates", dialect))) - set(known):
        raise SystemExit(f"{wheel.name} has ops that neither neighbour describes: {', '.join(sorted(strangers))}")
    return _Measurement(wheel, dialect, older, newer).record(wheel.ask("registered", known))


class _Measurement:
    def __init__(self, wheel: Wheel, dialect: str, older: Record, newer: Record) -> None:
        self._wheel, self._dialect, self._sides = wheel, dialect, (older, newer)
        self._kinds = {**samples.STORAGE_KINDS, **enum_samples(wheel, dialect, [older, newer])}
        self._attribute_samples = list(dict.fromkeys([*samples.ATTRIBUTES, *self._kinds.values()]))
        declared = {name for side in self._sides for op in side["ops"] for name in _field_names(op)}
        self._candidates = ops.attribute_candidates(wheel, dialect, declared)
        self._decided: dict[str, Any] = {}

    def record(self, op_names: list[str]) -> Record:
        parts = {
            "ops": [self._op(name) for name in op_names],
            "attributes": list(self._definitions("attributes", "#")),
            "types": list(self._definitions("types", "!")),
        }
        return {**self._sides[1], **parts, "enums": list(self._enums(json.dumps(parts)))}

    def _versions(self, section: str, name: str) -> list[Record]:
        return [each for side in self._sides for each in side[section] if each["name"] == name]

    def _names(self, section: str) -> list[str]:
        return sorted({each["name"] for side in self._sides for each in side[section]})

    def _op(self, name: str) -> Record:
        versions = self._versions("ops", name)
        inherent = ops.inherent_names(self._wheel, name, self._candidates)
        if versions[0] == versions[-1] and len(versions) == 2 and inherent == _field_names(versions[0]):
            return versions[0]
        # The newer neighbour wins a tie.
        closest = min(reversed(versions), key=lambda each: self._distance(each, inherent))
        record = copy.deepcopy(closest)
        record["attributes"] = [self._attribute(name, each, [closest, *versions]) for each in inherent]
        initial = ops.initial_properties(self._wheel, name)
        natives = [each for each in record.get("properties", ()) if each["name"] not in inherent]
        record["properties"] = [each for each in natives if each["name"] in initial]
        probe = ops.Probe(self._wheel, record, self._attribute_samples)
        self._settle_attributes(record, probe, versions)
        self._settle_types(record, probe, versions)
        if "syntax" in record:
            record["syntax"] = _without_groups_of(record["syntax"], set(_field_names(closest)) - set(inherent))
        order = [*closest, *record]
        return {key: record[key] for key in sorted(record, key=order.index) if record[key] != []}

    def _distance(self, version: Record, inherent: list[str]) -> tuple[int, int]:
        """How many of its operand and result lists, and how many of its attributes, are not the wheel's."""
        probe, wrong = ops.Probe(self._wheel, version, self._attribute_samples), 0
        probe.supply_required_attributes()
        for side in ("operand", "result"):
            groups = version.get(f"{side}s", [])
            segmented = f"AttrSized{side.title()}Segments" in version.get("traits", ())
            if ops.segment_count(self._wheel, version["name"], side) != (len(groups) if segmented else None):
                wrong += 2
            elif not segmented:
                wrong += probe.counts_taken(side) != ops.counts_allowed(groups)
        return wrong, len(set(inherent) ^ set(_field_names(version)))

    def _attribute(self, op: str, name: str, versions: list[Record]) -> Record:
        for version in versions:
            if found := by_name(version.get("attributes", [])).get(name):
                return dict(found)
        default = re.search(rf"\b{name} = #[\w.]+<(\w+)>", ops.initial_properties(self._wheel, op))
        if default:  # the op always shows a value, so its kind is that of the default
            kind = default[0].partition(" = ")[2].partition("<")[0]
            enum = self._versions("attributes", kind.partition(".")[2])[-1]["enum"]
            shown = {"optional": True, "default": default[1], "enum": enum, "populated": True}
            return {"name": name, "constraint": kind, **shown}
        kinds = ops.stored_kinds(self._wheel, op, name, self._kinds)
        return {"name": name, "constraint": kinds[-1] if kinds else "?", "optional": True}

    def _settle_attributes(self, record: Record, probe: ops.Probe, versions: list[Record]) -> None:
        required, complete = probe.supply_required_attributes()
        for at, field in enumerate(record["attributes"]):
            name = field["name"]
            forms = [each for version in versions for each in version.get("attributes", ()) if each["name"] == name]
            if name in required:
                field = {key: field[key] for key in field if key not in ("optional", "default", "populated")}
            elif complete and not field.get("optional"):
                field = next((dict(each) for each in forms if each.get("optional")), field)
            if complete and len(forms) == 2 and forms[0].get("constraint") != forms[1].get("constraint"):
                verdicts = {text: probe.takes_attribute(name, text) for text in samples.ATTRIBUTES}
                field["constraint"] = _closest_constraint(forms, verdicts, is_type=False)
            record["attributes"][at] = field

    def _settle_types(self, record: Record, probe: ops.Probe, versions: list[Record]) -> None:
        reached = "attribute '" not in probe.error()
        for side in ("operand", "result"):
            for position, group in enumerate(record.get(f"{side}s", ())):
                forms = [_counterpart(version.get(f"{side}s", []), group, position) for version in versions]
                constraints = [each.get("constraint", True) for each in forms]
                if constraints[0] != constraints[-1]:
                    summary = probe.type_error(side, position, samples.NO_VALUE_TYPE) if reached else None
                    key = json.dumps([constraints, summary])
                    if key not in self._decided:
                        disputed = _disputed(forms, samples.TYPES, is_type=True) if summary else []
                        verdicts = {text: not probe.type_error(side, position, text) for text in disputed}
                        self._decided[key] = _closest_constraint(forms, verdicts, is_type=True)
                    group["constraint"] = self._decided[key]
                    if group["constraint"] is True:
                        del group["constraint"]
                constraint = group.get("constraint", True)
                likely = (each for each in samples.TYPES if samples.allows(constraint, each, is_type=True) is not False)
                taken = next((each for each in likely if reached and not probe.type_error(side, position, each)), None)
                reached = taken is not None
                probe.types[side][position] = taken or samples.NO_VALUE_TYPE

    def _definitions(self, section: str, sigil: str) -> Iterator[Record]:
        for name in self._names(section):
            versions, prefix = self._versions(section, name), f"{sigil}{self._dialect}.{name}"
            if len(versions) > 1 and versions[: len(versions) // 2] == versions[len(versions) // 2 :]:
                yield from versions[: len(versions) // 2]  # a mnemonic can be shared, as `vec` is
            elif not re.search(r"unknown\s+(\w+ )?(attribute|type)", self._wheel.ask("parse_error", prefix)):
                yield self._definition(prefix, versions)

    def _definition(self, prefix: str, versions: list[Record]) -> Record:
        listed = [by_name(each.get("parameters", [])) for each in versions]
        everywhere = listed[0].keys() & listed[-1].keys() if len(versions) == 2 else set()
        is_struct = "struct(" in versions[-1].get("syntax", "")

        def has(name: str) -> bool:
            if is_struct:
                return "unknown struct parameter" not in self._wheel.ask("parse_error", f"{prefix}<{name} = >")
            return len(versions) == 1 or (
                name.endswith("Type") and not self._wheel.ask("parse_error", f"{prefix}<i32>")
            )

        present = {name for each in listed for name in each if name in everywhere or has(name)}
        closest = min(reversed(versions), key=lambda each: len(present ^ by_name(each.get("parameters", [])).keys()))
        if present == by_name(closest.get("parameters", [])).keys():
            return closest
        return {**versions[-1], "parameters": [each for name, each in listed[-1].items() if name in present]}

    def _enums(self, users: str) -> Iterator[Record]:
        generated = self._wheel.ask("enums")
        for name in self._names("enums"):
            versions = self._versions("enums", name)
            if len(versions) == 2 and versions[0] == versions[1]:
                yield versions[0]
            elif len(versions) == 1:
                yield from versions if f'"enum": "{name}"' in users else ()
            else:
                # An enum may belong to another dialect, as the kinds of `memref.atomic_rmw` do.
                owners = [key for key in (f"{self._dialect}.{name}", f"arith.{name}") if key in generated]
                if not owners:
                    raise SystemExit(f"{self._wheel.name} has no bindings for the enum {name}, which changes")
                cases = generated[owners[0]]
                yield next((each for each in versions if each["cases"] == cases), {**versions[-1], "cases": cases})


def _field_names(op: Record) -> list[str]:
    return sorted(each["name"] for part in ("attributes", "properties") for each in op.get(part, ()))


def _counterpart(groups: list[Record], group: Record, position: int) -> Record:
    return by_name(groups).get(group["name"]) or (groups[position] if position < len(groups) else group)


def _disputed(forms: list[Record], texts: Any, *, is_type: bool) -> list[str]:
    def refusals(text: str) -> set[bool]:
        return {samples.allows(each.get("constraint", True), text, is_type=is_type) is False for each in forms}

    return [text for text in texts if len(refusals(text)) == 2]


def _closest_constraint(forms: list[Record], verdicts: dict[str, bool], *, is_type: bool) -> Any:
    """The constraint that gives the wheel's verdicts where the two differ. Failing that, what either allows."""
    constraints = [each.get("constraint", True) for each in forms]
    disputed = _disputed(forms, verdicts, is_type=is_type)
    for constraint in constraints if disputed else ():
        if all((samples.allows(constraint, text, is_type=is_type) is not False) == verdicts[text] for text in disputed):
            return constraint
    if not _disputed(forms, samples.TYPES if is_type else samples.ATTRIBUTES, is_type=is_type):
        return constraints[0]
    return True if True in constraints else ["any", *constraints]


def _without_groups_of(syntax: str, absent: set[str]) -> str:
    """Drop the optional groups that print attributes which the op does not have yet."""
    for name in sorted(absent):
        syntax = re.sub(rf" ?\((?:`[^`]*`| )*\${name}\^(?:`[^`]*`| )*\)\?", "", syntax)
    return syntax
