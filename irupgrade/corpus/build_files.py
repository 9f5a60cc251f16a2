"""Which object files a build made, as its compilation database or its linker's parameters tell."""

from __future__ import annotations

import json
import os
import shlex
from pathlib import Path
from typing import Any, NamedTuple

from irupgrade.errors import Finding, InputError
from irupgrade.ir.data import open_data

from .files import path_within

OBJECT_SUFFIXES = (".o", ".obj")

_OUTSIDE = "_outside"


class Listed(NamedTuple):
    path: str
    name: str  # what it is to be called in a corpus


def objects_in(build_file: str, notes: list[Finding]) -> list[Listed]:
    data = bytes(open_data(build_file))
    try:
        text = data.decode(json.detect_encoding(data), "surrogateescape")
    except UnicodeError:
        raise InputError(f"{build_file}: the text is truncated or damaged") from None
    if "\0" in text:
        raise InputError(f"{build_file}: neither a compile_commands.json nor a linker's parameter file")
    is_database = build_file.lower().endswith(".json") or text.lstrip().startswith("[")
    listed = _compiled(build_file, text, notes) if is_database else _linked(build_file, text, notes)
    distinct: dict[str, Listed] = {}
    for each in listed:
        distinct.setdefault(os.path.abspath(each.path), each)
    return list(distinct.values())


def name_for(path: str, *folders: str) -> str:
    """The path from the first of `folders` that holds it. Whatever the path is, the name leads nowhere but down."""
    inside = next(filter(None, (path_within(path, folder) for folder in folders)), None)
    return inside or "/".join([_OUTSIDE, *Path(os.path.abspath(path)).parts[1:]])


def _compiled(database: str, text: str, notes: list[Finding]) -> list[Listed]:
    try:
        commands = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{database}: not valid JSON: {error}") from None
    if not isinstance(commands, list):
        raise InputError(f"{database}: not a compilation database, which is a list of commands")
    listed, home = [], os.path.dirname(database)
    for number, command in enumerate(commands, 1):
        try:
            folder, output = os.path.join(home, command["directory"]), _output_of(command)
            path = output and os.path.join(folder, output)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise InputError(
                f"{database}: command {number} needs a `directory`, and a well-formed `command` or `arguments`"
            ) from None
        if path:
            listed.append(Listed(path, name_for(path, folder, home)))
        else:
            notes.append(Finding("left out: the command names no object file", f"{database}, command {number}"))
    return listed


def _output_of(command: Any) -> str | None:
    words: list[str] = command["arguments"] if "arguments" in command else _words(command["command"])
    if not isinstance(words, list):
        raise TypeError
    for position in reversed(range(len(words))):  # the last -o counts
        if words[position] == "-o":
            return words[position + 1]
        if words[position].startswith("-o") and words[position].endswith(OBJECT_SUFFIXES):
            return words[position].removeprefix("-o")
    implied = f"{Path(command['file']).stem}.o" if "-c" in words and "file" in command else None
    return command.get("output") or implied


def _words(line: str) -> list[str]:
    if not any(mark in line for mark in "\"'\\"):  # shlex takes milliseconds for a long command
        return line.split()
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.escape = "" if os.sep == "\\" else lexer.escape
    return list(lexer)


def _linked(parameter_file: str, text: str, notes: list[Finding]) -> list[Listed]:
    """The file does not say where the linker ran. That is taken to be where most of its objects are found."""
    folders = [os.curdir, *map(str, Path(os.path.abspath(parameter_file)).parents)]
    lines = [line.strip() for line in text.splitlines()]
    words = [word for line in lines for word in _parameters(line, folders)]
    inputs = [word for before, word in zip(["", *words], words, strict=False) if before != "-o" and word[:1] != "-"]
    for each in inputs:
        if each.startswith("@") or each.endswith(".a"):
            notes.append(Finding("left out: archives and nested parameter files are not opened", each))
    objects = [each for each in inputs if each.endswith(OBJECT_SUFFIXES)]
    base = max(folders, key=lambda folder: sum(os.path.isfile(os.path.join(folder, each)) for each in objects))
    return [Listed(path := os.path.join(base, each), name_for(path, base)) for each in objects]


def _parameters(line: str, folders: list[str]) -> list[str]:
    """Bazel writes one parameter a line, unquoted, and other build systems write a shell's words."""
    try:
        words = _words(line)
    except ValueError:
        return [line]
    is_one_path = words != [line] and any(os.path.isfile(os.path.join(folder, line)) for folder in folders)
    return [line] if is_one_path else words
