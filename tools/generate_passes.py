"""Regenerate schemas/passes/releases.json from the `--help` of each release's mlir-opt."""

from __future__ import annotations

import json
import re
import subprocess
from pathlib import Path

from irupgrade.revisions import RELEASES
from tools import toolchains

FILE = Path(__file__).resolve().parent.parent / "schemas" / "passes" / "releases.json"

_ENTRY = re.compile(r"(?m)^ {6}( {2})?--([\w-]+)")


def passes_of(release: int) -> dict[str, list[str]]:
    """With their options. Passes for MLIR's own tests are left out, since only some builds have them."""
    run = subprocess.run([toolchains.opt(str(release)), "--help"], capture_output=True, text=True, check=True)
    passes: dict[str, list[str]] = {}
    options: list[str] = []
    for is_option, name in _ENTRY.findall(run.stdout.partition("Passes:")[2]):
        if is_option:
            options.append(name)
        else:
            passes[name] = options = []
    return {name: options for name, options in passes.items() if "test" not in name.split("-")}


def generate() -> str:
    """The first and the last release of each `PASS` and each `PASS OPTION`. A gap says only how one was configured."""
    spans: dict[str, list[int]] = {}
    for release in RELEASES:
        for name, options in passes_of(release).items():
            for key in (name, *(f"{name} {option}" for option in options)):
                spans.setdefault(key, [release, release])[1] = release
    # An option that lived as long as its pass says nothing more.
    kept = [key for key in sorted(spans) if " " not in key or spans[key] != spans[key.partition(" ")[0]]]
    return "{\n" + ",\n".join(f"{json.dumps(key)}: {spans[key]}" for key in kept) + "\n}\n"


def main() -> None:
    toolchains.install_all(map(str, RELEASES))
    FILE.write_text(generate(), encoding="utf-8")
