"""A class's files, folders and archives."""

import json
import zipfile

import pytest

from tests.homework.homework_helpers import TENNIS, zipped
from tests.interfaces.command_line import called
from tests.server import ROOT
from treeviz.data.source import Source
from treeviz.errors import TreevizError
from treeviz.homework import submissions
from treeviz.homework.submissions import MOST_BYTES, gathered, unpacked, with_corrections

CLASS = {
    "Ann Lee_1_file/tree.txt": TENNIS,
    "Bo Wu_2_file/tree.txt": TENNIS.replace("Overcast : Yes", "Overcast : No"),
    "Cy Öz_3_file/work.zip": zipped({"out/tree.txt": TENNIS}),
    "Di_4_file/broken.zip": b"PK\x03\x04\0\0",
    "Ed_5_file/log.txt": b" " * (MOST_BYTES + 9),
    "__MACOSX/Ann Lee_1_file/._tree.txt": b"\0\5",
    "Bo Wu_2_file/.DS_Store": b"\0\0",
}
OUTCOMES = {
    "Ann Lee_1_file/tree.txt": "right",
    "Bo Wu_2_file/tree.txt": "wrong",
    "Cy Öz_3_file/work.zip/out/tree.txt": "right",
    "Di_4_file/broken.zip": "unreadable",
    "Ed_5_file/log.txt": "unreadable",
}


def checked(*paths):
    return called("check", *paths, "--train", ROOT / "sample_data" / "play_tennis.csv", "--json")


def outcomes_of(*paths):
    return {tree["file"]: tree["verdict"] for tree in json.loads(checked(*paths).out)["trees"]}


def test_an_archive_and_a_folder_give_the_same_table(tmp_path):
    (tmp_path / "class.zip").write_bytes(zipped(CLASS))
    with zipfile.ZipFile(tmp_path / "class.zip") as archive:
        archive.extractall(tmp_path / "class")
    assert outcomes_of(tmp_path / "class.zip") == outcomes_of(tmp_path / "class") == OUTCOMES


def test_two_archives_may_hold_the_same_path(tmp_path):
    paths = [tmp_path / "ann.zip", tmp_path / "bo.zip"]
    for path in paths:
        path.write_bytes(zipped({"tree.txt": TENNIS}))
    assert list(outcomes_of(*paths)) == [f"{path}/tree.txt" for path in paths]
    files, _ = gathered([Source(path.name, path.read_bytes()) for path in paths])
    assert [file.name for file in files] == ["ann.zip/tree.txt", "bo.zip/tree.txt"]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"not an archive", "is damaged"),
        (zipped({"a.txt": TENNIS}).replace(b"a.txt", b"b.txt", 1), "is damaged"),
        (zipped({}), "holds no files"),
        (zipped({"a.txt": TENNIS}, zipfile.ZIP_BZIP2), "unusual way"),
        (zipped({f"{number}.txt": "" for number in range(submissions.MOST_FILES + 1)}), "more than 2,000 files"),
    ],
    ids=["text", "damaged", "empty", "bzip2", "too many"],
)
def test_a_bad_archive_is_bad_input(content, problem, tmp_path):
    (tmp_path / "class.zip").write_bytes(content)
    outcome = checked(tmp_path / "class.zip")
    assert outcome.code == 2 and problem in outcome.err


def test_an_archive_that_unpacks_too_far_is_refused_unread(monkeypatch):
    monkeypatch.setattr(submissions, "MOST_ARCHIVE_BYTES", 100_000)
    content = zipped({f"{number}.txt": b" " * 30_000 for number in range(4)})
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(TreevizError, match=r"class\.zip unpacks to over"):
        unpacked(Source("class.zip", content))


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (zipped({f"venv/{number}.py": "" for number in range(21)}), "has more than 20 files"),
        (zipped({f"venv/{number}.py": "" for number in range(18)}), "would take the class past the limit"),
        (zipped({"a.txt": b" " * 60_000, "b.txt": b" " * 60_000}), "unpacks to over"),
        (zipped({"a.txt": b" " * 200_000}, zipfile.ZIP_STORED), "is larger than"),
        (b"PK", "is damaged"),
        (zipped({}), "holds no files"),
        (zipped({"a.txt": TENNIS}, zipfile.ZIP_BZIP2), 'packs "a.txt" in an unusual way'),
    ],
    ids=["too many", "no room", "unpacks too far", "too large", "damaged", "empty", "bzip2"],
)
def test_a_students_bad_archive_is_one_row_that_says_why(content, problem, tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "MOST_FILES", 20)
    monkeypatch.setattr(submissions, "MOST_ARCHIVE_BYTES", 100_000)
    (tmp_path / "class.zip").write_bytes(zipped({"ann.zip": content, "bo.zip": zipped({"tree.txt": TENNIS})}))
    ann, bo = json.loads(checked(tmp_path / "class.zip").out)["trees"]
    assert (ann["verdict"], bo["verdict"]) == ("unreadable", "right")
    assert ann["finding"].startswith(f"ann.zip {problem}")


def test_a_class_with_no_tree_still_gets_its_table(tmp_path):
    (tmp_path / "class.zip").write_bytes(zipped({"ann.py": "import os", "bo.txt": "Sorry"}))
    assert checked(tmp_path / "class.zip").code == 2
    assert outcomes_of(tmp_path / "class.zip") == {"ann.py": "unreadable", "bo.txt": "unreadable"}


def test_a_correction_replaces_a_file_but_a_namesake_in_one_upload_does_not():
    first, _ = gathered([Source("tree.txt", b"1"), Source("tree.txt", b"2"), Source("b.txt", b"3")])
    files = with_corrections(first, [Source("tree.txt", b"4")])
    assert [(each.name, each.content) for each in files] == [
        ("tree.txt", b"4"),
        ("tree.txt (2)", b"2"),
        ("b.txt", b"3"),
    ]


def test_uploads_cannot_add_up_past_the_limit(monkeypatch):
    monkeypatch.setattr(submissions, "MOST_FILES", 2)
    files = [Source(name, b"1") for name in "abc"]
    assert gathered(files)[0] == []
    with pytest.raises(TreevizError, match="would pass the limit"):
        with_corrections(files[:2], files[2:])
