"""A wheel holds all that the product needs."""

import os
import shutil
import sys
import zipfile
from pathlib import Path

import irupgrade

from .builds import FIXTURES, run

ROOT = Path(__file__).resolve().parent.parent
MODEL = FIXTURES / "models" / "tf2.13.1_unet_int8.mlirbc"


def test_the_wheel_does_the_main_job_outside_the_checkout(tmp_path):
    for folder in ("irupgrade", "migrations", "schemas"):
        shutil.copytree(ROOT / folder, tmp_path / "source" / folder)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path / "source")
    build = "from setuptools import build_meta; build_meta.build_wheel('../dist')"
    run(sys.executable, "-c", build, cwd=tmp_path / "source")

    with zipfile.ZipFile(next((tmp_path / "dist").glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    assert {each.name.partition("-")[0] for each in (tmp_path / "site").iterdir()} == {"irupgrade"}
    assert (tmp_path / "site" / "irupgrade" / "py.typed").exists()

    # With -S the interpreter sees the wheel's files and nothing else that is installed.
    script = f"import sys, irupgrade; sys.stdout.buffer.write(irupgrade.upgrade({os.fspath(MODEL)!r}).to_bytes())"
    assert run(sys.executable, "-S", "-c", script, cwd=tmp_path / "site") == irupgrade.upgrade(MODEL).to_bytes()
