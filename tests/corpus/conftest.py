import pytest

from irupgrade.cli.console import show_error
from irupgrade.cli.group import irupgrade
from irupgrade.errors import Error


@pytest.fixture
def corpus(capfd, monkeypatch, tmp_path):
    """Runs a `corpus` command in `tmp_path`, and in this process, which is many times faster than starting one."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("irupgrade.project.workers._collect_garbage_seldom", lambda: None)

    def run(*arguments, status=0):
        try:
            irupgrade(["corpus", *map(str, arguments), "-j", "1"])
        except SystemExit as stop:
            ended = stop.code
        except Error as error:
            ended = show_error(error)
        printed = capfd.readouterr()
        assert ended == status, printed.err
        return printed

    return run
