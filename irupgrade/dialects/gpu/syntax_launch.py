"""The custom syntax of launching a kernel, and of waiting for other ops."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.lists import assignments, typed_arguments
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from .syntax_attributions import parse_attributions, print_attributions

SYNTAX = Syntax()

_TOKEN = ir.DialectType("gpu", ("async.token",))
_FIRST_WITH_ASYNC_LAUNCH, _FIRST_WITH_LAUNCH_ATTRIBUTIONS, _FIRST_WITH_CLUSTERS = 15, 17, 18
_OUTLINED_NAMES = ("module", "function")


@SYNTAX.parses_directive("AsyncDependencies")
def parse_async_dependencies(parser: OpAsmParser, op: OperationState) -> tuple[list[ir.Type], list[Use]]:
    """dependencies ::= `async`? (`[` use,* `]`)?"""
    token: list[ir.Type] = [_TOKEN] if parser.accept_keyword("async") else []
    return token, parser.uses("[]") if parser.at("[") else []


@SYNTAX.prints_directive("AsyncDependencies")
def print_async_dependencies(printer: OpAsmPrinter, token: Sequence[object], dependencies: list[ir.Value]) -> None:
    """dependencies"""
    printer.write("async" if token else "", f"[{printer.uses(dependencies)}]" if dependencies else "")


@SYNTAX.parses_directive("LaunchDimType")
def parse_launch_dim_type(parser: OpAsmParser, op: OperationState, cluster: list[Use]) -> tuple[list[ir.Type], ...]:
    """(`:` type)?, which is that of all sizes"""
    type = parser.type() if parser.accept(":") else ir.INDEX
    of_cluster = [type] if cluster else []
    return [type], of_cluster, of_cluster, of_cluster


@SYNTAX.prints_directive("LaunchDimType")
def print_launch_dim_type(printer: OpAsmPrinter, types: list[ir.Type], *of_cluster: object) -> None:
    """(`:` type)?"""
    printer.write("" if types[0] == ir.INDEX else f": {printer.nodes(types[0])}")


@SYNTAX.parses_directive("LaunchFuncOperands")
def parse_kernel_operands(parser: OpAsmParser, op: OperationState) -> tuple[list[Use], list[ir.Type]]:
    """(`args` `(` (use `:` type),* `)`)?"""
    if not parser.accept_keyword("args"):
        return [], []
    pairs = parser.delimited("(", lambda: (parser.use(), parser.colon_type()), ")")
    return [use for use, _ in pairs], [type for _, type in pairs]


@SYNTAX.prints_directive("LaunchFuncOperands")
def print_kernel_operands(printer: OpAsmPrinter, operands: list[ir.Value], types: list[ir.Type]) -> None:
    """(`args` `(` (use `:` type),* `)`)?"""
    listed = ", ".join(f"{printer.name(each)} : {printer.nodes(each.type)}" for each in operands)
    printer.write(f"args({listed})" if operands else "")


class _Level(NamedTuple):
    """Clusters, blocks or threads: the body's names for their ids and sizes, and the operands that give the sizes."""

    ids: list[Use]
    sizes: list[Use]
    operands: list[Use]


def _level(parser: OpAsmParser, keyword: str) -> _Level:
    """keyword `(` value,+ `)` `in` assignments"""
    parser.expect_keyword(keyword)
    start, ids = parser.position, parser.delimited("(", parser.argument_name, ")")
    parser.expect_keyword("in")
    sizes, operands = assignments(parser)
    if len(ids) != 3 or len(sizes) != 3:
        raise parser.error("expected three ids and three sizes", start)
    return _Level(ids, sizes, operands)


@SYNTAX.parses("gpu.launch")
def parse_launch(parser: OpAsmParser, op: OperationState) -> None:
    """dependencies clusters? blocks threads shared-memory? options attributions region attr-dict"""
    if parser.release >= _FIRST_WITH_ASYNC_LAUNCH:
        token, dependencies = parse_async_dependencies(parser, op)
        op.add_results(token)
        op.add_operands(dependencies, _TOKEN)
    may_have_clusters = parser.release >= _FIRST_WITH_CLUSTERS
    has_clusters = may_have_clusters and parser.peek_word() == "clusters"
    clusters = _level(parser, "clusters") if has_clusters else _Level([], [], [])
    blocks, threads = _level(parser, "blocks"), _level(parser, "threads")
    for size in blocks.operands + threads.operands:
        op.add_operands([size], ir.INDEX)
    for dimension in range(3 if may_have_clusters else 0):
        op.add_operands(clusters.operands[dimension : dimension + 1], ir.INDEX)
    op.add_operands([parser.use()] if parser.accept_keyword("dynamic_shared_memory_size") else [], ir.I32)
    _parse_options(parser, op)
    names = blocks.ids + threads.ids + blocks.sizes + threads.sizes + clusters.ids + clusters.sizes
    arguments = typed_arguments(parser, names, ir.INDEX)
    if parser.release >= _FIRST_WITH_LAUNCH_ATTRIBUTIONS:
        arguments += parse_attributions(parser, op)
    op.add_region(parser.region(arguments))
    op.attribute_dictionary()


def _parse_options(parser: OpAsmParser, op: OperationState) -> None:
    """options ::= (`module` `(` symbol `)`)? (`function` `(` symbol `)`)? `cooperative`?"""
    for name in _OUTLINED_NAMES:
        if op.field(name) and parser.accept_keyword(name):
            parser.expect("(")
            op.attributes[name] = parser.attribute_of(ir.SymbolRefAttr, "a symbol")
            parser.expect(")")
    if op.field("cooperative") and parser.accept_keyword("cooperative"):
        op.attributes["cooperative"] = ir.UNIT


@SYNTAX.prints("gpu.launch")
def print_launch(printer: OpAsmPrinter, op: ir.Op) -> None:
    """dependencies clusters? blocks threads shared-memory? options attributions region attr-dict"""
    *groups, shared_memory = printer.operands[: len(printer.shape.operands)]  # later builds have a group more
    if printer.release >= _FIRST_WITH_ASYNC_LAUNCH:
        print_async_dependencies(printer, op.results, groups.pop(0))
    sizes = [size for group in groups for size in group]
    arguments = op.regions[0].entry.arguments
    for keyword, operands, ids, names in (
        ("clusters", sizes[6:], arguments[12:15], arguments[15:18]),
        ("blocks", sizes[:3], arguments[:3], arguments[6:9]),
        ("threads", sizes[3:6], arguments[3:6], arguments[9:12]),
    ):
        if operands:
            printer.write(f"{keyword}({printer.uses(ids)}) in {printer.assignments(names, operands)}")
    printer.write(f"dynamic_shared_memory_size {printer.uses(shared_memory)}" if shared_memory else "")
    for name in _OUTLINED_NAMES:
        if printer.field(name) and (value := printer.take(name)):
            printer.write(f"{name}({printer.nodes(value)})")
    printer.flag("cooperative", "cooperative")
    print_attributions(printer, arguments[2 * len(sizes) :])
    printer.write(*op.regions)
    printer.dictionary()
