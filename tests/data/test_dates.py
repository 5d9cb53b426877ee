import datetime
import random

import pandas as pd
import pytest
from reader_helpers import causes, column_of, read, refusal, table_of, values, workbook

import treeviz
from treeviz.data.holdout import with_hold_out
from treeviz.data.load import row_from_values
from treeviz.data.options import Form

RNG = random.Random(0)
MOMENTS = [datetime.datetime(1985, 1, 1) + datetime.timedelta(seconds=RNG.randrange(15 * 10**8)) for _ in range(120)]
DAYS = [moment.date() for moment in MOMENTS]
SPELLINGS = ["%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%m/%d/%y", "%d.%m.%y", "%d %b %Y"]
SPELLINGS += ["%d-%b-%y", "%B %d, %Y", "%A, %d %B %Y", "%Y年%m月%d日", "%d%b%Y"]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_day_is_read_however_it_is_spelled(spelling):
    dataset = column_of([day.strftime(spelling) for day in DAYS] + ["?"])
    assert (dataset.schema.attributes[0].unit, dataset.left_out) == ("day", ())
    assert values(dataset) == [*map(str, DAYS), None]


@pytest.mark.parametrize("spelling", ["%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S.250Z", "%m/%d/%Y %I:%M:%S %p"])
def test_a_time_counts_to_the_second(spelling):
    assert values(column_of([each.strftime(spelling) for each in MOMENTS])) == [each.isoformat() for each in MOMENTS]


@pytest.mark.parametrize("day", ["2024-05-31T", "31 May 2024 "])
def test_times_with_a_zone_are_compared_in_utc(day):
    dataset = column_of([f"{day}01:30:00+02:00", f"{day}01:30:00-00:30"])
    assert values(dataset) == ["2024-05-30T23:30:00", "2024-05-31T02:00:00"]


def test_workbooks_frames_and_counts_of_days_hold_dates_too():
    rows = [[day, place % 2] for place, day in enumerate(DAYS)]
    frame = pd.DataFrame(rows, columns=["Order date", "go"])
    counts = [(day - datetime.date(1899, 12, 30)).days for day in DAYS]
    serials = frame.assign(**{"Order date": counts}).to_csv(index=False)
    tables = [workbook(Days=[list(frame), *rows]), frame, frame.astype({"Order date": "datetime64[ns]"}), serials]
    for table in tables:
        assert values(read(table)) == values(read(frame, test=table), 0, "test") == list(map(str, DAYS))
    assert f'"{counts[0]}" was read as {DAYS[0]}' in causes(read(serials))[0]
    assert values(read(serials, numeric=("1",))) == counts
    for name in ("pay", "Sales to date", "to_date", "update"):
        assert values(read(serials.replace("Order date", name))) == counts


DOUBTFUL = ["03/04/2024", "05/05/2024", "01/12/2024"]
DAY_FIRST = ["2024-04-03", "2024-05-05", "2024-12-01"]


def test_day_against_month_is_a_question_if_nothing_settles_it():
    message = str(refusal(table_of(DOUBTFUL)))
    assert 'line 2, column "x": "03/04/2024" could be more than one date' in message
    assert "(dates=)" in message
    assert values(column_of(DOUBTFUL, form=Form(dates="day-first"))) == DAY_FIRST
    assert values(column_of(DOUBTFUL, form=Form(dates="month-first"))) == ["2024-03-04", "2024-05-05", "2024-01-12"]
    assert values(column_of(DOUBTFUL, categorical=("x",))) == DOUBTFUL
    assert column_of(DOUBTFUL, ignore=("x",)).left_out == ("x",)
    assert "more than one date" in str(refusal(table_of(["24-05-31", "24-06-01", "24-06-13"])))


def test_another_column_or_file_settles_it():
    plain = table_of(["31/01/2024", "01/02/2024"])
    assert values(read(table_of(DOUBTFUL).replace("same", "31/01/2024"))) == DAY_FIRST
    assert values(read(plain, test=table_of(DOUBTFUL)), 0, "test") == DAY_FIRST
    assert values(read(table_of(DOUBTFUL), test=plain)) == DAY_FIRST
    assert values(read(plain, test=table_of(["01/31/2024", "01/02/2024"])), 0, "test") == ["2024-01-31", "2024-01-02"]
    assert refusal(table_of(DAY_FIRST), test=table_of(DOUBTFUL)).set == "test"
    row = row_from_values(read(plain).schema, {"x": "03/04/2024"}).rows
    assert row.value(read(plain).schema, 0, 0) == "2024-04-03"


@pytest.mark.parametrize("cell", ["30/02/2024", "01/31/2024", "soon", "17", "13/01/2024 25:00"])
def test_a_stray_cell_among_dates_is_refused(cell):
    cells = ["13/01/2024", "14/01/2024", cell, "15/01/2024"]
    assert f'line 4, column "x": "{cell}" is not a date' in str(refusal(table_of(cells)))


@pytest.mark.parametrize(
    "cells", [["1.2.10", "1.3.11"], ["10-19", "20-29"], ["1/2", "3/4"], ["may", "june"], ["90-60-90"] * 2]
)
def test_what_only_looks_like_a_date_is_a_category(cells):
    assert column_of(cells * 2).schema.attributes[0].kind == "categorical"


def test_a_threshold_prints_as_the_last_day_that_passes_it():
    frame = pd.DataFrame({"day": ["2024-05-01", "2024-05-04", "2024-05-07", "2024-05-08"], "busy": list("nnyy")})
    tree = treeviz.grow(frame)
    assert str(tree) == "day <= 2024-05-05 : n\nday > 2024-05-05 : y"
    assert tree.predict(pd.DataFrame({"day": ["2024-05-05 23:59", "2024-05-06 00:00"]})) == ["n", "y"]
    assert tree.predict({"day": datetime.date(2024, 5, 6)}) == ["y"]
    before_1970 = treeviz.grow(frame.replace("2024", "1924", regex=True))
    assert str(before_1970).startswith("day <= 1924-05-05 :")


def test_the_hold_out_does_not_depend_on_how_dates_are_spelled_or_used():
    def held_out(spelling, **choices):
        dataset = column_of([day.strftime(spelling) for day in DAYS], **choices)
        return with_hold_out(dataset, 20, seed=0).test.positions.tolist()

    usual = held_out("%Y-%m-%d")
    assert (
        held_out("%d.%m.%Y") == held_out("%m/%d/%Y", ignore=("x",)) == held_out("%d %b %Y", categorical=("x",)) == usual
    )


def test_a_short_year_is_last_unless_the_dates_speak_against_it():
    british = ["31/12/23", "30/01/24", "05/03/24"]
    assert values(column_of(british)) == ["2023-12-31", "2024-01-30", "2024-03-05"]
    assert '"31/04/24" is not a date in day-first order' in str(refusal(table_of([*british, "31/04/24"])))
    assert '"31/04/24" is not a date' in str(refusal(table_of(british), test=table_of(["31/04/24"])))
    assert "more than one date" in str(refusal(table_of(["01/02/24", "03/04/24", "05/06/24", "31/04/24"])))
    assert values(column_of(["98/05/31", "99/06/01"])) == ["1998-05-31", "1999-06-01"]
    chosen = read(table_of(["24/05/31", "24/06/01"]), test=table_of(["24/05/03"]), form=Form(dates="year-first"))
    assert values(chosen, 0, "test") == ["2024-05-03"]


def test_short_years_that_may_lie_in_the_wrong_century_get_a_notice():
    assert causes(column_of(["5/16/85", "5/13/35"])) == ['train.csv, column "x": "5/13/35" was read as 2035-05-13.']
    assert causes(column_of(["5/16/1985", "5/13/2035"])) == causes(column_of(["5/16/25", "5/13/35"])) == []
