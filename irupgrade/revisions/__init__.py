"""Revisions of MLIR: what `--from` and `--to` mean, and what a file says of its own age."""

from .features import LATEST, OLDEST, RELEASES
from .revision import ANY_REVISION, DialectVersion, Revision, parse_release
from .stamp import STAMP_COMMENT, STAMP_PREFIX, revision_of_producer, revision_of_stamp, stamp_of

__all__ = [
    "ANY_REVISION",
    "LATEST",
    "OLDEST",
    "RELEASES",
    "STAMP_COMMENT",
    "STAMP_PREFIX",
    "DialectVersion",
    "Revision",
    "parse_release",
    "revision_of_producer",
    "revision_of_stamp",
    "stamp_of",
]
