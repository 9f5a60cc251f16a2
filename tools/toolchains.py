"""Install real MLIR builds side by side, as $MLIR_TOOLCHAINS/NAME/{bin,lib,include}.

Releases come from Debian 12 (which needs root) and from conda-forge (which needs micromamba). LLVM 18 is packaged by
neither, so `18` is the IREE wheel built days after the 18 branch. `iree-VERSION`, `torch-mlir-VERSION` and
`tensorflow-VERSION` are wheels from PyPI, each with a Python of its own. `python-19` is upstream's Python bindings from
conda-forge. `clang-RELEASE` is Debian's C compiler, for tests that start from C.
"""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(os.environ.get("MLIR_TOOLCHAINS") or Path.home() / ".cache" / "mlir-toolchains")

DEBIAN_RELEASES = ("14", "15", "16", "19", "22")
UPSTREAM_BINDINGS = "python-19"
CONDA_PACKAGES = {
    "17": ["mlir=17.0.6"],
    "20": ["mlir=20.1.8"],
    "21": ["mlir=21.1.8"],
    UPSTREAM_BINDINGS: ["mlir-python-bindings=19.1.7", "python=3.12"],
}
WHEEL_OF_18 = "iree-20240129.785"
TORCH_MLIR = "torch-mlir-20261001"
DEFAULT = (*map(str, range(14, 23)), "clang-16", UPSTREAM_BINDINGS, "iree-3.3.0", TORCH_MLIR)

_WHEEL_FAMILIES = ("iree-", "torch-mlir-", "tensorflow-")

# Older wheels ship no iree-opt, but their library still holds its main function.
_OPT_LAUNCHER = """#!{python} -S
import ctypes, os, sys
arguments = [os.fsencode(argument) for argument in sys.argv]
library = ctypes.CDLL({library!r})
sys.exit(library.ireeOptRunMain(len(arguments), (ctypes.c_char_p * (len(arguments) + 1))(*arguments, None)))
"""


def is_installed(name: str) -> bool:
    has_only_python = name == UPSTREAM_BINDINGS or name.startswith("tensorflow-")
    program = clang(name) if name.startswith("clang-") else python(name) if has_only_python else opt(name)
    return (ROOT / name / ".complete").exists() and program.exists()


def clang(name: str) -> Path:
    return ROOT / name / "bin" / "clang"


def python(name: str) -> Path:
    """The interpreter that can import a toolchain's bindings."""
    return ROOT / name / "bin" / "python"


def site_packages(name: str) -> Path:
    return next((ROOT / name).glob("lib/*/site-packages"))


def opt(name: str) -> Path:
    """The `*-opt` executable of a toolchain."""
    family = next((each for each in _WHEEL_FAMILIES if name.startswith(each)), "mlir-")
    return ROOT / name / "bin" / f"{family}opt"


def install_all(names: Iterable[str]) -> None:
    """Apt, micromamba and pip work side by side. The first two lock their state, so each takes one name at a time."""
    queues: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        is_debian = name in DEBIAN_RELEASES or name.startswith("clang-")
        queues.setdefault("apt" if is_debian else "conda" if name in CONDA_PACKAGES else "pip", []).append(name)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda queue: list(map(install, queue)), queues.values()))


def install(name: str) -> None:
    if is_installed(name):
        return
    print(f"installing {name}", flush=True)
    ROOT.mkdir(parents=True, exist_ok=True)
    if name in DEBIAN_RELEASES:
        _install_from_debian(name)
    elif name in CONDA_PACKAGES:
        _run("micromamba", "create", "-qy", "-p", ROOT / name, "-c", "conda-forge", *CONDA_PACKAGES[name])
    elif name == "18":
        install(WHEEL_OF_18)
        opt(name).parent.mkdir(parents=True, exist_ok=True)
        _link(opt(name), opt(WHEEL_OF_18))
    elif name.startswith(_WHEEL_FAMILIES):
        _install_wheel(name)
    elif name.startswith("clang-"):
        _install_clang(name)
    else:
        choices = [*DEFAULT, *(f"{family}VERSION" for family in _WHEEL_FAMILIES)]
        raise SystemExit(f"unknown toolchain {name!r}: give one of {', '.join(choices)}")
    (ROOT / name / ".complete").touch()


def _run(*command: str | Path, cwd: str | None = None) -> None:
    if shutil.which(command[0]) is None:
        raise SystemExit(f"{command[0]} is needed, and is not on PATH")
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr or done.stdout}")


def _link(link: Path, target: Path) -> None:
    link.unlink(missing_ok=True)
    link.symlink_to(target)


@cache
def _update_apt() -> None:
    _run("apt-get", "update", "-qq")


def _install_from_debian(release: str) -> None:
    _update_apt()
    _run("apt-get", "install", "-qy", "--no-install-recommends", f"mlir-{release}-tools", f"llvm-{release}")
    # The header packages of different releases conflict, so each is unpacked into a tree of its own.
    tree = ROOT / f".debian-{release}"
    with tempfile.TemporaryDirectory() as downloads:
        os.chmod(downloads, 0o777)  # apt downloads as an unprivileged user
        packages = (f"libmlir-{release}-dev", f"libmlir-{release}", f"mlir-{release}-tools")
        _run("apt-get", "download", "-qq", *packages, cwd=downloads)
        for package in Path(downloads).glob("*.deb"):
            _run("dpkg", "-x", package, tree)
    _link(ROOT / release, Path(tree.name, "usr", "lib", f"llvm-{release}"))
    _link(ROOT / release / "bin" / "llvm-tblgen", Path(f"/usr/bin/llvm-tblgen-{release}"))


def _install_clang(name: str) -> None:
    _update_apt()
    _run("apt-get", "install", "-qy", "--no-install-recommends", name)
    clang(name).parent.mkdir(parents=True, exist_ok=True)
    _link(clang(name), Path("/usr/bin", name))


def _requirements(name: str) -> list[str]:
    """Only what it takes to read and print IR, and with IREE to run it."""
    family, _, version = name.rpartition("-")
    if family == "tensorflow":
        return [f"tensorflow-cpu=={version}"]
    if family == "torch-mlir":
        return [f"torch-mlir=={version}"]
    if version.startswith("20"):  # numbered by date, under the project's old name
        return [f"iree-compiler=={version}", "numpy<2"]
    return [f"iree-base-compiler=={version}", f"iree-base-runtime=={version}", "numpy"]


def _install_wheel(name: str) -> None:
    _run(sys.executable, "-m", "venv", "--without-pip", ROOT / name)
    pip = (sys.executable, "-m", "pip", "--python", python(name))
    _run(*pip, "install", "-q", "--no-deps", "--no-compile", *_requirements(name))
    if name.startswith("iree-") and not opt(name).exists():
        library = site_packages(name) / "iree/compiler/_mlir_libs/libIREECompiler.so"
        opt(name).write_text(_OPT_LAUNCHER.format(python=python(name), library=str(library)))
        opt(name).chmod(0o755)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", default=DEFAULT)
    install_all(parser.parse_args().names)


if __name__ == "__main__":
    main()
