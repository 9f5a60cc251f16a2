"""Profiles: the saved ones, and those of the known builds."""

import json
from dataclasses import replace

import pytest

import irupgrade
from irupgrade.bytecode import read_header
from irupgrade.chain import all_steps
from irupgrade.consumers import Executable
from irupgrade.consumers.probe import probe
from irupgrade.pipeline.input import Input
from irupgrade.pipeline.origin import origin_of
from irupgrade.pipeline.read import read
from irupgrade.revisions.profile import known_build, known_names, load_profile, profile_text
from tests.builds import FIXTURES, iree_tool, toolchain
from tests.cli.command import MODEL
from tests.cli.command import irupgrade as command
from tests.fragments import ops_named
from tools import generate_profiles, toolchains

REGENERATE = "run: python -m tools.regenerate profiles"


def saved(folder, build="iree-3.3.0", **changes):
    path = folder / "saved.json"
    path.write_text(json.dumps(json.loads(profile_text(known_build(build))) | changes))
    return path


def test_the_committed_profiles_are_those_of_the_generators_list_in_its_own_spelling():
    assert sorted(known_names()) == sorted(generate_profiles.BUILDS)
    for name in known_names():
        assert (generate_profiles.FOLDER / f"{name}.json").read_text() == profile_text(known_build(name))


def test_the_profiles_name_only_steps_that_exist():
    listed = {step for build in map(known_build, known_names()) for step in build.taken | build.missing}
    assert listed - {step.id for step in all_steps()} == set(), REGENERATE


def test_the_profile_of_the_newest_iree_is_current():
    known = known_build("iree-3.14.0")
    measured = probe(Executable(iree_tool("iree-opt")))
    assert measured.taken
    layouts = {op: known.inherent_names[op] for op in measured.inherent_names}
    assert replace(known, name=measured.name, commit="", inherent_names=layouts) == measured, REGENERATE


@pytest.mark.parametrize("name", ["iree-3.3.0", toolchains.TORCH_MLIR])
def test_the_generator_makes_the_same_bytes_again(name):
    toolchain(name)
    known = known_build(name)
    measured = replace(generate_profiles.measure(name), commit=known.commit)
    assert profile_text(measured) == profile_text(known), REGENERATE


def test_the_command_lists_releases_and_then_builds_oldest_first():
    rows = [line.split("\t") for line in command("revisions").stdout.decode().splitlines()]
    names = [name for name, _, _ in rows]
    expected = ["14", "22", "iree-20230815.614", "iree-2.9.0", "iree-3.9.0", "iree-3.10.0", "tensorflow-2.13.1"]
    assert [name for name in names if name in expected] == expected
    assert ["iree-3.2.0", "LLVM 19 to 20", "8cb4b3e21e03d3e029ade27139eab1a25720c773"] in rows


@pytest.mark.parametrize(
    ("name", "nearest"),
    [
        ("iree-3.7.1", "iree-3.7.0"),
        ("iree-base-compiler==3.3.0", "iree-3.3.0"),
        ("tensorflow-2.15", "tensorflow-2.15.1"),
        ("iree-20240724.964", "iree-20240621.931, iree-20240828.999"),
        ("iree-4.0.0", "iree-3.14.0"),
        ("torch-mlir", "torch-mlir-20261001"),
    ],
)
def test_another_version_of_a_known_project_is_refused_with_the_nearest(name, nearest):
    with pytest.raises(irupgrade.UsageError, match=f"not a known build. Nearest: {nearest}\\. "):
        irupgrade.upgrade(MODEL, to=name)


@pytest.mark.parametrize("model", sorted(FIXTURES.glob("models/tf*_f32.mlirbc"))[::2], ids=lambda path: path.stem)
def test_naming_the_tensorflow_that_wrote_a_model_changes_nothing(model):
    producer = model.stem.partition("_")[0].replace("tf", "tensorflow-")
    assert irupgrade.upgrade(model, from_=producer).to_bytes() == irupgrade.upgrade(model).to_bytes()


def test_a_known_producer_settles_properties_that_can_be_read_in_two_ways():
    path = FIXTURES / "iree" / "custom_op.iree-20230815.614.mlirbc"
    with pytest.raises(irupgrade.BlockedError, match="more than one way"):
        irupgrade.upgrade(path)
    (op,) = ops_named(irupgrade.upgrade(path, from_="iree-20230815.614").to_text(), "tosa.custom")
    assert (op.attributes["operator_name"].value, op.attributes["domain_name"].value) == ("blur", "acme")


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("iree/*.mlirbc")), ids=lambda path: path.stem)
def test_a_known_producers_bytecode_has_one_reading(path):
    source = Input.of(path)
    (reading,) = read(source, origin_of(source, known_build(path.stem.partition(".")[2])))
    assert not reading.ambiguous


def test_a_step_that_a_saved_target_does_not_list_blocks_only_what_it_would_change(tmp_path):
    taken = known_build("iree-3.3.0").taken - known_build("iree-3.3.0").assumed
    assert irupgrade.upgrade(MODEL, to=saved(tmp_path, taken=sorted(taken - {"linalg.pack-from-tensor"}))).to_bytes()
    with pytest.raises(irupgrade.BlockedError, match="whether the target has") as caught:
        irupgrade.upgrade(MODEL, to=saved(tmp_path, taken=sorted(taken - {"tosa.const-values"})))
    assert {each.step for each in caught.value.blockers} == {"tosa.const-values"}


def test_a_step_that_a_saved_source_does_not_list_looks_for_itself(tmp_path):
    source = saved(tmp_path, "tensorflow-2.15.1", taken=["acme.from-a-later-irupgrade"], missing=[])
    assert irupgrade.upgrade(MODEL, from_=source).to_bytes() == irupgrade.upgrade(MODEL).to_bytes()


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"format": 2}, "its format is 2, and the one known is 1"),
        ({"format": True}, "its format is true"),
        ({"oldest": 22}, "in that order"),
        ({"newest": "21"}, "must be LLVM releases"),
        ({"commit": "main"}, "40 hex digits"),
        ({"taken": "tosa.intdiv"}, "`taken` must be a list"),
        ({"missing": ["tosa.const-values "]}, "`missing` must be a list of step ids"),
        ({"missing": ["tosa.const-values"]}, "`tosa.const-values` is in more than one"),
        ({"mising": []}, "unknown field `mising`"),
        ({"properties": {"tosa.pad": 1}}, "`properties` must list each op's attributes"),
    ],
)
def test_a_wrong_profile_gets_an_error_that_says_what_is_wrong(changes, problem, tmp_path):
    with pytest.raises(irupgrade.InputError, match=f"saved.json: not a profile .*{problem}"):
        irupgrade.upgrade(MODEL, to=saved(tmp_path, **changes))


@pytest.mark.parametrize("data", [b"", b"[]", b"\xff", b"[" * 100_000, b'{"format": 1, "format": 1}'], ids=len)
def test_what_is_no_profile_gets_an_error(data, tmp_path):
    (tmp_path / "other.json").write_bytes(data)
    with pytest.raises(irupgrade.InputError, match="not a profile"):
        load_profile(str(tmp_path / "other.json"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_profile_saved_again_on_windows_reads_the_same(encoding, tmp_path):
    known = known_build("iree-3.3.0")
    (tmp_path / "p.json").write_text(profile_text(known), encoding=encoding, newline="\r\n")
    assert load_profile(str(tmp_path / "p.json")) == known


def test_a_build_before_llvm_17_gets_the_one_bytecode_format_that_all_of_them_read():
    written = irupgrade.upgrade(FIXTURES / "models" / "tf2.13.1_mobile_int8.mlirbc", to="iree-20230524.529").to_bytes()
    assert read_header(written, "output").format == 0
