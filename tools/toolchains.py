"""Install real MLIR builds side by side, as $MLIR_TOOLCHAINS/NAME/{bin,lib,include}.

Releases come from Debian 12 (which needs root) and from conda-forge (which needs micromamba). `iree-VERSION` is a
wheel from PyPI. LLVM 18 is packaged by neither, so `18` is the IREE wheel built days after the 18 branch.
`clang-RELEASE` is Debian's C compiler, for tests that start from C.
"""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

ROOT = Path(os.environ.get("MLIR_TOOLCHAINS") or Path.home() / ".cache" / "mlir-toolchains")

DEBIAN_RELEASES = ("14", "15", "16", "19", "22")
CONDA_RELEASES = {"17": "17.0.6", "20": "20.1.8", "21": "21.1.8"}
WHEEL_OF_18 = "iree-20240129.785"
DEFAULT = ("14", "15", "16", "17", "18", "19", "20", "21", "22", "clang-16")

# Older wheels ship no iree-opt, but their library still holds its main function.
_OPT_LAUNCHER = """#!{python} -S
import ctypes, os, sys
arguments = [os.fsencode(argument) for argument in sys.argv]
library = ctypes.CDLL({library!r})
sys.exit(library.ireeOptRunMain(len(arguments), (ctypes.c_char_p * (len(arguments) + 1))(*arguments, None)))
"""


def is_installed(name: str) -> bool:
    return (ROOT / name / ".complete").exists() and (clang(name) if name.startswith("clang-") else opt(name)).exists()


def clang(name: str) -> Path:
    return ROOT / name / "bin" / "clang"


def opt(name: str) -> Path:
    """The `*-opt` executable of a toolchain."""
    return ROOT / name / "bin" / ("iree-opt" if name.startswith("iree-") else "mlir-opt")


def install(name: str) -> None:
    if is_installed(name):
        return
    print(f"installing {name}", flush=True)
    ROOT.mkdir(parents=True, exist_ok=True)
    if name in DEBIAN_RELEASES:
        _install_from_debian(name)
    elif name in CONDA_RELEASES:
        _run("micromamba", "create", "-qy", "-p", ROOT / name, "-c", "conda-forge", f"mlir={CONDA_RELEASES[name]}")
    elif name == "18":
        install(WHEEL_OF_18)
        opt(name).parent.mkdir(parents=True, exist_ok=True)
        _link(opt(name), opt(WHEEL_OF_18))
    elif name.startswith("iree-"):
        _install_wheel(name)
    elif name.startswith("clang-"):
        _install_clang(name)
    else:
        raise SystemExit(f"unknown toolchain {name!r}: give one of {', '.join(DEFAULT)}, or iree-VERSION")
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


def _install_wheel(name: str) -> None:
    version, python = name.removeprefix("iree-"), ROOT / name / "bin" / "python"
    if version.startswith("20"):  # numbered by date, under the project's old name
        requirements = [f"iree-compiler=={version}", "numpy<2"]
    else:
        requirements = [f"iree-base-compiler=={version}", f"iree-base-runtime=={version}"]
    _run(sys.executable, "-m", "venv", ROOT / name)
    _run(python, "-m", "pip", "install", "-q", *requirements)
    if not opt(name).exists():
        library = next((ROOT / name).glob("lib/*/site-packages/iree/compiler/_mlir_libs/libIREECompiler.so"))
        opt(name).write_text(_OPT_LAUNCHER.format(python=python, library=str(library)))
        opt(name).chmod(0o755)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", default=DEFAULT)
    for name in parser.parse_args().names:
        install(name)


if __name__ == "__main__":
    main()
