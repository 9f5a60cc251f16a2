"""Set up .venv with IREE's compiler and runtime, and run the tests. Arguments go to pytest."""

import sys

from .environment import prepare, run_module


def main() -> int:
    prepare("test")
    return run_module("pytest", "-q", "-n", "auto", *sys.argv[1:])


if __name__ == "__main__":
    raise SystemExit(main())
