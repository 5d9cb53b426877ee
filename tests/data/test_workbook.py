import io
import zipfile

import pytest
from reader_helpers import WALKS, meaning, read, refusal, values, workbook

from treeviz.data.options import Form
from treeviz.data.problems import MAX_SHEET_CELLS, MAX_UNPACKED_MEGABYTES

ROWS = [[float(cell) if cell[0].isdigit() else cell for cell in line.split(",")] for line in WALKS.splitlines()]


def test_the_first_sheet_with_a_table_is_read():
    dataset = read(workbook(Notes=[["About"]], Walks=[["Walks in May"], [], *([None, *row] for row in ROWS)]))
    assert meaning(dataset) == meaning(read(WALKS))
    assert dataset.decisions.file("train").table.form.sheet == "Walks"


@pytest.mark.parametrize("choice", ["short", "2"])
def test_a_sheet_can_be_chosen(choice):
    assert len(read(workbook(Long=ROWS, Short=ROWS[:4]), form=Form(sheet=choice)).train) == 3


def test_an_unknown_sheet_is_refused_with_the_choices():
    assert '"Long" and "Short"' in str(refusal(workbook(Long=ROWS, Short=ROWS), form=Form(sheet="other")))


@pytest.mark.parametrize("decimal", [None, ","])
def test_stored_numbers_are_never_taken_for_thousands(decimal):
    rows = [["stored", "typed", "go"], [1.234, "1,5", "yes"], [2.345, "2,5", "no"], [1.234, "2,5", "no"]]
    dataset = read(workbook(Data=rows), form=Form(decimal=decimal))
    assert (values(dataset, 0), values(dataset, 1)) == ([1.234, 2.345, 1.234], [1.5, 2.5, 2.5])


def test_an_error_gives_the_row_in_the_sheet():
    assert 'row 10, column "warmth"' in str(refusal(workbook(Data=[*ROWS, [], ["wet", "mild", "calm", "no"]])))


def test_an_old_or_damaged_workbook_is_refused():
    assert "old .xls" in str(refusal(b"\xd0\xcf\x11\xe0" + bytes(600)))
    assert "damaged" in str(refusal(workbook(Data=ROWS)[:900]))


def test_a_sheet_with_too_many_cells_is_refused():
    buffer = io.BytesIO(workbook(Data=ROWS))
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b"<c></c>" * (MAX_SHEET_CELLS + 1))
    assert "5,000,000 cells" in str(refusal(buffer.getvalue()))


def test_a_workbook_that_unpacks_large_is_refused():
    buffer = io.BytesIO(workbook(Data=ROWS))
    with zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, archive.open("x", "w") as part:
        for _ in range(MAX_UNPACKED_MEGABYTES):
            part.write(bytes(2**20))
    assert "unpacks to more than" in str(refusal(buffer.getvalue()))
