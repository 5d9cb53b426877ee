import io

import pandas as pd
from reader_helpers import WALKS, meaning, read, refusal, values


def test_a_frame_means_the_same_as_its_file():
    assert meaning(read(pd.read_csv(io.StringIO(WALKS)))) == meaning(read(WALKS))


def test_every_dtype_follows_the_rules():
    frame = pd.DataFrame(
        {
            "float": [0.1 + 0.2, None, 1.234],
            "flag": [1.0, 0.0, None],
            "nullable": pd.array([10, None, 30], dtype="Int64"),
            "bool": [True, False, True],
            "category": pd.Categorical(["None", None, "b"]),
            "object": pd.Series([1.5, "?", "2"], dtype=object),
            "class": [-1, 1, 1],
        }
    )
    dataset = read(frame)
    assert [values(dataset, attribute) for attribute in range(6)] == [
        [0.1 + 0.2, None, 1.234],
        ["1", "0", None],
        [10, None, 30],
        ["True", "False", "True"],
        ["None", None, "b"],
        [1.5, None, 2],
    ]
    assert dataset.schema.classes == ("-1", "1")


def test_frames_and_files_mix():
    dataset = read(WALKS, test=pd.DataFrame([["wet", 4, "calm", "no"]]))
    assert values(dataset, 1, "test") == [4]


def test_a_later_change_to_the_frame_does_not_reach_the_dataset():
    frame = pd.read_csv(io.StringIO(WALKS))
    before = read(frame)
    frame.loc[0, "warmth"] = 0.5
    assert values(before, 1)[0] == 21.5


def test_a_bad_frame_is_refused():
    assert 'row 2, column "x"' in str(refusal(pd.DataFrame({"x": [1.5, float("inf")], "y": [0, 1]})))
    assert "is empty" in str(refusal(pd.DataFrame({"x": [], "y": []})))
    assert "not list" in str(refusal([[1, 2]]))
