"""`up FILE --to REV -o OUT`, without click. A build runs that for every model, and click is a third of its time."""

from __future__ import annotations

import os
import sys

from irupgrade.pipeline.read import Input
from irupgrade.pipeline.request import Request, is_window
from irupgrade.pipeline.upgrade import upgrade_input
from irupgrade.project.settings import Settings, find_settings

from .console import interruptible, show_report


def take_shortcut(arguments: list[str]) -> None:
    """Returns, having done nothing, unless the command is of that kind and no settings bear on it."""
    given = _plain_up(arguments)
    if given is None or find_settings() != Settings():
        return
    request = Request.of(given["--to"], given.get("--from"))
    with interruptible():
        result = upgrade_input(Input.of(given["input"]), request)
        result.write(given["-o"])
    show_report(given["input"], result.report, quiet="-q" in given)
    sys.stderr.flush()
    os._exit(0)  # freeing the IR piece by piece would add a tenth


def _plain_up(arguments: list[str]) -> dict[str, str] | None:
    given: dict[str, str] = {}
    pending = iter(arguments[1:])
    for word in pending:
        name = word if word in ("--to", "--from", "-o", "-q") else "input"
        value = word if name == "input" else "yes" if name == "-q" else next(pending, "")
        if name in given or not value or value.startswith("-"):
            return None
        given[name] = value
    if arguments[:1] != ["up"] or not given.keys() >= {"input", "--to", "-o"} or is_window(given["--to"]):
        return None
    is_to_folder = given["-o"].endswith(os.sep) or os.path.isdir(given["-o"])
    return given if os.path.isfile(given["input"]) and not is_to_folder else None
