"""Bitcode from a build's objects, compared with what LLVM's own MLGO tools take."""

import json
import shlex
import shutil
import sys

import pytest

import irupgrade
from irupgrade.corpus.objects import EMBEDDING_FLAG
from irupgrade.pipeline.manifest import MANIFEST_NAME
from tests.builds import FIXTURES, run, toolchain
from tests.cli.command import irupgrade as command

from .trees import contents, listed, write

SOURCES = sorted((FIXTURES / "c_project").glob("*.c"))
OBJECTS = [f"objects/{source.stem}.o" for source in SOURCES]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder, clang = tmp_path_factory.mktemp("built"), toolchain("clang-16") / "bin" / "clang"
    (folder / "objects").mkdir()
    commands = [
        [str(clang), *EMBEDDING_FLAG.split(), "-O2", "-o", output, "-c", str(source)]
        for source, output in zip(SOURCES, OBJECTS, strict=True)
    ]
    commands.append([str(clang), "-o", "plain.o", "-c", str(SOURCES[0])])
    for each in commands:
        run(*each, cwd=folder)
    database = [{"directory": str(folder), "command": shlex.join(each), "file": each[-1]} for each in commands]
    parameters = "\n".join(["-o", "program", *OBJECTS, "plain.o", "-lm"])
    return write(folder, {"compile_commands.json": json.dumps(database), "link.params": parameters})


@pytest.fixture
def one_object(built):
    return (built / OBJECTS[0]).read_bytes()


def mlgo(tool, *arguments):
    pytest.importorskip("mlgo.corpus", reason="needs mlgo-utils")
    run(sys.executable, "-m", f"mlgo.corpus.{tool}", *arguments)


def modules(folder):
    return json.loads((folder / "corpus_description.json").read_text())["modules"]


@pytest.mark.parametrize(
    ("source", "kind"), [("compile_commands.json", "json"), ("link.params", "params"), (".", "directory")]
)
def test_it_takes_what_mlgo_takes_and_mlgo_merges_it(source, kind, built, corpus, tmp_path):
    toolchain(16)  # it comes with llvm-objcopy
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    printed = corpus("extract", built / source, "-o", ours)
    flags = ["--llvm_objcopy_path=llvm-objcopy-16", f"--obj_base_dir={built}", "--num_workers=1"]
    mlgo("extract_ir", f"--input={built / source}", f"--input_type={kind}", f"--output_dir={theirs}", *flags)

    taken, expected = contents(ours), contents(theirs)
    del taken[MANIFEST_NAME]
    if kind == "directory":  # MLGO lists these in the order of the file system
        del taken["corpus_description.json"], expected["corpus_description.json"]
    assert taken == expected
    assert modules(ours) == OBJECTS == sorted(modules(theirs))
    assert "3 modules from 4 objects, 1 without bitcode" in printed.err
    assert "plain.o: the object holds no bitcode" in printed.err and EMBEDDING_FLAG in printed.err

    mlgo("combine_training_corpus", f"--root_dir={tmp_path}")
    assert sorted(modules(tmp_path)) == [f"{side}/{each}" for side in ("ours", "theirs") for each in OBJECTS]


def test_imports_are_of_the_translators_revision_and_jobs_change_nothing(built, corpus, tmp_path):
    translate = ("--translate", toolchain(16) / "bin" / "mlir-translate")
    assert "3 imported" in corpus("extract", built / "objects", "-o", "one", *translate).err
    assert command("corpus", "extract", built / "objects", "-o", tmp_path / "two", "-j2", *translate).returncode == 0
    assert contents(tmp_path / "one") == contents(tmp_path / "two")
    assert {each["revision"] for each in listed(tmp_path / "one").values()} == {"16"}
    result = irupgrade.upgrade(tmp_path / "one" / "list.o.mlir")
    assert result.report.source == "LLVM 16"
    assert "insert_sorted" in result.to_text()


def test_a_translator_that_fails_loses_no_bitcode(built, corpus, tmp_path):
    too_old = toolchain(14) / "bin" / "mlir-translate"
    printed = corpus("extract", built / "objects", "-o", "out", "--translate", too_old, status=3)
    assert "cannot import it" in printed.err and "imported no module" in printed.err
    assert modules(tmp_path / "out") == ["list.o", "main.o", "numbers.o"]


def test_a_wrong_translator_is_refused_before_anything_is_written(built, corpus, tmp_path):
    tools = toolchain(16) / "bin"
    assert "cannot run" in corpus("extract", built, "-o", "out", "--translate", "./absent", status=3).err
    assert (
        "not an mlir-translate"
        in corpus("extract", built, "-o", "out", "--translate", tools / "mlir-opt", status=3).err
    )
    printed = corpus("extract", built, "-o", "out", "--translate", tools / "mlir-translate", "--from", 19, status=2)
    assert "writes the MLIR of LLVM 16" in printed.err
    assert not (tmp_path / "out").exists()


def test_a_description_that_another_tool_wrote_is_kept(built, corpus, tmp_path):
    write(tmp_path, {"out/corpus_description.json": "{}"})
    assert "is not of this corpus" in corpus("extract", built, "-o", "out", status=3).err
    assert contents(tmp_path / "out") == {"corpus_description.json": b"{}"}


def test_no_bitcode_at_all_is_an_error(built, corpus, one_object, tmp_path):
    others = {"cut.o": one_object[:900], "text.o": "hello", "empty.o": "", "lto.o": b"BC\xc0\xde"}
    shutil.copy(built / "plain.o", write(tmp_path / "build", others))
    errors = corpus("extract", "build", "-o", "out", status=3).err
    assert f"no object holds bitcode (5 tried). Build with clang and `{EMBEDDING_FLAG}`" in errors
    assert all(each in errors for each in ("cut.o: the object is damaged", "not an ELF file", "without -flto"))
    assert not (tmp_path / "out").exists()


def test_no_path_in_a_build_file_leads_out_of_the_corpus(corpus, one_object, tmp_path):
    write(tmp_path, dict.fromkeys(["up.o", "far/away.o", "build/sub/in.o", "build/beside.o"], one_object))
    outputs = ["../../up.o", str(tmp_path / "far/away.o"), str(tmp_path / "build/sub/in.o"), "../beside.o", "nul\0.o"]
    database = [{"directory": "sub", "arguments": ["cc", "-o", each]} for each in outputs]
    write(tmp_path, {"build/compile_commands.json": json.dumps(database)})
    before = contents(tmp_path)
    corpus("extract", "build/compile_commands.json", "-o", "deep/out")
    assert {name: data for name, data in contents(tmp_path).items() if not name.startswith("deep/out/")} == before
    assert modules(tmp_path / "deep/out") == [
        f"_outside{tmp_path}/up.o",
        f"_outside{tmp_path}/far/away.o",
        "in.o",
        "beside.o",
    ]


def test_objects_of_one_name_are_all_kept_and_one_listed_twice_is_taken_once(corpus, one_object, tmp_path):
    database = [{"directory": each, "command": "cc -c util.c", "file": "util.c"} for each in ("a", "b", "./a")]
    write(tmp_path, {"a/util.o": one_object, "b/util.o": one_object, "db.json": json.dumps(database)})
    for _ in range(2):
        corpus("extract", "db.json", "-o", "out")
        assert modules(tmp_path / "out") == ["util.o", "util~2.o"]
    assert listed(tmp_path / "out")["util~2.o.bc"]["origin"] == "../b/util.o"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("db.json", json.dumps([{"directory": ".", "command": "cc -DX='-o y.o' -o \"a b.o\" -c a.c"}])),
        ("db.json", json.dumps([{"directory": ".", "arguments": ["cc", "-oa b.o"]}]).encode("utf-16")),
        ("db.json", json.dumps([{"directory": ".", "command": "cc @flags", "output": "a b.o"}]).encode("utf-8-sig")),
        ("bazel-2.params", "-o\r\nlinked.o\r\na b.o\r\n"),
        ("CMakeFiles/a.dir/link.txt", 'cc -O2 "a b.o" -o linked.o\n'),
    ],
)
def test_spellings_of_build_files(name, text, corpus, one_object, tmp_path):
    write(tmp_path / "build", {name: text, "a b.o": one_object, "linked.o": one_object})
    corpus("extract", f"build/{name}", "-o", "out")
    assert modules(tmp_path / "out") == ["a b.o"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("db.json", '[{"directory": ', "not valid JSON"),
        ("db.json", "{}", "not a compilation database"),
        ("db.json", "[]", "no object file"),
        ("db.json", "[7]", "command 1 needs"),
        ("db.json", '[{"directory": ".", "command": "cc -o"}]', "command 1 needs"),
        ("db.json", '[{"directory": ".", "command": "cc \\"x"}]', "command 1 needs"),
        ("db.json", '[{"directory": ".", "arguments": [1]}]', "command 1 needs"),
        ("db.json", '[{"directory": ".", "command": "cc -o gone.o"}]', "Run the build first"),
        ("link.params", "libx.a @more.rsp", "are not opened"),
        ("program", b"\x7fELF\2\1\0\0", "neither a compile_commands.json"),
    ],
)
def test_bad_build_files(name, text, message, corpus, tmp_path):
    write(tmp_path, {name: text})
    assert message in corpus("extract", name, "-o", "out", status=3).err
