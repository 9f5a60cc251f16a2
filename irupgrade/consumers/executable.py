"""Running an `*-opt` executable."""

from __future__ import annotations

import os

from irupgrade import ir
from irupgrade.errors import InputError
from irupgrade.text.chunks import split_chunks

Tool = str | os.PathLike[str]
"""A path, or a name on PATH."""

_MOST_LINES_QUOTED = 12


def generic_print(tool: Tool, source: ir.SourceText | bytes) -> bytes:
    """Text or bytecode as `tool` prints it in generic syntax, with locations if the input has any."""
    import subprocess  # slow to import, and seldom needed

    name, flags = os.fsdecode(tool), ["--mlir-print-op-generic"]
    if isinstance(source, bytes) or "loc(" in source.text:
        flags.append("--mlir-print-debuginfo")
    if not isinstance(source, bytes) and len(split_chunks(source)) > 1:
        flags.append("--split-input-file")
    data = source if isinstance(source, bytes) else source.text.encode("utf-8", "surrogateescape")
    try:
        done = subprocess.run([name, *flags], input=data, capture_output=True, check=False)
    except OSError as error:
        raise InputError(f"cannot run the reader {name}: {error.strerror}") from None
    if done.returncode or b'"builtin.module"' not in done.stdout:
        how = f"exited with {done.returncode}" if done.returncode else "printed no module in generic syntax"
        said = done.stderr.decode("utf-8", "replace").splitlines()[:_MOST_LINES_QUOTED]
        raise InputError("\n  ".join([f"the reader {name} {how}", *said]))
    return done.stdout
