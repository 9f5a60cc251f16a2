"""Making and reading small trees of files."""

import json

from irupgrade.pipeline.manifest import MANIFEST_NAME


def write(folder, files):
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return folder


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def listed(folder):
    return json.loads((folder / MANIFEST_NAME).read_text())["files"]


def function(op="arith.addf", type="f32", name="f"):
    return f"func.func @{name}(%a: {type}) -> {type} {{\n  %0 = {op} %a, %a : {type}\n  return %0 : {type}\n}}\n"
