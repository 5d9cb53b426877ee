"""Files are written whole or not at all, and never over an input."""

import os
from pathlib import Path

import pytest

import treeviz
from treeviz.errors import TreevizError
from treeviz.export import DOCUMENTS, FORMATS, format_of, write_whole

ROWS = "x,y\n0,no\n1,yes\n"
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs links and file modes")


@pytest.mark.parametrize("link", [None, pytest.param(os.symlink, marks=on_posix), os.link])
def test_an_input_is_not_replaced_under_any_name(link, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rows.txt").write_text(ROWS)
    model = treeviz.grow("rows.txt")
    if link:
        link("rows.txt", "other.txt")
    monkeypatch.chdir(tmp_path.parent)
    with pytest.raises(TreevizError, match="one of the input files"):
        model.save(tmp_path / ("other.txt" if link else "rows.txt"))
    assert (tmp_path / "rows.txt").read_text() == ROWS


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    (tmp_path / "tree.txt").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(TreevizError, match="No space left"):
        write_whole(tmp_path / "tree.txt", "new")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("tree.txt", "old")]


@on_posix
def test_a_replaced_file_stays_private_and_is_utf_8(tmp_path):
    file = tmp_path / "tree.txt"
    file.touch(0o600)
    write_whole(file, "晴\n")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == ("晴\n".encode(), 0o600)


@pytest.mark.parametrize("name", ["absent/tree.txt", "folder.txt", "x" * 300 + ".txt"], ids=len)
def test_a_place_that_cannot_be_written_is_an_error(name, tmp_path):
    (tmp_path / "folder.txt").mkdir()
    with pytest.raises(TreevizError, match="Choose another name"):
        write_whole(tmp_path / name, "text")
    assert [file.name for file in tmp_path.iterdir()] == ["folder.txt"]


def test_the_extension_chooses_the_format():
    for name, each in FORMATS.items():
        assert format_of(Path(each.file_name.upper()), **{kind: name == kind for kind in DOCUMENTS}) is each
    with pytest.raises(TreevizError, match=r"names no format.*\.svg"):
        format_of(Path("tree.png"))
    with pytest.raises(TreevizError, match=r"Name it tree\.html"):
        format_of(Path("tree.svg"), report=True)
