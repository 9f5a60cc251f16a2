"""irupgrade inspect"""

from __future__ import annotations

import click

from irupgrade import inspection
from irupgrade.dialects import find_dialect

from .console import counted, open_input, show, show_table


@click.command()
@click.argument("path", metavar="INPUT")
def inspect(path: str) -> None:
    """Show a file's form, producer, revision, dialects, ops and weights.

    Of a file that cannot be read to the end it shows what it can, and exits with 3.
    """
    found = inspection.inspect(open_input(path))
    dialects = sorted({name.partition(".")[0] for name in found.ops})
    total = sum(count or 0 for count in found.ops.values())
    facts = {
        "file": f"{found.name}, {counted(found.size, 'byte')}",
        "form": found.form,
        "producer": found.producer,
        "revision": found.origin and f"{found.origin.revision}: {found.origin.reason}",
        "dialects": ", ".join(name if find_dialect(name) else f"{name} (no schema)" for name in dialects),
        "weights": found.weights is not None and counted(found.weights, "byte"),
        "ops": total and f"{total:,}",
    }
    for label, fact in facts.items():
        if fact:
            show(f"{label + ':':10}{fact}")
    if found.ops:
        by_count = sorted(found.ops.items(), key=lambda item: (-(item[1] or 0), item[0]))
        show_table(("count", "op"), [(str(count or "?"), name) for name, count in by_count])
    if found.problem:
        raise found.problem
