import csv
import io

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from reader_helpers import WALKS, meaning, read, workbook

from treeviz.data.options import SEPARATORS, Form
from treeviz.errors import TreevizError

SCRAPS = [*",,,;\t| \n\n\n\r\"'#.-%$?01259aBé晴\u00a0\u2028\x1c\ufeff", "1,5", "1.234", "inf", "NA", "e9", "sky", "no"]
SOUP = st.lists(st.sampled_from(SCRAPS), max_size=40).map("".join)
GRIDS = st.integers(2, 4).flatmap(
    lambda width: st.lists(
        st.lists(st.lists(st.sampled_from(SCRAPS), max_size=2).map("".join), min_size=width, max_size=width).map(
            ",".join
        ),
        max_size=8,
    ).map("\n".join)
)
DAMAGED = st.builds(lambda at, scrap: WALKS[:at] + scrap + WALKS[at + 1 :], st.integers(0, len(WALKS)), SOUP)
ANYTHING = st.binary(max_size=80) | SOUP | GRIDS | DAMAGED
FORMS = st.just(Form()) | st.builds(
    Form,
    encoding=st.sampled_from([None, "utf-8", "utf-16", "cp1252"]),
    separator=st.sampled_from([None, *SEPARATORS]),
    header=st.none() | st.booleans(),
    skip=st.none() | st.integers(0, 3),
    decimal=st.sampled_from([None, ".", ","]),
)


def check_table_or_error(*files, **options):
    try:
        dataset = read(*files, **options)
    except TreevizError as error:
        assert ".csv" in str(error)
        return
    assert len(dataset.train) == dataset.train.labelled > 0
    assert dataset.schema.attributes
    assert dataset.train.codes.min(initial=0) >= -1
    assert not any(np.isinf(rows.numbers).any() for rows in dataset.sets.values())


@settings(derandomize=True, deadline=None, max_examples=400)
@given(ANYTHING, FORMS)
def test_any_bytes_give_a_table_or_our_error(content, form):
    check_table_or_error(content, form=form)
    check_table_or_error(WALKS, test=content)


CELLS = [
    st.sampled_from(["red", "dark green", "None", "a, b", "x;y", 'say "hi"', "crème", "?"]),
    st.sampled_from([0, 1]),
    st.integers(-4000, 4000).map(lambda quarters: quarters / 4),
]


@st.composite
def tables(draw):
    columns = [*draw(st.lists(st.sampled_from(CELLS), min_size=1, max_size=4)), st.sampled_from(["yes", "no"])]
    rows = draw(st.lists(st.tuples(*columns), min_size=2, max_size=8))
    return [[f"field {letter}" for letter in "abcde"[: len(columns)]], *rows, *rows]


def saved(rows, separator=",", end="\n", quoting=csv.QUOTE_MINIMAL, decimal=".", margin=()):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, lineterminator=end, quoting=quoting).writerows(
        [*(str(cell).replace(".", decimal) for cell in row), *margin] for row in rows
    )
    return stream.getvalue()


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    rows=tables(),
    separator=st.sampled_from(list(SEPARATORS.values())),
    end=st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    decimal=st.sampled_from(".,"),
    margin=st.sampled_from([(), ("",)]),
    title=st.sampled_from(["", "Survey\n\n", "# saved today, by hand\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_saving_in_another_form_changes_nothing(rows, separator, end, quoting, decimal, margin, title, encoding):
    text = title + saved(rows, separator, end, quoting, decimal, margin)
    assert meaning(read(text.encode(encoding))) == meaning(read(saved(rows)))


@settings(derandomize=True, deadline=None, max_examples=25)
@given(tables())
def test_a_workbook_or_quoted_lines_change_nothing(rows):
    quoted_lines = saved(([line] for line in saved(rows).splitlines()), quoting=csv.QUOTE_ALL)
    assert meaning(read(workbook(Data=rows))) == meaning(read(quoted_lines)) == meaning(read(saved(rows)))
