"""Runs under a wheel's own Python, and saves the profile of its bindings.

The arguments are their module, the file to write, and the folders in which irupgrade is installed.
"""

import site
import sys
from importlib import import_module
from pathlib import Path


def main(module: str, output: str, *site_folders: str) -> None:
    context = import_module(module).Context()
    for folder in site_folders:
        site.addsitedir(folder)
    from irupgrade.consumers.bindings import Bindings
    from irupgrade.consumers.probe import probe
    from irupgrade.revisions.profile import profile_text

    Path(output).write_text(profile_text(probe(Bindings(context))), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
