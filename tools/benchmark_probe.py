"""Time a first probe and a cached one, each in a new process that has imported irupgrade. Prints medians."""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
from statistics import median

from . import toolchains

_RUNS = 5
_TIMED = """
import os, sys, time
from irupgrade.api import resolve_revision
def clocks(): return time.perf_counter(), time.process_time() + sum(os.times()[2:4])
start = clocks()
resolve_revision(sys.argv[1])
print(*(after - before for before, after in zip(start, clocks())))
"""


def _time(name: str, cache: str) -> list[float]:
    command, environment = [sys.executable, "-c", _TIMED, toolchains.opt(name)], os.environ | {"XDG_CACHE_HOME": cache}
    return list(map(float, subprocess.check_output(list(map(str, command)), env=environment).split()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="TOOLCHAIN", default=["iree-3.2.0", "iree-3.3.0", "iree-3.14.0"])
    for name in parser.parse_args().names:
        toolchains.install(name)
        runs = []
        for _ in range(_RUNS):
            with tempfile.TemporaryDirectory() as cache:
                runs.append(_time(name, cache) + _time(name, cache))
        wall, cpu, cached_wall, cached_cpu = map(median, zip(*runs, strict=True))
        first = f"first {wall:.1f} s ({cpu:.1f} s of CPU)"
        print(f"{name}: {first}, cached {cached_wall * 1000:.0f} ms ({cached_cpu * 1000:.0f} ms of CPU)")


if __name__ == "__main__":
    main()
