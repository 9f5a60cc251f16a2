"""Upgrade MLIR written by an older LLVM. The names below are the whole public surface of the library."""

from typing import TYPE_CHECKING

from .errors import BlockedError, Error, Finding, InputError, OutputError, ToolError, UsageError
from .lazy import importer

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

_MODULES = {
    **dict.fromkeys(["check", "check_all", "load", "upgrade", "upgrade_all"], "api"),
    **dict.fromkeys(["FileUpgrade", "Report", "Result"], "pipeline.result"),
    "Findings": "checking.findings",
}

if TYPE_CHECKING:
    from .api import check, check_all, load, upgrade, upgrade_all
    from .checking.findings import Findings
    from .pipeline.result import FileUpgrade, Report, Result
else:
    __getattr__ = importer(__name__, _MODULES)


def __dir__() -> list[str]:
    return __all__
