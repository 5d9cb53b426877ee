"""A damaged or unwritable cache of machine code costs a compilation, and nothing else."""

import importlib.util
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import numba
import numpy as np
import pytest

from treeviz import compiled

SOURCE = """
from treeviz.compiled import Array, kernel

@kernel
def first_plus(values: Array) -> int:
    return values[0] + {}
"""


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    """A kernel with a cache folder of its own. Each `start` knows only the disk, like a new process."""
    source, folder = tmp_path / "tiny_kernel.py", tmp_path / "cache"
    source.write_text(SOURCE.format(1))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(folder))
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(folder))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def start(answer=42, dtype=np.int64):
        spec = importlib.util.spec_from_file_location(source.stem, source)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, source.stem, module)
        monkeypatch.setattr(compiled, "_compiled", {})
        spec.loader.exec_module(module)
        assert module.first_plus(np.array([41], dtype)) == answer
        [dispatcher] = compiled._compiled.values()
        return "loaded" if dispatcher.stats.cache_hits else "compiled"

    return SimpleNamespace(start=start, source=source, folder=folder, file=lambda end: next(folder.rglob(f"*{end}")))


@contextmanager
def files_of_at_most(size):
    """Writing more fails partway, as on a full disk."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


DAMAGE = {
    "emptied": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "overwritten": lambda content: np.random.default_rng(0).bytes(len(content)),
    "zeroed inside": lambda content: content[:300] + bytes(200) + content[500:],
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("end", [".nbi", ".nbc"], ids=["index", "data"])
def test_a_damaged_file_is_replaced(tiny, end, damage):
    tiny.start()
    tiny.file(end).write_bytes(DAMAGE[damage](tiny.file(end).read_bytes()))
    assert [tiny.start(), tiny.start()] == ["compiled", "loaded"]


@pytest.mark.parametrize("end", [".nbi", ".nbc"], ids=["index", "data"])
def test_a_file_that_can_be_neither_read_nor_replaced(tiny, end):
    tiny.start()
    file = tiny.file(end)
    file.unlink()
    file.mkdir()  # unlike permissions, this also stops an administrator
    assert tiny.start() == "compiled"


def test_no_folder_can_be_written_to(tiny, monkeypatch):
    tiny.folder.touch()
    tiny.source.with_name("__pycache__").touch()
    for name in ("XDG_CACHE_HOME", "HOME"):
        monkeypatch.setenv(name, str(tiny.folder))
    assert tiny.start() == "compiled"


def test_a_full_disk(tiny):
    with files_of_at_most(10):
        outcome = tiny.start()
    assert [outcome, tiny.start(), tiny.start()] == ["compiled", "compiled", "loaded"]


def test_a_disk_that_fills_between_index_and_data_does_not_revive_old_code(tiny):
    tiny.start()
    tiny.source.write_text(SOURCE.format(100))
    with files_of_at_most(tiny.file(".nbi").stat().st_size + 100):
        tiny.start(answer=141)
    assert [tiny.start(answer=141), tiny.start(answer=141)] == ["compiled", "loaded"]


def test_code_for_another_type_is_not_run(tiny):
    tiny.start(dtype=np.int64)
    tiny.start(dtype=np.float64)
    tiny.file(".2.nbc").write_bytes(tiny.file(".1.nbc").read_bytes())
    assert tiny.start(dtype=np.float64) == "compiled"
