"""The frozen files are what their manifests say they are."""

import hashlib
import json

from .builds import FIXTURES


def test_every_bytecode_file_is_in_a_manifest_and_unchanged():
    recorded = {
        manifest.parent / entry["path"]: entry["sha256"]
        for manifest in FIXTURES.rglob("manifest.json")
        for entry in json.loads(manifest.read_text())["files"]
    }
    actual = {
        path: hashlib.sha256(path.read_bytes()).hexdigest()
        for path in {*FIXTURES.rglob("*.mlirbc"), *FIXTURES.rglob("*.tosa"), *recorded}
    }
    assert actual == recorded
