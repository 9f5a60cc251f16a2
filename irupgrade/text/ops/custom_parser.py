"""The parser of a file in which ops may be in the custom syntax of one release."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from irupgrade import ir
from irupgrade.records import dataclass
from irupgrade.schema import find_schema, op_history
from irupgrade.text.custom.registry import NoParser
from irupgrade.text.nodes.literals import NUMBER
from irupgrade.text.nodes.scanner import SUFFIX_ID, ParseError
from irupgrade.text.nodes.strings import BARE_ID

from .grammar import Grammar, full_names, grammar_of
from .parser import VALUE_NAME, Parser
from .state import OperationState, Use

ItemT = TypeVar("ItemT")

_RESULT = rf"%{SUFFIX_ID}(?::\d+)?"
_NEXT_OP = re.compile(rf"{_RESULT}(?:\s*,\s*{_RESULT})*\s*=")
_ATTRIBUTE_START = re.compile(r'["\[@#]|(?:affine_map|affine_set|array|dense|dense_resource|sparse|strided|unit)\b')
_WAYS_OUT = (
    "Name the `*-opt` tool that wrote the file with `--reader TOOL`, or print the file with that tool and"
    " `--mlir-print-op-generic`"
)


class UnreadableOp(ParseError):
    """An op whose custom syntax is unknown, whatever the release."""


@dataclass(frozen=True)
class Site:
    """Where the name of an op in custom syntax stands, and what is needed to read it again."""

    start: int
    default_dialect: str


class CustomParser(Parser):
    """With `sample`, it keeps one op of each form, for finding out which other releases would have read the text."""

    def __init__(self, source: ir.SourceText, release: int, *, sample: bool = False) -> None:
        super().__init__(source)
        self.release = release
        self.samples: dict[Hashable, tuple[Site, int]] | None = {} if sample else None  # each with the op's end
        self.region_ends: dict[int, int] = {}
        self.open_site: Site | None = None  # after an error, the innermost op in custom syntax around it
        self._grammars: dict[tuple[str, str], Grammar] = {}
        self._isolated = False

    def custom_operation(self) -> ir.Op:
        """custom-operation ::= bare-id, and then whatever the op's grammar says"""
        start, outer = self.position, (self.default_dialect, self._isolated)
        word = self.expect_pattern(BARE_ID, "an MLIR op")[0]
        try:
            grammar = self._grammars.get((word, outer[0])) or self._find_grammar(word, start)
            state = OperationState(self, grammar.shape, start)
            if grammar.shape.regions:
                self.default_dialect = grammar.shape.default_dialect or ""
                self._isolated = "IsIsolatedFromAbove" in grammar.shape.traits
            grammar.read(self, state)
            if self.samples is not None:
                self.samples.setdefault((word, outer[0], *_form(state)), (Site(start, outer[0]), self.last_end))
            if grammar.shape.segmented:
                state.add_segment_sizes()
            if grammar.complete:
                grammar.complete(self, state)
        except (ParseError, ir.Malformed) as error:  # the latter from a dialect's type that was read as mere text
            self.open_site = self.open_site or Site(start, outer[0])
            raise (error if isinstance(error, ParseError) else self.error(str(error), start)) from None
        self.default_dialect, self._isolated = outer
        for name, value in grammar.defaults.items():
            state.attributes.setdefault(name, value)
        self.custom_ops.append(state.op)
        return state.op

    def _find_grammar(self, word: str, start: int) -> Grammar:
        names = full_names(word, self.default_dialect, self.release)
        for name in names:
            try:
                grammar = grammar_of(name, self.release)
            except NoParser as missing:
                message = f"irupgrade cannot read `{name}` in custom syntax, as it has no parser for {missing}"
                raise UnreadableOp(self.source, start, f"{message}. {_WAYS_OUT}") from None
            if grammar:
                self._grammars[word, self.default_dialect] = grammar
                return grammar
        dialect, dot, _ = word.partition(".")
        if dot and find_schema(dialect) is None:
            message = f"`{word}` is in the custom syntax of the dialect `{dialect}`, which irupgrade has no schema for"
            ways = f"{_WAYS_OUT}, or have that tool write bytecode with `--emit-bytecode`"
            ways += ", or give the dialect's schema with `--schema`"
            raise UnreadableOp(self.source, start, f"{message}. {ways}")
        if any(self.release in op_history(name) for name in names):
            raise self.error(f"`{word}` has only the generic syntax in LLVM {self.release}", start)
        if "." in word:
            raise self.error(f"LLVM {self.release} has no op `{word}`", start)
        raise self.error(f"expected an MLIR op, and LLVM {self.release} has none called `{word}` here", start)

    def region(self, arguments: Sequence[tuple[Use, ir.Value]] = ()) -> ir.Region:
        """`arguments` are those of the entry block, which then has no label."""
        start, outer, isolated = self.position, self._values, self._isolated
        self._isolated = False
        if isolated:
            self._values = {}
        region = super().region(arguments)
        self._values, self._isolated = outer, isolated
        self.region_ends[start] = self.last_end
        return region

    def ops_within(self, region: ir.Region) -> list[ir.Op]:
        """Of a region that was just read, for a syntax that depends on them. There are none in a trial."""
        return [op for block in region.blocks for op in block.ops]

    @property
    def is_guessing(self) -> bool:
        """Whether the text may be from another release than the one that it is read as."""
        return self.samples is not None

    def at_pattern(self, pattern: re.Pattern[str]) -> bool:
        return pattern.match(self.text, self.position) is not None

    def at_use(self) -> bool:
        """Whether a value follows that is not the result of the next op."""
        if not self.at("%"):
            return False
        return self.text.find("\n", self.last_end, self.position) < 0 or not self.at_pattern(_NEXT_OP)

    def at_attribute(self) -> bool:
        return self.at_pattern(_ATTRIBUTE_START) or self.at_pattern(NUMBER) or self.at_type()

    def series(self, item: Callable[[CustomParser], ItemT], is_next: Callable[[CustomParser], bool]) -> list[ItemT]:
        """(item (`,` item)*)?. A comma that no item follows is left for what comes after."""
        items = [item(self)] if is_next(self) else []
        while items and self.at(","):
            before = self.position, self.last_end
            self.accept(",")
            if not is_next(self):
                self.position, self.last_end = before
                break
            items.append(item(self))
        return items

    def uses(self, brackets: str = "") -> list[Use]:
        """use,*, between the two `brackets` if any are given"""
        if brackets:
            return self.delimited(brackets[0], self.use, brackets[1])
        return self.series(CustomParser.use, CustomParser.at_use)

    def types(self) -> list[ir.Type]:
        """type (`,` type)*"""
        return self.separated(self.type)

    def colon_type(self) -> ir.Type:
        """`:` type"""
        self.expect(":")
        return self.type()

    def type_of(self, kind: type[ItemT], what: str) -> ItemT:
        return self._of_kind(self.type, kind, what)

    def attribute_of(self, kind: type[ItemT], what: str) -> ItemT:
        return self._of_kind(self.attribute, kind, what)

    def _of_kind(self, read: Callable[[], ir.Node], kind: type[ItemT], what: str) -> ItemT:
        start, node = self.position, read()
        if not isinstance(node, kind):
            raise self.error(f"expected {what}", start)
        return node

    def arrow_types(self) -> list[ir.Type]:
        """(`->` result-types)?"""
        return self.result_types() if self.accept("->") else []

    def argument_name(self) -> Use:
        """`%` name"""
        return self.expect_pattern(VALUE_NAME, "an argument")

    def property_dictionary(self) -> dict[str, ir.Attribute]:
        """prop-dict ::= (`<` dictionary `>`)?"""
        if not self.accept("<"):
            return {}
        entries = self.dictionary()
        self.expect(">")
        return entries

    def stripped_attribute(self, dialect: str, mnemonic: str) -> ir.Attribute:
        """`<` body `>`, which is `#dialect.mnemonic<body>`, or the attribute in full"""
        return ir.DialectAttr(dialect, self._stripped_body(mnemonic)) if self.at("<") else self.attribute()

    def stripped_type(self, dialect: str, mnemonic: str) -> ir.Type:
        """`<` body `>`, which is `!dialect.mnemonic<body>`, or the type in full"""
        return ir.DialectType(dialect, self._stripped_body(mnemonic)) if self.at("<") else self.type()

    def _stripped_body(self, mnemonic: str) -> ir.Body:
        first, *rest = self._body(self.position, self.position)
        return (f"{mnemonic}{first}", *rest)


def _form(state: OperationState) -> list[object]:
    """What decides which releases fit an op. The values of numbers and tensors do not, unless they are cases."""
    op, cases = state.op, [each.name for each in state.shape.attributes if each.enum]
    form: list[object] = [*state.operand_sizes, *op.attributes]
    form += [value.type for value in op.operands]
    form += [value.type for value in op.results]
    for name, value in op.attributes.items():
        is_case = name in cases or isinstance(value, (ir.StringAttr, ir.DialectAttr))
        form.append(value if is_case and name != "sym_name" else (type(value), getattr(value, "type", None)))
    return form
