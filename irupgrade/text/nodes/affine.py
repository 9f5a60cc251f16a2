"""The syntax of affine expressions, maps and sets."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from irupgrade.ir import AffineExpr, AffineMapAttr, Binary, Dim, IntegerSetAttr, Negation, Symbol

from .strings import BARE_ID

if TYPE_CHECKING:
    from .scanner import Scanner

_SUM = re.compile(r"\+|-(?!>)")
_PRODUCT = re.compile(r"\*|(?:mod|floordiv|ceildiv)\b")
_RELATION = re.compile(r"([<>=])\s*=")
_PRECEDENCE = {">=": 0, "<=": 0, "==": 0, "+": 1, "-": 1}
_PRODUCT_PRECEDENCE, _ATOM_PRECEDENCE = 2, 3


def parse_expression(scanner: Scanner, variable: Callable[[], AffineExpr]) -> AffineExpr:
    """affine-expr ::= product ((`+` | `-`) product)*"""

    def product() -> AffineExpr:
        """product ::= atom ((`*` | `mod` | `floordiv` | `ceildiv`) atom)*"""
        result = atom()
        while found := scanner.accept_pattern(_PRODUCT):
            result = Binary(found[0], result, atom())
        return result

    def atom() -> AffineExpr:
        """atom ::= `-` atom | `(` affine-expr `)` | integer | variable"""
        if scanner.accept("-"):
            operand = scanner.nested(atom)
            return -operand if isinstance(operand, int) else Negation(operand)
        if scanner.accept("("):
            inner = scanner.nested(lambda: parse_expression(scanner, variable))
            scanner.expect(")")
            return inner
        return scanner.integer() if scanner.text[scanner.position : scanner.position + 1].isdigit() else variable()

    result = product()
    while found := scanner.accept_pattern(_SUM):
        result = Binary(found[0], result, product())
    return result


def parse_map_or_set(scanner: Scanner) -> AffineMapAttr | IntegerSetAttr:
    """`(` dims `)` (`[` symbols `]`)? (`->` `(` affine-exprs `)` | `:` `(` constraints `)`)"""

    def name() -> str:
        return scanner.expect_pattern(BARE_ID, "a dimension or a symbol")[0]

    def variable() -> AffineExpr:
        start = scanner.position
        if (found := variables.get(name())) is None:
            raise scanner.error("this name is neither a dimension nor a symbol", start)
        return found

    def expression() -> AffineExpr:
        return parse_expression(scanner, variable)

    def constraint() -> AffineExpr:
        left = expression()
        return Binary(scanner.expect_pattern(_RELATION, "`>=`, `<=` or `==`")[1] + "=", left, expression())

    dims = scanner.delimited("(", name, ")")
    symbols = scanner.delimited("[", name, "]") if scanner.at("[") else []
    variables: dict[str, AffineExpr] = {each: Dim(position) for position, each in enumerate(dims)}
    variables |= {each: Symbol(position) for position, each in enumerate(symbols)}
    if scanner.accept(":"):
        return IntegerSetAttr(len(dims), len(symbols), tuple(scanner.delimited("(", constraint, ")")))
    scanner.expect("->")
    return AffineMapAttr(len(dims), len(symbols), tuple(scanner.delimited("(", expression, ")")))


def _plain_name(variable: Dim | Symbol) -> str:
    return f"{'d' if isinstance(variable, Dim) else 's'}{variable.position}"


def print_expression(expression: AffineExpr, name: Callable[[Dim | Symbol], str] = _plain_name, least: int = 0) -> str:
    """In parentheses if it binds less tightly than `least`."""
    match expression:
        case Dim() | Symbol():
            return name(expression)
        case Negation(operand):
            return "-" + print_expression(operand, name, _ATOM_PRECEDENCE)
        case Binary(operator, left, right):
            own = _PRECEDENCE.get(operator, _PRODUCT_PRECEDENCE)
            text = f"{print_expression(left, name, own)} {operator} {print_expression(right, name, own + 1)}"
            return f"({text})" if own < least else text
    return str(expression)


def print_map_or_set(attribute: AffineMapAttr | IntegerSetAttr) -> str:
    head = "(" + ", ".join(f"d{position}" for position in range(attribute.dims)) + ")"
    if attribute.symbols:
        head += "[" + ", ".join(f"s{position}" for position in range(attribute.symbols)) + "]"
    if isinstance(attribute, AffineMapAttr):
        return f"affine_map<{head} -> ({', '.join(map(print_expression, attribute.results))})>"
    return f"affine_set<{head} : ({', '.join(map(print_expression, attribute.constraints))})>"
