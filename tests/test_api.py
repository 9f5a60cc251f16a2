import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import irupgrade

from .builds import FIXTURES

MODEL = FIXTURES / "models" / "tf2.18.1_unet_f32.mlirbc"


def test_the_public_surface():
    errors = ["BlockedError", "Error", "InputError", "OutputError", "ToolError", "UsageError"]
    results = ["FileUpgrade", "Finding", "Findings", "Report", "Result"]
    functions = ["check", "check_all", "downgrade", "downgrade_all", "load", "upgrade", "upgrade_all"]
    assert sorted(irupgrade.__all__) == sorted([*errors, *results, *functions])
    assert all(issubclass(getattr(irupgrade, name), irupgrade.Error) for name in errors)


def test_a_path_and_bytes_give_the_same_and_nothing_is_printed(capfd, tmp_path):
    irupgrade.upgrade(str(MODEL), to="22").write(tmp_path / "out.mlirbc")
    assert (tmp_path / "out.mlirbc").read_bytes() == irupgrade.upgrade(MODEL.read_bytes(), to=22).to_bytes()
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("source", ['"t.a"() : () -> ()\n', None, 3])
def test_a_str_is_always_a_path(source):
    with pytest.raises(irupgrade.UsageError):
        irupgrade.upgrade(source)


def test_a_from_that_contradicts_the_stamp_is_refused():
    result = irupgrade.upgrade(MODEL, to=21)
    for output in (result.to_bytes(), result.to_text().encode()):
        assert irupgrade.upgrade(output, from_=21).report.reason == "irupgrade's stamp"
        with pytest.raises(irupgrade.UsageError, match="irupgrade's stamp"):
            irupgrade.upgrade(output, from_=19)


def test_releases_without_bytecode_get_none():
    with pytest.raises(irupgrade.BlockedError, match="LLVM 15 cannot read bytecode"):
        irupgrade.upgrade(b'"t.a"() : () -> ()', to=15).to_bytes()


def test_properties_without_a_schema_stay_properties_in_text_and_warn_in_bytecode():
    result = irupgrade.upgrade(b'"t.a"() <{p = 1 : i8}> : () -> ()')
    assert "<{p = 1 : i8}>" in result.to_text()
    assert [each.id for each in result.report.warnings] == ["input.unchecked"]
    assert " {p = 1 : i8} " in irupgrade.upgrade(result.to_bytes()).to_text()
    assert "written as attributes" in result.report.warnings[1].message


def test_threads_do_not_disturb_each_other():
    with ThreadPoolExecutor(4) as pool:
        outputs = set(pool.map(lambda _: irupgrade.upgrade(MODEL).to_bytes(), range(8)))
    assert outputs == {irupgrade.upgrade(MODEL).to_bytes()}


def test_an_upgrade_imports_nothing_that_it_does_not_need():
    script = f"import sys, irupgrade; irupgrade.upgrade({str(MODEL)!r}, to='22').to_bytes(); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "irupgrade.migrations" in modules
    assert {"rich", "click", "packaging", "numpy"}.isdisjoint(modules)
    assert {"irupgrade.text.ops.parser", "irupgrade.dialects.llvm.quirks", "irupgrade.migrations.llvm"}.isdisjoint(
        modules
    )


def test_every_public_name_is_listed_and_can_be_imported():
    assert [getattr(irupgrade, name).__name__ for name in dir(irupgrade)] == sorted(irupgrade.__all__)
    assert not hasattr(irupgrade, "sidegrade")
