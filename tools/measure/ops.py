"""Probing one op of a wheel. Generated verifiers check counts, then attributes, operands and results, in order."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from irupgrade.schema.history import Record

from . import samples
from .wheel import Wheel

_COUNT_ERROR = r"(expected \d+( or more)?|requires (zero|one|a single)) {0}|{0} group starting at"


def attribute_candidates(wheel: Wheel, dialect: str, declared: set[str]) -> list[str]:
    candidates = declared | set(wheel.ask("attribute_name_candidates", dialect))
    return sorted(name for name in candidates if not re.search(r"_segment_sizes|SegmentSizes", name))


def inherent_names(wheel: Wheel, op: str, candidates: Iterable[str]) -> list[str]:
    """An op keeps an attribute that it does not know, and takes or drops one that it does."""
    marked = dict.fromkeys(candidates, "strided<[]>")
    discardable = wheel.ask("generic_form", op, marked).rpartition(" {")[2]
    return sorted(marked.keys() - set(re.findall(r"(\w+) = strided", discardable)))


def initial_properties(wheel: Wheel, op: str) -> str:
    """What an op holds before it is given anything: its defaults, and a zero for each segment."""
    found = re.search(r"<\{(.*)\}>", wheel.ask("generic_form", op, {}))
    return found[1] if found else ""


def segment_count(wheel: Wheel, op: str, side: str) -> int | None:
    found = re.search(rf"(?i){side}_?segment_?sizes = array<i32: ([^>]*)>", initial_properties(wheel, op))
    return len(found[1].split(",")) if found else None


def stored_kinds(wheel: Wheel, op: str, name: str, kinds: Mapping[str, str]) -> list[str]:
    """The kinds that the op keeps under `name`. It drops an attribute of another C++ class."""

    def keeps(text: str) -> bool:
        form = wheel.ask("generic_form", op, {name: text})
        return bool(re.search(rf"[{{ ]{name}\b", form))

    return [kind for kind, text in kinds.items() if keeps(text)]


class Probe:
    """An op of the shape `record`, with values that get as far through the verifier as samples can take it."""

    def __init__(self, wheel: Wheel, record: Record, attribute_samples: Iterable[str]) -> None:
        self._wheel, self._record, self._attribute_samples = wheel, record, list(attribute_samples)
        self.attributes: dict[str, str] = {}
        self.types = {side: [samples.NO_VALUE_TYPE] * len(record.get(f"{side}s", ())) for side in ("operand", "result")}

    def error(self, attributes: Mapping[str, str] | None = None, **types: list[str]) -> str:
        types = {**self.types, **types}
        given = dict(self.attributes if attributes is None else attributes)
        for side, values in types.items():
            if f"AttrSized{side.title()}Segments" in self._record.get("traits", ()):
                given[f"{side}SegmentSizes"] = f"array<i32: {', '.join('1' * len(values))}>"
        counts = [len(self._record.get(part, ())) for part in ("regions", "successors")]
        # Only hand-written verifiers crash, and they run after all that is measured here.
        return self._wheel.ask("verifier_error", self._record["name"], given, *types.values(), *counts) or ""

    def supply_required_attributes(self) -> tuple[set[str], bool]:
        """The names that the verifier asks for, and whether it was content in the end."""
        required: set[str] = set()
        while found := re.search(r"requires attribute '(\w+)'", self.error()):
            required.add(name := found[1])
            if not self._supply(name):
                return required, False
        while found := re.search(r"attribute '(\w+)' failed to satisfy", self.error()):
            if not self._supply(found[1]):
                break
        return required, True

    def _supply(self, name: str) -> bool:
        text = next((text for text in self._attribute_samples if self.takes_attribute(name, text)), None)
        if text is not None:
            self.attributes[name] = text
        return text is not None

    def takes_attribute(self, name: str, text: str) -> bool:
        if not stored_kinds(self._wheel, self._record["name"], name, {text: text}):
            return False
        return f"attribute '{name}'" not in self.error({**self.attributes, name: text})

    def takes_count(self, side: str, count: int) -> bool:
        error = self.error(None, **{side: ["f32" if side == "result" else "i32"] * count})
        return not re.search(_COUNT_ERROR.format(side), error)
