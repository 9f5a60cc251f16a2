"""Mending FileCheck's patterns."""

from __future__ import annotations

import re

from irupgrade.chain import plan
from irupgrade.revisions import Revision

from .lines import Line
from .renames import names_changed_by

OP_NAME = re.compile(r"(?<![\w.#!%@$^-])[a-z_]\w*(?:\.\w+)+")


def mend_checks(checks: list[Line], source: Revision, target: Revision) -> None:
    for step in plan(source, target):
        if not target.has(step.id, step.release):
            continue
        renamed = names_changed_by(step).renamed
        for check in checks if renamed else ():
            text = OP_NAME.sub(lambda name, new=renamed: new.get(name[0], name[0]), check.text)  # type: ignore[misc]
            check.change(text, step)
