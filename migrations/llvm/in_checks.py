"""The changes to the llvm dialect, as they show in FileCheck's patterns."""

import re

from irupgrade.chain.step import CheckRule


def _nested_in_angles(depth: int) -> str:
    """What may stand between a pair of them."""
    inner = f"|<{_nested_in_angles(depth - 1)}>" if depth else ""
    return rf"(?:->|[^<>\n-]|-(?!>){inner})*"


def _opaque(pointer: re.Match[str]) -> str:
    space = re.search(r", *(\d+)$", pointer[2])
    return f"{pointer[1]}<{space[1]}>" if space else pointer[1]


def untyped_integers(*ops: str) -> CheckRule:
    """`[0 : i32, 1 : i32]` becomes `[0, 1]`."""
    pattern = rf"(llvm\.(?:{'|'.join(ops)})\b[^\n]*?)(\[(?:-?\d+ *: *\w+,? *)+\])"
    return pattern, lambda found: found[1] + re.sub(r" *: *\w+", "", found[2])


# A pointee starts with a word or a `!`. A number is an address space, and a variable could be either.
OPAQUE_POINTERS: CheckRule = (rf"(!llvm\.ptr|(?<=[ (<])ptr)<([a-z!]{_nested_in_angles(6)})>", _opaque)
