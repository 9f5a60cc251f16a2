"""Upgrade MLIR written by an older LLVM. The names below are the whole public surface of the library."""

from .api import check, check_all, load, upgrade, upgrade_all
from .checking.findings import Findings
from .errors import BlockedError, Error, Finding, InputError, OutputError, ToolError, UsageError
from .result import FileUpgrade, Report, Result

__all__ = [
    "BlockedError",
    "Error",
    "FileUpgrade",
    "Finding",
    "Findings",
    "InputError",
    "OutputError",
    "Report",
    "Result",
    "ToolError",
    "UsageError",
    "check",
    "check_all",
    "load",
    "upgrade",
    "upgrade_all",
]
