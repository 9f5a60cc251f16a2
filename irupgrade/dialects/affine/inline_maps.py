"""Affine maps and sets together with their operands, as the ops of the affine dialect write them."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from irupgrade import ir
from irupgrade.text.nodes.affine import parse_expression, print_expression
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "mod": operator.mod,
    "floordiv": operator.floordiv,
    "ceildiv": lambda left, right: -(-left // right),
}


@dataclass
class InlineMap:
    """A map whose variables are written as values. They are numbered in the order in which they first appear."""

    parser: OpAsmParser
    results: list[ir.AffineExpr] = field(default_factory=list)
    dims: list[Use] = field(default_factory=list)
    symbols: list[Use] = field(default_factory=list)

    @property
    def attribute(self) -> ir.AffineMapAttr:
        return ir.AffineMapAttr(len(self.dims), len(self.symbols), tuple(self.results))

    @property
    def uses(self) -> list[Use]:
        return self.dims + self.symbols

    def read(self, brackets: str = "") -> int:
        """affine-expr,* between the two `brackets`, or else one affine-expr. Returns how many there were.

        Within one call a name keeps the role that it had first, as a dimension or as a symbol.
        """
        parser = self.parser
        named: dict[str, ir.AffineExpr] = {}

        def variable() -> ir.AffineExpr:
            """use | `symbol` `(` use `)`"""
            if not parser.accept_keyword("symbol"):
                return self._variable(named, self.dims, ir.Dim)
            parser.expect("(")
            found = self._variable(named, self.symbols, ir.Symbol)
            parser.expect(")")
            return found

        def expression() -> ir.AffineExpr:
            return parse_expression(parser, variable)

        results = parser.delimited(brackets[0], expression, brackets[1]) if brackets else [expression()]
        self.results += results
        return len(results)

    def _variable(
        self, named: dict[str, ir.AffineExpr], uses: list[Use], kind: Callable[[int], ir.AffineExpr]
    ) -> ir.AffineExpr:
        use = self.parser.use()
        name, number = _value_of(use)
        if name not in named:
            values = [_value_of(each) for each in uses]
            if (name, number) not in values:
                uses.append(use)
            named[name] = kind([*values, (name, number)].index((name, number)))
        elif use[2] is not None:  # MLIR looks up the name alone, and then stumbles over the number
            raise self.parser.error(f"MLIR reads a result number only at the first `{name}` of a map", use.start())
        return named[name]


def _value_of(use: Use) -> tuple[str, int]:
    return use[1], int(use[2] or 0)


def variable_uses(parser: OpAsmParser, attribute: ir.AffineMapAttr | ir.IntegerSetAttr) -> list[Use]:
    """`(` use,* `)` (`[` use,* `]`)?, for the dimensions and for the symbols"""
    start, dims = parser.position, parser.uses("()")
    symbols = parser.uses("[]") if parser.at("[") else []
    if (len(dims), len(symbols)) != (attribute.dims, attribute.symbols):
        raise parser.error(f"expected {attribute.dims} dimensions and {attribute.symbols} symbols", start)
    return dims + symbols


def constant_of(expression: ir.AffineExpr) -> int | None:
    """None if it has a variable, or divides by a number that is not positive."""
    match expression:
        case int():
            return expression
        case ir.Negation(operand):
            return constant_of(ir.Binary("-", 0, operand))
        case ir.Binary(name, first, second):
            left, right = constant_of(first), constant_of(second)
            if left is not None and right is not None and (right > 0 or name in ("+", "-", "*")):
                return _OPERATORS[name](left, right)
    return None


def applied(printer: OpAsmPrinter, attribute: ir.AffineMapAttr | ir.IntegerSetAttr, values: Sequence[ir.Value]) -> str:
    """attribute `(` use,* `)` (`[` use,* `]`)?"""
    symbols = printer.uses(values[attribute.dims :])
    return f"{printer.nodes(attribute)}({printer.uses(values[: attribute.dims])})" + (symbols and f"[{symbols}]")


def expressions_text(printer: OpAsmPrinter, map: ir.AffineMapAttr, values: Sequence[ir.Value]) -> list[str]:
    """With uses in the place of dimensions and `symbol(use)` in that of symbols."""

    def name(variable: ir.Dim | ir.Symbol) -> str:
        if isinstance(variable, ir.Dim):
            return printer.name(values[variable.position])
        return f"symbol({printer.name(values[map.dims + variable.position])})"

    return [print_expression(each, name) for each in map.results]
