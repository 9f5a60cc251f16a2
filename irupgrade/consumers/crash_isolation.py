"""Trying a probe's examples on bindings in another process first. Some crash a build, and must not crash the caller."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Sequence

from .executable import DEFAULT_TIMEOUT
from .process import run

_SCRIPT = """
import sys
sys.path[:] = filter(None, sys.path)  # nothing is imported from the working folder unless the caller does so
import contextlib, importlib, json
name, sys.path[:], modules = json.load(sys.stdin)
ir = importlib.import_module(name)
context = ir.Context()
for number, text in modules:
    print(f"@at_{number}", flush=True)
    with contextlib.suppress(Exception):
        ir.Module.parse(text, context).operation.get_asm(print_generic_op_form=True, use_local_scope=True)
print("@the_end", flush=True)
"""


def fatal_modules(name: str, modules: Sequence[str]) -> set[int]:
    """The positions of those that crash the bindings `name`. Empty where no other process can import them."""
    pending, fatal = list(enumerate(modules)), set[int]()
    is_python = re.search(r"(?i)(python|pypy)[^/\\]*$", sys.executable or "")  # an application may embed it
    while pending and is_python:
        question = json.dumps([name, list(map(str, sys.path)), pending]).encode()
        output = run([sys.executable, "-c", _SCRIPT], question, DEFAULT_TIMEOUT).output
        if b"@the_end" in output or not (reached := re.findall(rb"@at_(\d+)", output)):
            break
        fatal.add(last := int(reached[-1]))
        pending = [(number, text) for number, text in pending if number > last]
    return fatal
