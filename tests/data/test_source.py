import hashlib
import os

import pytest

from treeviz.data.problems import MAX_BYTES
from treeviz.data.source import Source
from treeviz.errors import TreevizError


def test_a_file_gives_its_name_bytes_and_digest(tmp_path):
    (tmp_path / "walks.train").write_bytes(b"a,b\n")
    source = Source.open(tmp_path / "walks.train")
    assert source == Source("walks.train", b"a,b\n")
    assert source.digest == hashlib.sha256(b"a,b\n").hexdigest()


@pytest.mark.parametrize(("name", "cause"), [("absent.csv", "does not exist"), ("", "is a folder")])
def test_a_bad_path_is_refused(tmp_path, name, cause):
    with pytest.raises(TreevizError, match=cause):
        Source.open(tmp_path / name)


def test_an_oversized_file_is_refused(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(TreevizError, match="200 MB"):
        Source.open(tmp_path / "huge.csv")


@pytest.mark.skipif(os.name == "nt", reason="no /dev/fd")
def test_a_pipe_is_read():
    reader, writer = os.pipe()
    os.write(writer, b"a,b\n")
    os.close(writer)
    assert Source.open(f"/dev/fd/{reader}").content == b"a,b\n"
    os.close(reader)
