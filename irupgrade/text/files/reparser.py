"""Reading single ops of a file again as other releases, to see which of them fit its text and agree on it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from irupgrade import ir
from irupgrade.schema import op_history, schema_cache
from irupgrade.schema.detect import Clue, best_fitting, has_same_shape
from irupgrade.text.nodes.scanner import ParseError
from irupgrade.text.nodes.source_map import SourceMap
from irupgrade.text.ops.asm_parser import Use
from irupgrade.text.ops.custom_parser import CustomParser, Site, UnreadRegion
from irupgrade.text.ops.fields import populated_defaults
from irupgrade.text.ops.lookup import syntax_of


class Ambiguous(ParseError):
    """Two releases read the same text with different meanings."""


@dataclass
class Sample:
    """One op, as each release that can read its text reads it."""

    site: Site
    readings: dict[int, _Reading]

    def keep_what_fits(self, op: ir.Op, source_map: SourceMap) -> None:
        """The text around `op` says how many results it has, if it names them, and what it is given."""
        is_named = source_map.ops[op].start < source_map.ops[op].name
        self.readings = {
            release: reading
            for release, reading in self.readings.items()
            if (_vectors(reading.op), _integers(reading.op)) == (_vectors(op), _integers(op))
            and not (is_named and len(reading.op.results) != len(op.results))
        } or self.readings

    def clue(self) -> Clue:
        ops = {release: reading.op for release, reading in self.readings.items()}
        return f"the syntax of {next((op.name for op in ops.values()), 'an op')}", best_fitting(ops)

    def reads_alike(self, one: int, other: int) -> bool:
        if one not in self.readings or other not in self.readings:
            return other not in self.readings  # then nothing would be gained by reading it as `other`
        first, second = self.readings[one], self.readings[other]
        return first.op.attributes == second.op.attributes and first.outline == second.outline

    def refuse_if_ambiguous(self, source: ir.SourceText, possible: list[int]) -> None:
        releases = [each for each in possible if each in self.readings]
        for other in releases[1:]:
            if difference := next(self._differences(releases[0], other), None):
                name = self.readings[other].op.name
                message = f"LLVM {releases[0]} and LLVM {other} read this `{name}` with different {difference}"
                raise Ambiguous(source, self.site.start, f"{message}. Say which release wrote it, with `--from`")

    def _differences(self, one: int, other: int) -> Iterator[str]:
        """In meaning. How a release stores the same thing is the business of the steps."""
        first, second = self.readings[one], self.readings[other]
        if first is second:
            return
        if first.uses != second.uses:
            yield "operands"
        types = [[each.type for each in reading.op.results] for reading in (first, second)]
        # If their number differs, then either the names in the text settle it, or they have none and nothing uses them.
        if types[0] != types[1] and len(types[0]) == len(types[1]):
            yield "result types"
        shapes = op_history(first.op.name)[one], op_history(second.op.name)[other]
        defaults = {each.name: each.default for each in shapes[0].attributes if each.default}
        for each in shapes[1].attributes:
            default = defaults.get(each.name)
            if default and each.default and each.name not in first.written and not _is_same(default, each.default):
                yield f"defaults for `{each.name}`"


def _vectors(op: ir.Op) -> set[tuple[object, ...]]:
    """The parser's own check of types overlooks which dimensions are scalable."""
    return {(each.type.shape, each.type.scalable) for each in op.operands if isinstance(each.type, ir.VectorType)}


def _integers(op: ir.Op) -> set[ir.Type]:
    """A format may imply an operand's width, and another in each release."""
    return {each.type for each in op.operands if isinstance(each.type, (ir.IntegerType, ir.IndexType))}


def _is_same(one: str, other: str) -> bool:
    """Whether two defaults are the same, or may be: an empty or a computed one has had many spellings."""
    return one.lower() == other.lower() or bool({one, other} & {"[]", "computed"})


@dataclass
class _Reading:
    op: ir.Op
    uses: dict[int, ir.Type] = field(default_factory=dict)  # by offset
    written: frozenset[str] = frozenset()  # the attributes that are not there by default

    @property
    def outline(self) -> tuple[object, ...]:
        """The order of the operands, and what was added to the regions."""
        inner = [each.name for each in self.op.walk()]
        return (*self.uses, *inner)


@schema_cache
def _has_same_grammar(name: str, one: int, other: int) -> bool:
    if not has_same_shape(name, one, other):
        return False
    shape = op_history(name)[one]
    parsers = {
        syntax_of(name.partition(".")[0]).find_parser(name, each, parsed_in_cpp=shape.parsed_in_cpp)
        for each in (one, other)
    }
    defaults = [populated_defaults(shape, each) for each in (one, other)]
    return len(parsers) == 1 and defaults[0] == defaults[1]


class Reparser(CustomParser):
    """Reads single ops of a file again, as other releases. It skips their regions and defines nothing."""

    sees_definitions = False

    def __init__(self, parser: CustomParser) -> None:
        super().__init__(parser.source, parser.release)
        self.aliases, self.region_ends = parser.aliases, parser.region_ends
        self._attributes: dict[int, tuple[ir.Attribute, int]] = {}
        self._uses: dict[int, ir.Type] = {}

    @property
    def release(self) -> int:
        self._asked_for_release = True
        return self._release

    @release.setter
    def release(self, release: int) -> None:
        self._release = release

    def readings(self, site: Site, end: int, releases: list[int]) -> dict[int, _Reading]:
        """A reading that never asked which release it is holds for the next one too, if that has the same grammar."""
        readings: dict[int, _Reading] = {}
        for release in releases:
            last = readings.get(release - 1)
            if last and not self._asked_for_release and _has_same_grammar(last.op.name, release - 1, release):
                readings[release] = last
                continue
            with suppress(ParseError, UnreadRegion):
                reading = self._read(site, release)
                if self.last_end == end:
                    readings[release] = reading
        return readings

    def failure(self, site: Site, release: int) -> ParseError | None:
        try:
            self._read(site, release)
        except UnreadRegion:
            return None
        except ParseError as error:
            return error
        return None

    def _read(self, site: Site, release: int) -> _Reading:
        self.release, self.default_dialect, self.position = release, site.default_dialect, site.start
        self._grammars, self._uses = {}, {}
        word = self.peek_word()
        defaults = self._find_grammar(word, site.start).defaults
        self._asked_for_release = False
        op = self.custom_operation()
        self.custom_ops.clear()
        written = frozenset(name for name, value in op.attributes.items() if value is not defaults.get(name))
        return _Reading(op, self._uses, written)

    def attribute(self) -> ir.Attribute:
        return self._once(super().attribute)

    def elements_of_type(self, type: ir.ShapedType) -> ir.Attribute:
        return self._once(partial(super().elements_of_type, type))

    def _once(self, read: Callable[[], ir.Attribute]) -> ir.Attribute:
        """A large constant is read once for all releases."""
        start = self.position
        if start not in self._attributes:
            self._attributes[start] = read(), self.last_end
        attribute, end = self._attributes[start]
        self.advance(end)
        return attribute

    def resolve(self, use: Use, type: ir.Type) -> ir.Value:
        self._uses[use.start()] = type
        return ir.Value(type)

    def successor(self) -> ir.Block:
        super().successor()
        return ir.Block()

    def region(self, arguments: Sequence[tuple[Use, ir.Value]] = ()) -> ir.Region:
        if not self.at("{"):
            self.expect("{")
        if self.position not in self.region_ends:
            raise UnreadRegion
        self.advance(self.region_ends[self.position])
        region = ir.Region()
        region.add_block().arguments = [value for _, value in arguments]
        return region
