"""Making findings that know where they are, and the ids of those that no step stands behind."""

from __future__ import annotations

from irupgrade.errors import Finding

from .module import Module, SourceText
from .ops import Op

SYNTAX_CHANGED = "syntax.changed"
SYNTAX_UNKNOWN = "syntax.unknown"
BYTECODE_UNSUPPORTED = "bytecode.unsupported"
BYTECODE_PROPERTIES = "bytecode.properties"
BYTECODE_ENCODING = "bytecode.encoding"
INPUT_UNSUPPORTED = "input.unsupported"
INPUT_UNREADABLE = "input.unreadable"
INPUT_UNCHECKED = "input.unchecked"
CONSUMER_DISAGREES = "consumer.disagrees"
FILE_VERSION = "file.version"
TEST_CHECK_LINE = "test.check-line"  # it is stale, and `--lit` mends it
TEST_RUN_LINE = "test.run-line"
TEST_CHECK_BY_HAND = "test.check-by-hand"  # it is stale, and `--lit` cannot mend it
TEST_RUN_BY_HAND = "test.run-by-hand"
GENERAL_IDS = (
    *(SYNTAX_CHANGED, SYNTAX_UNKNOWN, BYTECODE_UNSUPPORTED, BYTECODE_PROPERTIES, BYTECODE_ENCODING),
    *(INPUT_UNSUPPORTED, INPUT_UNREADABLE, INPUT_UNCHECKED, CONSUMER_DISAGREES, FILE_VERSION),
    *(TEST_CHECK_LINE, TEST_RUN_LINE, TEST_CHECK_BY_HAND, TEST_RUN_BY_HAND),
)

# These are only ever warnings.
TEST_STALE_CHECK = "test.stale-check"
TEST_EXPECTS_ERROR = "test.expects-error"
READER_DROPS_COMMENTS = "reader.drops-comments"
PLUGIN_BROKEN = "plugin.broken"


def in_file(name: str, message: str, remedy: str = "", *, id: str = INPUT_UNSUPPORTED, op: str = "") -> Finding:
    return Finding(message, name, op, remedy=remedy, id=id, file=name)


def on_line(source: SourceText, offset: int, message: str, *, id: str, op: str = "") -> Finding:
    line = source.location(offset).line
    return Finding(message, f"{source.name}:{line}", op, id=id, file=source.name, line=line)


def at_offset(source: SourceText, offset: int, message: str, remedy: str = "", *, id: str) -> Finding:
    where = source.location(offset)
    place = f"{where.file}:{where.line}:{where.column}"
    return Finding(message, place, remedy=remedy, id=id, file=where.file, line=where.line, column=where.column)


def at_op(
    module: Module,
    op: Op,
    message: str,
    remedy: str = "",
    *,
    id: str = INPUT_UNSUPPORTED,
    name: str = "",
    step: str = "",
    upstream: str = "",
) -> Finding:
    """`name` is the op's in the input, if a step has changed that."""
    where = module.source.location(op.span[0]) if module.source and op.span else None
    return Finding(
        message,
        module.place_of(op),
        name or op.name,
        step,
        upstream,
        remedy,
        id=step or id,
        file=module.name,
        line=where.line if where else None,
        column=where.column if where else None,
    )
