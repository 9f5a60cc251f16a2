"""Regenerate the project's generated data from the real builds, which it installs."""

from __future__ import annotations

import argparse
import subprocess
import sys
from importlib import import_module
from pathlib import Path

# Each is the `main` of tools/generate_PART.py, and reads what those before it write.
PARTS = (
    "schemas",
    "tosa_compliance",
    "interim",
    "passes",
    "profiles",
    "fixtures",
    "iree_fixtures",
    "vocabulary",
    "buildbot_reply",
    "catalogue",
)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="only this part")
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these dialects' schemas, or builds' profiles")
    parser.add_argument("--iree-repo", type=Path, metavar="PATH", help="a clone of iree-org/iree, for profiles")
    arguments = parser.parse_args()
    if arguments.names and arguments.part not in ("schemas", "profiles"):
        parser.error(f"{arguments.part} takes no names")
    return arguments


def main() -> int:
    arguments = _arguments()
    if arguments.part is not None:
        options = {"iree_repo": arguments.iree_repo} if arguments.part == "profiles" else {}
        import_module(f"tools.generate_{arguments.part}").main(*arguments.names, **options)
        return 0
    for part in PARTS:
        print(part, flush=True)
        # A process keeps the data that it has loaded, so each part gets a new one.
        if status := subprocess.call([sys.executable, "-m", "tools.regenerate", part, *sys.argv[1:]]):
            return status
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
