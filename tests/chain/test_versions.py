"""A dialect's own versions, as packages declare them."""

import itertools
import json
import sys
from textwrap import dedent

import numpy as np
import pytest

import irupgrade
from irupgrade.bytecode import BytecodeReader, read_header
from irupgrade.chain.versions import versions_of
from irupgrade.pipeline.input import Input
from irupgrade.pipeline.inspection import inspect
from tests.builds import FIXTURES, Rejected, generic, iree_tool, opt, run
from tests.cli import command

EXAMPLE = FIXTURES.parent / "examples" / "hypothetical_tosa_2"
MODEL = FIXTURES / "models" / "tf2.13.1_unet_int8.mlirbc"

TOY = """
    from irupgrade.plugin import *

    rename = Step(id="toy.rename", reason="", action=rename_ops({"toy.old": "toy.new"}), example="")
    add = Step(id="toy.add", reason="", action=add_attributes(["toy.new"], {"mode": ir.StringAttr("a")}), example="")

    def count(by):
        def rewrite(op, rewriter):
            op.attributes["at"] = ir.IntegerAttr(op.attribute("at", ir.IntegerAttr).value + by, ir.I64)
        return step(f"toy.count{by}", reason="From 1.", ops=["toy.pick"], example="", look_alike=True)(rewrite)

    VERSIONS = [
        Version(name="10", up=[count(1)], down=[count(-1)]),
        Version(name="1"),
        Version(name="2", up=[rename, add], down=inverted([rename, add])),
        Version(name="11", up=[Step(id="toy.gone", reason="", action=no_equivalent(["toy.gone"], "-"), example="")]),
    ]
"""
OLD = b'"toy.old"() : () -> ()\n'
PICK = b'"toy.pick"() {at = 0 : i64} : () -> ()\n'

_numbers = itertools.count()


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(dialect, source=None, value=None):
        package = f"plugin_{next(_numbers)}"
        site = tmp_path / package
        (record := site / f"{package}-1.dist-info").mkdir(parents=True)
        (record / "entry_points.txt").write_text(
            f"[irupgrade.versions]\n{dialect} = {value or f'{package}:VERSIONS'}\n"
        )
        (site / f"{package}.py").write_text(dedent(source or ""))
        monkeypatch.syspath_prepend(site)
        return package

    return install


@pytest.fixture
def tosa_2(install, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    value = "hypothetical_tosa_2:VERSIONS"
    assert f'[project.entry-points."irupgrade.versions"]\ntosa = "{value}"' in (EXAMPLE / "pyproject.toml").read_text()
    install("tosa", value=value)


def toy(source, version):
    return irupgrade.upgrade(source, 22, versions={"toy": version})


def tosa(source, version):
    return irupgrade.upgrade(source, 22, versions={"tosa": version})


def test_versions_of_several_packages_are_ordered_by_their_numbers(install):
    install("toy", TOY)
    install("toy", "from irupgrade.plugin import Version\nVERSIONS = [Version(name='2.draft'), Version(name='2.1')]")
    assert [each.name for each in versions_of("toy")] == ["1", "2.draft", "2", "2.1", "10", "11"]


def test_steps_lead_up_and_back(install):
    install("toy", TOY)
    new = toy(OLD, "latest").to_text()
    assert new == '"toy.new"() {mode = "a"} : () -> ()\n'
    assert toy(new.encode(), "1").to_text().encode() == OLD
    assert irupgrade.upgrade(OLD).to_text().encode() == OLD


def test_the_way_back_loses_no_value(install):
    install("toy", TOY)
    with pytest.raises(irupgrade.BlockedError, match="mode"):
        toy(b'"toy.new"() {mode = "b"} : () -> ()', "1")


def test_a_version_without_a_way_back_is_not_left(install):
    install("toy", TOY)
    with pytest.raises(irupgrade.BlockedError, match="toy 11 or later, and no steps lead back"):
        toy(OLD, "11:10")


def test_a_removal_names_the_version(install):
    install("toy", TOY)
    with pytest.raises(irupgrade.BlockedError, match="toy 11 removed this op"):
        toy(b'"toy.gone"() : () -> ()', "11")


@pytest.mark.parametrize("emit", ["to_text", "to_bytes"])
def test_a_look_alike_needs_its_source_once_and_is_then_stamped(install, emit):
    def output(source, version=None):
        result = getattr(toy(source, version) if version else irupgrade.upgrade(source, 22), emit)()
        return result.encode() if isinstance(result, str) else result

    install("toy", TOY)
    with pytest.raises(irupgrade.BlockedError, match="toy=SOURCE:10"):
        toy(PICK, "10")
    once = output(PICK, "2:10")
    assert b"irupgrade/1 revision=22 toy=10" in once
    assert "at = 1" in irupgrade.upgrade(once).to_text()
    assert output(once, "10") == output(once) == once
    assert "at = 0" in toy(once, "1").to_text()
    with pytest.raises(irupgrade.UsageError, match="stamped toy 10, not 2"):
        toy(once, "2:10")


def test_a_stamp_outlives_a_run_without_its_package():
    stamped = b"// irupgrade/1 revision=21 toy=7\n" + PICK
    assert read_header(irupgrade.upgrade(stamped, 22).to_bytes(), "").producer == "irupgrade/1 revision=22 toy=7"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("raise SystemExit(1)", "SystemExit"),
        ("VERSIONS = [1]", "must be a list of Version"),
        ("from irupgrade.plugin import *\nVERSIONS = [Version(name='new one')]", "no name for a version"),
        ("from irupgrade.plugin import *\nVERSIONS = [Version(name='1'), Version(name='1')]", "both declare toy 1"),
        (
            "from irupgrade.plugin import *\nVERSIONS = [Version(name='1', schema='none.json')]",
            "cannot read the schema",
        ),
        (
            """
            from irupgrade.plugin import *
            broken = step("toy.broken", reason="", ops=["toy.old"], example="")(lambda op, rewriter: 1 / 0)
            VERSIONS = [Version(name="1", settle=[broken])]
            """,
            "toy.broken.*ZeroDivisionError",
        ),
    ],
)
def test_a_faulty_package_is_named_and_harms_no_other_dialect(install, source, message):
    package = install("toy", source)
    with pytest.raises(irupgrade.Error, match=message) as raised:
        toy(OLD, "1")
    assert package in str(raised.value)
    assert raised.value.exit_status == 3
    assert tosa(b"module {}", "1.0").to_text() == "module {}"


def test_a_dialect_without_versions_is_wrong_usage():
    with pytest.raises(irupgrade.UsageError, match=r"Dialects with versions: .*tosa"):
        toy(OLD, "1")


def test_the_command_refuses_tosa_2_and_lists_what_is_known():
    done = command.irupgrade("up", MODEL, "--to", "22", "--tosa", "2.0")
    assert (done.returncode, done.stdout) == (2, b"")
    assert "0.80, 1.0, 1.1.draft" in done.stderr


def test_a_plain_upgrade_loads_no_versions():
    script = "import irupgrade, sys; irupgrade.upgrade(sys.argv[1]); print(*sys.modules)"
    modules = run(sys.executable, "-c", script, MODEL).decode().split()
    assert "irupgrade.migrations.tosa" in modules
    assert "irupgrade.migrations.tosa.versions" not in modules


def test_the_hypothetical_schema_is_current(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    import make_schema

    stored, current = json.loads(make_schema.OUTPUT.read_text(encoding="utf-8")), json.loads(make_schema.schema_text())
    del stored["constraints"], current["constraints"]  # later releases add to this table, and its keys are digests
    assert stored == current


def test_a_model_goes_through_a_hypothetical_tosa_2_and_back_and_computes_the_same(tosa_2, tmp_path):
    one = tosa(MODEL, "1.0").to_bytes()
    result = tosa(one, "2.0")
    assert set(result.report.changes) == {"tosa.hypothetical-convolution-name", "tosa.hypothetical-clamp-bounds"}
    two = result.to_bytes()
    with pytest.raises(Rejected):
        opt(22, two)
    assert irupgrade.upgrade(two, 22).to_bytes() == tosa(two, "2.0").to_bytes() == two
    assert inspect(Input.of(two)).versions[0].written_in == "2.0"

    back = tosa(two, "1.0").to_bytes()
    assert generic(22, back) == generic(22, one)
    (tmp_path / "model.mlirbc").write_bytes(back)
    arrays = np.load(MODEL.with_suffix(".npz"))
    np.save(tmp_path / "in.npy", arrays["input"])
    device = ["--iree-hal-target-device=local", "--iree-hal-local-target-device-backends=llvm-cpu"]
    run(iree_tool("iree-compile"), "model.mlirbc", *device, "-o", "model.vmfb", cwd=tmp_path)
    files = ["--module=model.vmfb", "--input=@in.npy", "--output=@out.npy"]
    run(iree_tool("iree-run-module"), "--function=main", *files, cwd=tmp_path)
    np.testing.assert_allclose(np.load(tmp_path / "out.npy").astype(float), arrays["output"], rtol=0, atol=2)


def test_the_hypothetical_tosa_2_has_files_of_its_own(install, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(EXAMPLE)
    install("tosa", value="hypothetical_tosa_2.file_layout:VERSIONS")
    one, two, back = (tmp_path / f"{name}.tosa" for name in ("one", "two", "back"))
    tosa(FIXTURES / "tosa_files" / "cnn_int8.tosa", "1.0").write(one)
    tosa(one, "2.0").write(two)
    found = inspect(Input.of(two))
    assert (found.versions[0].written_in, found.ops["tosa.convolution2d"]) == ("2.0", 2)
    tosa(two, "1.0").write(back)
    assert back.read_bytes() == one.read_bytes()


@pytest.mark.parametrize("syntax", ["generic", "custom"])
def test_text_without_its_stamp_is_told_by_its_ops(tosa_2, syntax):
    stamp, _, text = tosa(MODEL, "2.0").to_text(syntax).partition("\n")
    assert stamp == "// irupgrade/1 revision=22 tosa=2.0"
    assert not tosa(text.encode(), "2.0").report.changes
    back = generic(22, tosa(text.encode(), "1.0").to_text())
    assert back.count('"tosa.conv2d"') == text.count("tosa.convolution2d") > 0


def test_the_result_is_checked_against_the_schema_of_its_version(tosa_2):
    text = b"""// irupgrade/1 revision=22 tosa=2.0
    "func.func"() <{sym_name = "f", function_type = (tensor<4xi8>) -> ()}> ({
    ^bb0(%x: tensor<4xi8>):
      %0 = "tosa.clamp"(%x) <{min_val = 0 : i8, max_val = 6 : i8}> : (tensor<4xi8>) -> tensor<4xi8>
      "func.return"() : () -> ()
    }) : () -> ()"""
    with pytest.raises(irupgrade.BlockedError, match=r"tosa 2\.0: `bounds` is required"):
        tosa(text, "2.0")


def range_schema(path, syntax):
    op = {"name": "toy.range", "releases": [22], "attributes": [{"name": "high"}, {"name": "low"}], "syntax": syntax}
    sections = {"constraints": {}, "enums": [], "attributes": [], "types": [], "ops": [op]}
    header = {"format": 1, "dialect": "toy", "releases": [22], "releases_with_properties": [22]}
    path.write_text(json.dumps(header | sections))
    return str(path)


def test_text_that_two_versions_read_differently_needs_its_source(install, tmp_path):
    one = range_schema(tmp_path / "1.json", "$low `,` $high attr-dict")
    two = range_schema(tmp_path / "2.json", "$high `,` $low attr-dict")
    versions = f"[Version(name='1', schema={one!r}), Version(name='2', schema={two!r})]"
    install("toy", f"from irupgrade.plugin import *\nVERSIONS = {versions}")
    with pytest.raises(irupgrade.BlockedError, match="more than one version of toy"):
        toy(b"toy.range 1, 9\n", "2")
    assert "high = 9" in toy(b"toy.range 1, 9\n", "1:2").to_text("generic")
    once = toy(b"toy.range 1, 9\n", "1:2").to_text()
    assert once == "// irupgrade/1 revision=22 toy=2\ntoy.range 9 : i64, 1 : i64\n"
    assert toy(once.encode(), "2").to_text() == once


def test_the_version_that_bytecode_records_follows(install):
    def recorded(data):
        return BytecodeReader(data, "").module.dialect_versions

    install("toy", TOY.replace('name="1")', 'name="1", encoded=b"one")').replace('"10",', '"10", encoded=b"ten",'))
    old = toy(OLD, "1").to_bytes()
    assert recorded(old) == {"toy": b"one"}
    assert recorded(toy(old, "10").to_bytes()) == {"toy": b"ten"}
    with pytest.raises(irupgrade.BlockedError, match="records its own version"):
        toy(old, "2")
