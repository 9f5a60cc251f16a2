"""irupgrade inspect"""

from __future__ import annotations

import click

from irupgrade.pipeline import inspection
from irupgrade.pipeline.reach import Reach
from irupgrade.pipeline.wording import counted
from irupgrade.schema import find_schema
from irupgrade.schema.downstream import using_schemas

from .console import open_input, show, show_table
from .options import schema_option


@click.command()
@click.argument("path", metavar="INPUT")
@schema_option
def inspect(path: str, schemas: tuple[str, ...]) -> None:
    """Show a file's form, producer, revision, dialects and their own versions, ops and weights, and its oldest target.

    Of a file that cannot be read to the end it shows what it can, and exits with 3.
    """
    with using_schemas(schemas):
        found = inspection.inspect(open_input(path))
        names = sorted({name.partition(".")[0] for name in found.ops})
        dialects = [name if find_schema(name) else f"{name} (no schema)" for name in names]
    total = sum(count or 0 for count in found.ops.values())
    facts = {
        "file": f"{found.name}, {counted(found.size, 'byte')}",
        "form": found.form,
        "producer": found.producer,
        "revision": found.origin and f"{found.origin.revision}: {found.origin.reason}",
        "oldest": found.reach and _described(found.reach),
        "dialects": ", ".join(dialects),
        "weights": found.weights is not None and counted(found.weights, "byte"),
        "ops": total and f"{total:,}",
    }
    for label, fact in facts.items():
        if fact:
            show(f"{label + ':':10}{fact}")
    for each in found.versions:
        show(f"{each.dialect + ':':9} written in {each.written_in}")
        show(f"{'':10}lowest it needs: {each.lowest}")
    if found.ops:
        by_count = sorted(found.ops.items(), key=lambda item: (-(item[1] or 0), item[0]))
        show_table(("count", "op"), [(str(count or "?"), name) for name, count in by_count])
    if found.problem:
        raise found.problem


def _described(reach: Reach) -> str:
    oldest = "no release is known to take it" if reach.release is None else f"it can reach LLVM {reach.release}"
    if reach.obstacle is None:
        return oldest
    return f"{oldest}, held back by " + ": ".join(filter(None, (reach.obstacle.op, reach.obstacle.message)))
