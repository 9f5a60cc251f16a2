import re

import pytest

from irupgrade import UsageError
from irupgrade.project.settings import Ignore, Settings, find_settings
from tests.builds import FIXTURES
from tests.samples import plant


def found(tmp_path, monkeypatch, files, within="."):
    (tmp_path / ".git").mkdir()
    (plant(tmp_path, files) / within).mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(tmp_path / within)
    return find_settings()


def test_the_documented_example(tmp_path, monkeypatch):
    (example,) = re.findall(r"```toml\n(.*?)```", (FIXTURES.parent / "docs/settings.md").read_text(), re.DOTALL)
    settings = found(tmp_path, monkeypatch, {"pyproject.toml": example, "sub/pyproject.toml": "[tool.x]"}, "sub/deep")
    assert (settings.root, settings.target, settings.source) == (str(tmp_path), ("22",), "19")
    assert settings.ignore == (Ignore("llvm.call-weights"), Ignore("tosa.*", ("test/legacy/",)))


def test_its_own_file_wins_and_paths_start_from_it(tmp_path, monkeypatch):
    own = '\ufefftarget = [21, "bin/opt"]\r\nschemas = "x.json"\ntosa = "1.0"\npin-files = ["a/b"]'
    settings = found(
        tmp_path, monkeypatch, {"irupgrade.toml": own, "pyproject.toml": "[tool.irupgrade]\ntarget = 14"}, "a"
    )
    assert settings.target == ("21", str(tmp_path / "bin/opt"))
    assert settings.schemas == (str(tmp_path / "x.json"),)
    assert (settings.dialect_versions, settings.pin_files) == ((("tosa", "1.0"),), ("a/b",))


def test_the_search_ends_at_the_top_of_the_repository(tmp_path, monkeypatch):
    assert found(tmp_path, monkeypatch, {"irupgrade.toml": "target = 22", "inner/.git": ""}, "inner") == Settings()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("exlude = []", "unknown key `exlude`.*Did you mean `exclude`"),
        ("to = 22", "Did you mean `target`"),
        ("ignore = [{id = 'x', path = 'y'}]", "Did you mean `paths`"),
        ("ignore = [{}]", "needs an `id`"),
        ("format = 2\nnew = 1", "format 2 is not known"),
        ("tosa = 1.0", "in quotes"),
        ("target = true", "in quotes"),
        ("target = ", "not valid TOML"),
    ],
)
def test_mistakes_are_named(tmp_path, monkeypatch, text, message):
    with pytest.raises(UsageError, match=f"irupgrade.toml: .*{message}"):
        found(tmp_path, monkeypatch, {"irupgrade.toml": text})
