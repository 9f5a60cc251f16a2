"""Reading text whose release may be unknown, and finding out which releases its custom syntax fits.

The text is read as the oldest release that fits it, because steps lead from that form to every later one. One op of
each form is then read again as each later release, without its regions.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from irupgrade import ir
from irupgrade.dialects import op_history, schema_releases
from irupgrade.dialects.detect import Clue, best_fitting, detect_revision
from irupgrade.revisions import ANY_REVISION, Revision

from .custom_parser import CustomParser, Site, UnreadableOp
from .draft import Use
from .grammar import full_names
from .layout import Layout
from .scanner import BARE_ID, ParseError

_FIRST_WITH_PROPERTIES = 17


@dataclass
class ParsedText:
    module: ir.Module
    layout: Layout
    detected: tuple[Revision, str]  # the range and the reason for it, or the revision that was given
    release: int  # what the ops in custom syntax were read as
    custom_ops: list[ir.Op]

    @classmethod
    def of(cls, parser: CustomParser, detected: tuple[Revision, str]) -> ParsedText:
        parser.layout.has_custom_syntax = bool(parser.custom_ops)
        parser.layout.remember(parser.module)
        return cls(parser.module, parser.layout, detected, parser.release, parser.custom_ops)


def parse_text(source: ir.SourceText, revision: Revision | None = None) -> ParsedText:
    bounds = revision or ANY_REVISION
    releases = list(bounds.schema_releases)
    parser, clues = _parse_as_oldest(source, releases)
    if parser.layout.dated:
        clues.append(
            ("the spelling of an attribute or type", [bounds.oldest, min(last for _, last in parser.layout.dated)])
        )
    if parser.saw_properties:
        clues.append(("`<{...}>`", [_FIRST_WITH_PROPERTIES, ANY_REVISION.newest]))
    if not parser.samples:
        detected = (revision, "as stated") if revision else detect_revision(parser.module, clues)
        return ParsedText.of(parser, detected)

    trials = _Trials(parser)
    later = [each for each in releases if each >= parser.release]
    named = {written.name: op for op, written in parser.layout.ops.items() if written.start < written.name}
    samples = [
        _Sample(site, trials.readings(site, end, later, named.get(site.start))) for site, end in parser.samples.values()
    ]
    clues += [each.clue() for each in samples]
    found, reason = detect_revision(parser.module, clues, judged=set(parser.custom_ops))
    possible = [each for each in later if found.oldest <= each <= found.newest] or [parser.release]
    with_named_results = {op.name for op in named.values()}
    for sample in samples:
        sample.refuse_if_ambiguous(source, possible, with_named_results)
    if not all(each.reads_alike(parser.release, possible[0]) for each in samples):
        parser = _parse_as_oldest(source, sorted(later, key=lambda each: each < possible[0]))[0]
    return ParsedText.of(parser, (revision, "as stated") if revision else (found, reason))


def _parse_as_oldest(source: ir.SourceText, releases: list[int]) -> tuple[CustomParser, list[Clue]]:
    """Parse as the first of `releases` that can. A release is tried only if it can read the op that failed before."""
    pending = list(releases)
    failures: dict[int, _Failure] = {}
    clues: list[Clue] = []
    while pending:
        parser = CustomParser(source, pending.pop(0), sample=len(releases) > 1)
        try:
            parser.file()
            return parser, clues
        except ParseError as error:
            if not (parser.open_site or parser.custom_ops):
                raise
            site, trials = parser.open_site, _Trials(parser)
            failures[parser.release] = _Failure(parser.release, error, site, trials)
        if site and not _may_continue_an_op(source, site):
            errors = {each: trials.failure(site, each) for each in pending}
            failures |= {each: _Failure(each, error, site, trials) for each, error in errors.items() if error}
            pending = [each for each in pending if each not in failures]
            clues = [(f"the syntax of {_word_at(source, site)}", list(pending))]
    raise max(failures.values(), key=_Failure.progress).explained(releases)


@dataclass
class _Failure:
    release: int
    error: ParseError
    site: Site | None
    trials: _Trials

    def progress(self) -> tuple[int, bool, int]:
        return self.error.offset, isinstance(self.error, UnreadableOp), self.release

    def explained(self, tried: list[int]) -> ParseError:
        """The error, with the releases that could have read the op."""
        error, site = self.error, self.site
        if site is None or isinstance(error, UnreadableOp):
            return error
        fitting = [each for each in schema_releases() if not self.trials.failure(site, each)]
        if not fitting or self.release in fitting:
            return error
        rest = ", and what comes before it does not" if set(fitting) & set(tried) else ""
        hint = f"`{_word_at(error.source, site)}` as written fits {_listed(fitting)}{rest}"
        return ParseError(error.source, error.offset, f"{error.message}. {hint}")


def _word_at(source: ir.SourceText, site: Site) -> str:
    found = BARE_ID.match(source.text, site.start)
    return found[0] if found else ""


def _may_continue_an_op(source: ir.SourceText, site: Site) -> bool:
    """A release may stop short in an op that has since grown, and then takes the next keyword for an op."""
    word = _word_at(source, site)
    names = [name for release in schema_releases() for name in full_names(word, site.default_dialect, release)]
    return "." not in word and not any(map(op_history, names))


def _listed(releases: list[int]) -> str:
    if releases == list(range(releases[0], releases[-1] + 1)):
        return str(Revision(releases[0], releases[-1]))
    return "LLVM " + ", ".join(map(str, releases))


@dataclass
class _Sample:
    """One op, as each release that can read its text reads it."""

    site: Site
    readings: dict[int, _Reading]

    def clue(self) -> Clue:
        ops = {release: reading.op for release, reading in self.readings.items()}
        return f"the syntax of {next((op.name for op in ops.values()), 'an op')}", best_fitting(ops)

    def reads_alike(self, one: int, other: int) -> bool:
        if one not in self.readings or other not in self.readings:
            return True  # nothing would be gained by reading it as `other`
        first, second = self.readings[one], self.readings[other]
        return first.op.attributes == second.op.attributes and first.outline == second.outline

    def refuse_if_ambiguous(self, source: ir.SourceText, possible: list[int], named: Container[str]) -> None:
        releases = [each for each in possible if each in self.readings]
        for other in releases[1:]:
            if difference := next(self._differences(releases[0], other, named), None):
                name = self.readings[other].op.name
                message = f"LLVM {releases[0]} and LLVM {other} read this `{name}` with different {difference}"
                raise ParseError(source, self.site.start, f"{message}. Say which release wrote it, with `--from`")

    def _differences(self, one: int, other: int, named: Container[str]) -> Iterator[str]:
        """In meaning. How a release stores the same thing is the business of the steps.

        So are its results, unless it is one of the ops whose results are `named` and so can be used.
        """
        first, second = self.readings[one], self.readings[other]
        if first.uses != second.uses:
            yield "operands"
        types = [[each.type for each in reading.op.results] for reading in (first, second)]
        if types[0] != types[1] and first.op.name in named:
            yield "result types"
        shapes = op_history(first.op.name)[one], op_history(second.op.name)[other]
        defaults = {each.name: each.default for each in shapes[0].attributes if each.default}
        for each in shapes[1].attributes:
            default = defaults.get(each.name)
            if default and each.default and each.name not in first.written and not _is_same(default, each.default):
                yield f"defaults for `{each.name}`"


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


class _UnreadRegion(Exception):
    """A trial reached a region that the parse of the file did not get through."""


class _Trials(CustomParser):
    """Reads single ops of a file again, as other releases. It skips their regions and defines nothing."""

    def __init__(self, parser: CustomParser) -> None:
        super().__init__(parser.source, parser.release)
        self.aliases, self.region_ends = parser.aliases, parser.region_ends
        self._attributes: dict[int, tuple[ir.Attribute, int]] = {}
        self._uses: dict[int, ir.Type] = {}

    def readings(self, site: Site, end: int, releases: list[int], named: ir.Op | None) -> dict[int, _Reading]:
        """`named` is the op as it was read, if the text names its results and so says how many there are."""
        readings = {}
        for release in releases:
            try:
                reading = self._read(site, release)
            except (ParseError, _UnreadRegion):
                continue
            if self.last_end == end and not (named and len(named.results) != len(reading.op.results)):
                readings[release] = reading
        return readings

    def failure(self, site: Site, release: int) -> ParseError | None:
        try:
            self._read(site, release)
        except _UnreadRegion:
            return None
        except ParseError as error:
            return error
        return None

    def _read(self, site: Site, release: int) -> _Reading:
        self.release, self.default_dialect, self.position = release, site.default_dialect, site.start
        self._grammars, self._uses = {}, {}
        word = self.peek_word()
        op = self.custom_operation()
        self.custom_ops.clear()
        defaults = self._grammars[word, site.default_dialect].defaults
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
            raise _UnreadRegion
        self.advance(self.region_ends[self.position])
        region = ir.Region()
        region.add_block().arguments = [value for _, value in arguments]
        return region
