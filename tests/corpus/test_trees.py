"""A corpus from a tree of MLIR files, and the folder that it is written to."""

import hashlib
import sys

import pytest

import irupgrade
from irupgrade.pipeline.manifest import MANIFEST_NAME
from tests.builds import FIXTURES, Rejected, run

from .trees import contents, function, listed, write

ADD, OLD_MAX, MULTIPLY = function(), function("arith.maxf"), function("arith.mulf")
INVALID = "// expected-error @+1 {{no such op}}\narith.nonsense\n"
BYTECODE = (FIXTURES / "round_trip" / "19.mlirbc").read_bytes()


def lit(*chunks):
    return "// -----\n".join(chunks)


def test_tests_are_split_and_errors_and_duplicates_are_dropped(corpus, tmp_path):
    respaced = "// CHECK: addf\n" + ADD.replace("  ", "\t")
    files = {"a/test.mlir": lit(ADD, INVALID, OLD_MAX), "b.mlir": respaced, "c.mlir": INVALID, "notes.mlir": "// none"}
    write(tmp_path / "tree", {**files, "m.mlirbc": BYTECODE, "n.mlirbc": BYTECODE, "other.txt": ADD})
    printed = corpus("extract", "tree", "-o", "out")
    assert "3 modules from 6 MLIR files; dropped 2 duplicates and 2 expected-error chunks" in printed.err
    taken = contents(tmp_path / "out")
    del taken[MANIFEST_NAME]
    assert taken == {"a/test.1.mlir": ADD.encode(), "a/test.3.mlir": OLD_MAX.encode(), "m.mlirbc": BYTECODE}
    entries = listed(tmp_path / "out")
    assert {name: each["sha256"] for name, each in entries.items()} == {
        name: hashlib.sha256(data).hexdigest() for name, data in taken.items()
    }
    assert (entries["a/test.3.mlir"]["origin"], entries["a/test.3.mlir"]["line"]) == ("../tree/a/test.mlir", 8)
    assert entries["m.mlirbc"]["revision"] == "19"


def test_what_looks_like_a_comment_in_a_string_tells_files_apart(corpus, tmp_path):
    write(tmp_path / "tree", {f"{n}.mlir": f'"my.op"() {{at = "a\\"//{n}"}} : () -> ()' for n in "12"})
    assert "2 modules" in corpus("extract", "tree", "-o", "out").err


def test_a_chunk_keeps_what_the_whole_file_showed_of_its_revision(corpus, tmp_path):
    write(tmp_path, {"test.mlir": lit(ADD, OLD_MAX)})
    corpus("extract", "test.mlir", "-o", "out")
    corpus("select", "out", "-n", 2, "-o", "chosen")
    whole, alone = irupgrade.upgrade("test.mlir").report.source, irupgrade.upgrade(ADD.encode()).report.source
    assert irupgrade.upgrade("out/test.1.mlir").report.source == whole != alone
    assert irupgrade.upgrade("chosen/test.1.mlir").report.source == whole


def test_a_files_own_record_outweighs_what_is_said_of_the_tree(corpus, tmp_path):
    stamped = "// irupgrade/1 revision=20\n" + lit(ADD, MULTIPLY)
    write(tmp_path / "tree", {"old.mlir": OLD_MAX, "m.mlirbc": BYTECODE, "stamped.mlir": stamped})
    assert "and not from LLVM 16" in corpus("extract", "tree", "--from", 16, "-o", "out").err
    sources = {name: irupgrade.upgrade(f"out/{name}").report.source[5:] for name in listed(tmp_path / "out")}
    assert sources == {"old.mlir": "16", "m.mlirbc": "19", "stamped.1.mlir": "20", "stamped.2.mlir": "20"}


def test_unreadable_mlir_is_kept_and_what_is_no_mlir_is_not(corpus, tmp_path):
    write(tmp_path / "tree", {"a.mlir": lit("my.custom [syntax\n", OLD_MAX), "empty.mlir": "", "zip.mlirbc": b"PK\3\4"})
    errors = corpus("extract", "tree", "-o", "out").err
    assert "a.mlir:1: kept, but irupgrade cannot read it" in errors and "left out: the file is empty" in errors
    revisions = {name: each["revision"] for name, each in listed(tmp_path / "out").items()}
    assert revisions.keys() == {"a.1.mlir", "a.2.mlir"}
    assert revisions["a.1.mlir"] is None and revisions["a.2.mlir"].endswith("17")


def test_a_second_run_replaces_its_own_files_and_keeps_those_of_other_sources(corpus, tmp_path):
    write(tmp_path, {"one/a.mlir": lit(ADD, MULTIPLY), "two/a.mlir": ADD, "three/a.mlir": ADD})
    corpus("extract", "one", "--from", 16, "-o", "out")
    assert "1 duplicate" in corpus("extract", "two", "--from", 16, "-o", "out").err
    corpus("extract", "three", "--from", 19, "-o", "out")
    write(tmp_path, {"one/a.mlir": OLD_MAX})
    corpus("extract", "one", "--from", 16, "-o", "out")
    assert {name: each["revision"] for name, each in listed(tmp_path / "out").items()} == {
        "a.mlir": "19",
        "a~2.mlir": "16",
    }
    assert contents(tmp_path / "out").keys() == {"a.mlir", "a~2.mlir", MANIFEST_NAME}


def test_a_corpus_within_its_source_is_not_taken_again(corpus, tmp_path):
    write(tmp_path, {"a.mlir": ADD})
    for _ in range(2):
        assert "from 1 MLIR file;" in corpus("extract", ".", "-o", "out").err
    assert "a folder of its own" in corpus("extract", ".", "-o", tmp_path, status=2).err


def test_nothing_of_the_users_is_overwritten(corpus, tmp_path):
    write(tmp_path, {"tree/a.mlir": ADD, "theirs/a.mlir": "mine"})
    assert "is not of this corpus" in corpus("extract", "tree", "-o", "theirs", status=3).err
    assert "it is not a folder" in corpus("extract", "tree", "-o", "theirs/a.mlir", status=3).err
    assert contents(tmp_path / "theirs") == {"a.mlir": b"mine"}
    corpus("extract", "tree", "-o", "out")
    write(tmp_path, {"out/a.mlir": "edited"})
    assert "has changed since it was extracted" in corpus("extract", "tree", "-o", "out", status=3).err
    assert (tmp_path / "out/a.mlir").read_text() == "edited"


def test_neither_a_link_nor_a_manifest_leads_out_of_the_corpus(corpus, tmp_path):
    write(tmp_path, {"tree/sub/a.mlir": ADD, "elsewhere/keep.mlir": ADD})
    corpus("extract", "tree", "-o", "listing")
    manifest = tmp_path / "listing" / MANIFEST_NAME
    manifest.write_text(manifest.read_text().replace('"sub/a.mlir"', '"../elsewhere/keep.mlir"'))
    (tmp_path / "linking").mkdir()
    (tmp_path / "linking/sub").symlink_to(tmp_path / "elsewhere")
    for output in ("listing", "linking"):
        assert "leads out of" in corpus("extract", "tree", "-o", output, status=3).err
    assert contents(tmp_path / "elsewhere") == {"keep.mlir": ADD.encode()}


def test_a_long_run_logs_its_progress(corpus, tmp_path):
    write(tmp_path / "tree", {f"{number}.mlir": "module {}" for number in range(200)})
    assert corpus("extract", "tree", "-o", "out").err.count("Extracting: ") == 10


def test_without_the_extra_there_is_help_and_advice():
    script = "import sys; sys.modules.update(numpy=None, elftools=None); from irupgrade.cli import main; main()"
    assert b"--dimension" in run(sys.executable, "-c", script, "corpus", "train", "--help")
    for arguments in (["extract", "x", "-o", "y"], ["select", "x", "-n1"]):
        with pytest.raises(Rejected, match=r"exited with 3:\n.*pip install 'irupgrade\[corpus\]'"):
            run(sys.executable, "-c", script, "corpus", *arguments)
