"""Arm's own tools, which are the truth about `.tosa` files."""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np

import irupgrade
from tests.builds import Rejected, run, toolchain
from tools import toolchains

RELEASES = {"0.80": 19, "1.0": 23, "1.1": 23}
_SECONDS = 60  # the reference model can hang on a fatal error


def convert(source, version, path, **options):
    irupgrade.downgrade(source, RELEASES[version], versions={"tosa": version}, **options).write(path)
    return path


def tool(name):
    toolchain(toolchains.TOSA_TOOLS)
    return toolchains.site_packages(toolchains.TOSA_TOOLS) / "tosa_tools" / "bin" / name


def as_json(path):
    """Of a file of 1.0 or later, by Arm's schema."""
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--json", "--strict-json", "--raw-binary", "--defaults-json", "-o", folder]
        run(tool("flatc"), *flags, tool("tosa.fbs"), "--", path)
        return json.loads(next(Path(folder).iterdir()).read_text())


def main_block(path):
    return as_json(path)["regions"][0]["blocks"][0]


def serialize(text, path):
    run(tool("tosa-translate"), "--serialize", "-o", path, stdin=text)
    return path


def deserialize(path):
    run(tool("tosa-translate"), "--deserialize", path, "-o", path.with_suffix(".mlir"))  # it prints its warnings
    return path.with_suffix(".mlir").read_bytes()


def reference_outputs(path, inputs):
    block = main_block(path)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for position, array in enumerate(inputs):
            np.save(folder / f"in{position}.npy", array)
        files = {
            "ifm_file": [f"in{each}.npy" for each in range(len(inputs))],
            "ofm_file": [f"out{each}.npy" for each in range(len(block["outputs"]))],
        }
        (folder / "model.tosa").write_bytes(path.read_bytes())
        names = {"tosa_file": "model.tosa", "ifm_name": block["inputs"], "ofm_name": block["outputs"]}
        (folder / "test.json").write_text(json.dumps(files | names))
        command = [tool("tosa_reference_model"), "--test_desc", folder / "test.json"]
        # With no PATH it finds no debugger to start on a fatal error.
        done = subprocess.run(command, capture_output=True, cwd=folder, timeout=_SECONDS, env={"PATH": ""}, text=True)
        if done.returncode:
            raise Rejected(f"the reference model exited with {done.returncode}:\n{done.stdout}{done.stderr}"[:4000])
        return [np.load(folder / each) for each in files["ofm_file"]]


def vela(name, path):
    """Its summary. It exits with 0 for some failures, so this also looks for what it compiled."""
    folder = path.parent / name
    flags = ["--accelerator-config", "ethos-u85-128", "--output-dir", folder]
    summary = run(toolchain(name) / "bin" / "vela", *flags, path).decode()
    if not list(folder.glob("*_vela.*")):
        raise Rejected(summary)
    return summary
