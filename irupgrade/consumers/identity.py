"""Telling cheaply whether a build, or the steps that it was asked about, may have changed since a probe."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec

from irupgrade.errors import ToolError
from irupgrade.schema import packages

_State = tuple[str, int, int, int]

_LIBRARY = re.compile(r"(?i)(mlir|compiler).*\.(so|dylib|dll|pyd)\b")
_ABSOLUTE_PATH = re.compile(rb"(?<![\w$}])/[\w./+@-]+")
_LONGEST_LAUNCHER = 4096


def identity_of_tool(tool: str) -> object:
    """The executable and the libraries near it, and of a launcher script what it names. None if there is no telling."""
    if not os.path.dirname(tool):
        from shutil import which

        tool = which(tool) or tool
    try:
        os.stat(tool)
    except (OSError, ValueError) as error:
        raise ToolError(f"cannot run {tool}: {getattr(error, 'strerror', error)}") from None
    if os.path.basename(os.path.dirname(tool)) == "shims":  # pyenv, asdf and mise choose the real tool on each run
        return None
    files = [os.path.realpath(tool), *_named_by_script(tool)]
    folders = {folder for path in files for folder in _library_folders(os.path.dirname(path))}
    folders.update(filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)))
    return [state for path in files for state in _state(path)], [libraries_in(each) for each in sorted(folders)]


def libraries_in(folder: str) -> list[_State]:
    """MLIR's shared libraries, and the records of wheels that hold some."""
    names = [name for name in _names(folder) if _LIBRARY.search(name) or _is_wheel_record(name)]
    return [state for name in names for state in _state(os.path.join(folder, name))]


def identity_of_steps() -> list[_State]:
    """The source of every provider of steps, and of the probe. Loading the steps would take many times as long."""
    roots = [os.path.dirname(__file__)]
    providers = packages.offered(packages.STEPS) + packages.offered(packages.DIALECTS)
    for module in ("irupgrade.migrations", *(each.module for each in providers)):
        with suppress(ImportError):
            spec = find_spec(module)
            roots += spec.submodule_search_locations or [spec.origin or ""] if spec else []
    return [state for root in roots for state in _sources(root)]


def _is_wheel_record(name: str) -> bool:
    return name.endswith(".dist-info") and ("mlir" in name or "compiler" in name)


def _named_by_script(tool: str) -> list[str]:
    with suppress(OSError):
        if os.path.isfile(tool):
            with open(tool, "rb") as file:
                text = file.read(_LONGEST_LAUNCHER)
            if text.startswith(b"#!"):
                return [path for path in map(os.fsdecode, _ABSOLUTE_PATH.findall(text)) if os.path.isfile(path)]
    return []


def _library_folders(folder: str) -> list[str]:
    lib = os.path.join(os.path.dirname(folder), "lib")
    pythons = [name for name in _names(lib) if name.startswith("python")]
    return [folder, lib, *(os.path.join(lib, name, "site-packages") for name in pythons)]


def _sources(path: str) -> Iterator[_State]:
    if path.endswith(".py"):
        yield from _state(path)
        return
    for name in _names(path):
        if name.endswith(".py") or ("." not in name and name != "__pycache__"):
            yield from _sources(os.path.join(path, name))


def _names(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []


def _state(path: str) -> Iterator[_State]:
    with suppress(OSError):
        status = os.stat(path)
        yield path, status.st_ino, status.st_size, status.st_mtime_ns
