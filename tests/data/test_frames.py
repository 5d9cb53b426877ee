import io

import numpy as np
import pandas as pd
import polars as pl
from reader_helpers import WALKS, meaning, read, refusal, values

from treeviz.floats import as_typed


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


def test_a_polars_frame_means_the_same_as_its_file():
    text = "day,sky,pets,dry,warmth,walk\n"
    text += "2024-05-01,wet,10,true,2.1,no\n2024-05-02,,,false,,yes\n2024-05-02,wet,30,,0.3,no\n"
    kinds = {"sky": pl.Categorical, "warmth": pl.Float32}
    frame = pl.read_csv(text.encode(), try_parse_dates=True, schema_overrides=kinds)
    assert meaning(read(frame)) == meaning(read(text.replace("true", "True").replace("false", "False")))
    assert "not LazyFrame" in str(refusal(frame.lazy()))


def test_single_precision_numbers_are_taken_as_they_print():
    rng = np.random.default_rng(0)
    numbers = rng.normal(size=20_000) * 10.0 ** rng.integers(-12, 12, 20_000)
    singles = np.concatenate([numbers, numbers.round(2), [0, 1e-45, 3e38, np.inf, np.nan]]).astype(np.float32)
    np.testing.assert_array_equal(as_typed(singles).astype(np.float32), singles)
    np.testing.assert_array_equal(as_typed(singles[:-5]), [float(str(number)) for number in singles[:-5]])
