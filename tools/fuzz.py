"""Feed irupgrade damaged input. Anything but success or one of its own errors is a fault, and so is taking too long.

`bytecode`, `text` and `tosa` are guided by coverage, and need `pip install atheris`; further arguments go to libFuzzer.
They save an input for each fault in the working folder. `corrupt` changes one byte of a real file at a time,
and needs no package. `--suffix` narrows its files.
All start from the fixtures, and from any folder given.
"""

from __future__ import annotations

import argparse
import random
import resource
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from .environment import CHECKOUT

_MOST_SECONDS = 5
_MOST_MEBIBYTES = 1024
_SUFFIXES = [".mlir", ".mlirbc", ".tosa"]
_LARGEST_SEED = 6000  # libFuzzer gets further with small ones


def _write_tosa_files(data: bytes) -> None:
    import irupgrade

    with tempfile.TemporaryDirectory() as folder:
        for version, release in (("0.80", "19"), ("1.0", "latest")):
            with suppress(irupgrade.Error):
                irupgrade.downgrade(data, release, versions={"tosa": version}).write(Path(folder, "out.tosa"))


def exercise(data: bytes) -> bool:
    """Upgrade and write in every form. Returns whether the input was accepted."""
    import irupgrade

    try:
        result = irupgrade.upgrade(data)
    except irupgrade.Error:
        return False
    for write in (result.to_bytes, result.to_text, lambda: result.to_text("custom")):
        with suppress(irupgrade.Error):
            write()
    if data[4:8] == b"TOSA":
        _write_tosa_files(data)
    return True


_faults: set[str] = set()


def _noting_faults(data: bytes) -> None:
    """Saves the first input for each place that fails, and goes on."""
    try:
        exercise(data)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        if (name := f"fault-{Path(frame.filename).stem}-{frame.lineno}") not in _faults:
            _faults.add(name)
            Path(name).write_bytes(data)
            print(f"FAULT {name}: {error!r}", flush=True)


def _files(folders: list[Path], *suffixes: str) -> list[Path]:
    found = (path for folder in [CHECKOUT / "corpus_fixtures", *folders] for path in folder.rglob("*"))
    return sorted(path for path in found if path.suffix in suffixes)


def _seeds(kind: str, folders: list[Path]) -> list[bytes]:
    import irupgrade
    from irupgrade.chain import all_steps
    from irupgrade.chain.examples import example_module
    from irupgrade.text.files.printer import print_module

    if kind == "tosa":
        return [path.read_bytes() for path in _files(folders, ".tosa")]
    seeds = [path.read_bytes() for path in _files(folders, ".mlirbc" if kind == "bytecode" else ".mlir")]
    for step in all_steps():
        release = min(step.release - 1, 22)
        text = print_module(example_module(step), release, "custom" if kind == "text" else "generic").encode()
        with suppress(irupgrade.Error):
            seeds.append(text if kind == "text" else irupgrade.upgrade(text, release, release).to_bytes())
    return [seed for seed in seeds if len(seed) <= _LARGEST_SEED]


def _guided(kind: str, folders: list[Path], seconds: int, flags: list[str]) -> None:
    atheris = import_module("atheris")
    with atheris.instrument_imports(include=["irupgrade"]), tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(_seeds(kind, folders)):
            Path(corpus, str(number)).write_bytes(seed)
        limits = [f"-max_total_time={seconds}", f"-timeout={4 * _MOST_SECONDS}", f"-rss_limit_mb={2 * _MOST_MEBIBYTES}"]
        atheris.Setup([sys.argv[0], corpus, *limits, *flags], _noting_faults)
        atheris.Fuzz()


def _corrupt(folders: list[Path], suffixes: list[str], count: int, seed: int) -> int:
    rng, paths = random.Random(seed), _files(folders, *suffixes)
    accepted = faults = 0
    slowest = 0.0
    for _ in range(count):
        data = bytearray((path := rng.choice(paths)).read_bytes())
        at = rng.randrange(len(data))
        data[at] ^= rng.randrange(1, 256)
        start = time.process_time()
        try:
            accepted += exercise(bytes(data))
        except Exception as error:
            faults += 1
            print(f"{path}: byte {at} as {data[at]}: {error!r}", flush=True)
        slowest = max(slowest, time.process_time() - start)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{count:,} corruptions of {len(paths):,} files: {accepted:,} upgraded, {faults} faults", end="; ")
    print(f"the slowest took {slowest:.2f} s, and the most memory was {memory:.0f} MiB")
    return int(faults > 0 or slowest > _MOST_SECONDS or memory > _MOST_MEBIBYTES)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["bytecode", "text", "tosa", "corrupt"])
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    parser.add_argument("--seconds", type=int, default=900, help="for bytecode, text and tosa")
    parser.add_argument("--count", type=int, default=5000, help="for corrupt")
    parser.add_argument("--seed", type=int, default=0, help="for corrupt")
    parser.add_argument("--suffix", action="append", choices=_SUFFIXES, help="for corrupt")
    arguments, flags = parser.parse_known_intermixed_args()
    if arguments.kind == "corrupt":
        if flags:
            parser.error(f"unrecognized arguments: {' '.join(flags)}")
        return _corrupt(arguments.folders, arguments.suffix or _SUFFIXES, arguments.count, arguments.seed)
    _guided(arguments.kind, arguments.folders, arguments.seconds, flags)
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
