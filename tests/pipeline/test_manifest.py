"""`up` and `check` take a file's revision from the manifest of its corpus."""

import hashlib
import json

import pytest

import irupgrade
from irupgrade.pipeline.input import Input
from irupgrade.pipeline.manifest import MANIFEST_NAME, Entry, manifest_text, revision_in_manifest, spelling_of
from irupgrade.revisions import Revision
from irupgrade.revisions.profile import known_build, known_names
from tests.builds import FIXTURES
from tests.cli.command import irupgrade as command

# Its filter has two dimensions that a later release swapped, and nothing in it shows which is meant.
LOOK_ALIKE = (FIXTURES / "programs" / "15" / "linalg_conv_grouped_filter.mlir").read_bytes()
PLAIN = b"func.func private @f()\n"


def listed_file(folder, data=PLAIN, revision="15", **fields):
    path = folder / "deep" / "a.mlir"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    entry = Entry("../a.mlir", hashlib.sha256(data).hexdigest(), revision, **fields)
    (folder / MANIFEST_NAME).write_text(manifest_text({"deep/a.mlir": entry}))
    return path


def test_up_and_check_use_it_and_an_upgrade_in_place_is_not_done_twice(tmp_path):
    path = listed_file(tmp_path, LOOK_ALIKE)
    assert b"LLVM 15" in command("check", tmp_path, "--to", "22", "--format", "json").stdout
    assert "from LLVM 15 (" in command("up", "a.mlir", "--to", "22", "--in-place", cwd=path.parent).stderr
    assert path.read_text() == irupgrade.upgrade(LOOK_ALIKE, 22, 15).to_text()
    assert irupgrade.upgrade(path).report.changes == {}


def test_from_outweighs_it(tmp_path):
    assert irupgrade.upgrade(listed_file(tmp_path), from_=19).report.source == "LLVM 19"


def test_it_holds_for_the_file_as_it_was_listed_whatever_its_line_ends(tmp_path):
    path = listed_file(tmp_path)
    path.write_bytes(PLAIN.replace(b"\n", b"\r\n"))
    assert revision_in_manifest(Input.of(path)) == Revision.release(15)
    path.write_bytes(PLAIN + b"// edited\n")
    assert revision_in_manifest(Input.of(path)) is None


def test_it_is_found_through_a_link_and_above_a_manifest_that_lacks_the_file(tmp_path):
    (tmp_path / "corpus").mkdir()
    path = listed_file(tmp_path / "corpus")
    (path.parent / MANIFEST_NAME).write_text(manifest_text({}))
    (tmp_path / "link.mlir").symlink_to(path)
    assert revision_in_manifest(Input.of(tmp_path / "link.mlir")) == Revision.release(15)


def test_every_kind_of_revision_comes_back_and_a_new_manifest_is_read(tmp_path):
    probed = Revision(19, 20, taken=frozenset({"a.b"}), missing=frozenset({"c.d-e"}))
    for revision in (Revision.release(16), Revision(17, 18), probed, *map(known_build, known_names()[:1])):
        assert revision_in_manifest(Input.of(listed_file(tmp_path, revision=spelling_of(revision)))) == revision


def test_a_detected_revision_is_used_only_for_a_chunk(tmp_path):
    assert revision_in_manifest(Input.of(listed_file(tmp_path, revision="15-17", detected=True))) is None
    chunk = listed_file(tmp_path, revision="15-17", detected=True, line=9)
    assert revision_in_manifest(Input.of(chunk)) == Revision(15, 17, inferred=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": 2, "files": 0}', "manifest format 2 is not known"),
        ('{"format": 1, "files": {"dee', "damaged: Unterminated string"),
        ("", "damaged"),
        ("[]", "damaged"),
        ('{"format": 1, "files": []}', "damaged"),
        ('{"format": 1, "files": {"deep/a.mlir": {"revision": "15"}}}', "deep/a.mlir lacks"),
    ],
)
def test_a_bad_manifest_is_an_error_that_from_gets_around(text, message, tmp_path, monkeypatch):
    path = listed_file(tmp_path)
    (tmp_path / MANIFEST_NAME).write_text(text)
    with pytest.raises(irupgrade.InputError, match=message):
        irupgrade.upgrade(path)
    monkeypatch.chdir(tmp_path)
    assert irupgrade.upgrade(path, from_=15).to_text() == irupgrade.upgrade(PLAIN).to_text()


def test_a_revision_in_it_is_never_a_tool_to_run(tmp_path):
    with pytest.raises(irupgrade.InputError, match=r"the revision of deep/a\.mlir, '\./my-opt', is not known"):
        irupgrade.upgrade(listed_file(tmp_path, revision="./my-opt"))


def test_it_may_be_saved_again_by_an_editor(tmp_path):
    path, manifest = listed_file(tmp_path), tmp_path / MANIFEST_NAME
    text = json.dumps(json.loads(manifest.read_text()), indent=4).replace('"15"', "16")
    manifest.write_text(text, encoding="utf-8-sig")
    assert revision_in_manifest(Input.of(path)) == Revision.release(16)
