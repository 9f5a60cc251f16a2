"""Tensor data goes from the input to the output without being looked at."""

import errno
import os

import pytest

import irupgrade
from irupgrade.ir import data

SIZE = 17 << 20  # more than is read at once
WEIGHTS = bytes(range(256)) * (SIZE // 256)


@pytest.fixture(scope="module")
def large_model():
    type = f"tensor<{SIZE}xi8>"
    text = f'%0 = "tosa.const"() {{value = dense<"0x{WEIGHTS.hex()}"> : {type}}} : () -> {type}'
    return irupgrade.upgrade(text.encode(), to=19, from_=19).to_bytes()


@pytest.fixture
def path(large_model, tmp_path):
    (tmp_path / "model.mlirbc").write_bytes(large_model)
    return tmp_path / "model.mlirbc"


def test_weights_are_read_only_when_they_are_written(path, monkeypatch):
    sizes, read = [], data.OpenFile.read
    monkeypatch.setattr(data.OpenFile, "read", lambda self, *part: sizes.append(part[1] - part[0]) or read(self, *part))
    result = irupgrade.upgrade(path, to=22)
    assert result.report.changes
    assert sum(sizes) < 20_000

    result.write(path)
    assert max(sizes) <= 1 << 20
    assert WEIGHTS in path.read_bytes()


def test_an_input_that_shrinks_leaves_no_output(path, tmp_path):
    result = irupgrade.upgrade(path, to=22)
    with path.open("r+b") as file:
        file.truncate(SIZE // 2)
    with pytest.raises(irupgrade.InputError, match="shrank"):
        result.write(tmp_path / "out.mlirbc")
    assert list(tmp_path.iterdir()) == [path]


def test_an_input_that_is_overwritten_leaves_no_output(path, tmp_path):
    result = irupgrade.upgrade(path, to=22)
    os.utime(path, ns=(0, 0))
    with pytest.raises(irupgrade.InputError, match="changed while"):
        result.write(tmp_path / "out.mlirbc")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("missing", [[], ["splice"], ["splice", "posix_fallocate"]])
def test_weights_arrive_however_they_are_copied(path, tmp_path, monkeypatch, missing):
    for name in missing:
        monkeypatch.delattr(os, name, raising=False)
    result = irupgrade.upgrade(path, to=22)
    result.write(tmp_path / "out.mlirbc")
    assert (tmp_path / "out.mlirbc").read_bytes() == result.to_bytes()


@pytest.mark.skipif(not hasattr(os, "splice"), reason="only Linux copies in the kernel")
@pytest.mark.parametrize("calls", range(6))
def test_a_copy_goes_on_from_where_the_kernel_gave_up(path, tmp_path, monkeypatch, calls):
    allowed, splice = iter(range(calls)), os.splice

    def giving_up(source, destination, count, offset=None):
        if next(allowed, None) is None:
            raise OSError(errno.EINVAL, "Invalid argument")
        return splice(source, destination, count if offset is not None else min(count, 1000), offset)

    monkeypatch.setattr(os, "splice", giving_up)
    result = irupgrade.upgrade(path, to=22)
    result.write(tmp_path / "out.mlirbc")
    assert (tmp_path / "out.mlirbc").read_bytes() == result.to_bytes()
