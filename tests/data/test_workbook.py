import io
import zipfile

import openpyxl
import pytest
from reader_helpers import WALKS, causes, meaning, read, refusal, saved_book, values, workbook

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


@pytest.fixture
def sheet():
    return openpyxl.load_workbook(io.BytesIO(workbook(Data=ROWS))).active


def test_a_percentage_is_the_number_that_is_shown(sheet):
    for row, (number, shown) in enumerate([(0.07, "0%"), (0.01234, "0.0%"), (2, "0%"), (15, '0"%"'), (16, "0\\%")], 2):
        sheet.cell(row, 2, number).number_format = shown
    assert values(read(saved_book(sheet.parent)), 1)[:5] == [7, 1.234, 200, 15, 16]


def test_merged_cells_share_their_value(sheet):
    sheet.merge_cells("A6:A7")
    sheet.merge_cells("D3:D4")
    sheet["A10"] = "Noted in May"
    sheet.merge_cells("A10:D10")
    assert meaning(read(saved_book(sheet.parent))) == meaning(read(WALKS))


def test_hidden_columns_are_left_out_until_they_are_asked_for(sheet):
    sheet.column_dimensions.group("C", "D", hidden=True)
    content = saved_book(sheet.parent)
    dataset = read(content, target="sky")
    assert dataset.left_out == ("wind", "walk")
    assert "hidden in the workbook" in causes(dataset)[0]
    assert 'the target, "warmth"' in str(refusal(content))
    assert meaning(read(content, target="walk", keep=("wind",))) == meaning(read(WALKS))


def test_a_formula_with_no_saved_value_has_its_own_cure(sheet):
    sheet["B3"] = "=8+1/4"
    message = str(refusal(saved_book(sheet.parent)))
    assert "cell B3: its formula has no saved value. Open the workbook in Excel or LibreOffice" in message


def test_a_far_cell_cannot_make_a_small_workbook_fill_memory(sheet):
    sheet["XFD1000000"] = "far"
    assert "5,000,000 cells" in str(refusal(saved_book(sheet.parent)))


def test_merging_for_looks_adds_no_rows_or_columns():
    book = openpyxl.Workbook()
    for row, cells in enumerate(ROWS):
        for column, cell in enumerate(cells):
            book.active.cell(2 * row + 1, 2 * column + 1, cell)
            book.active.merge_cells(None, 2 * row + 1, 2 * column + 1, 2 * row + 2, 2 * column + 2)
    assert meaning(read(saved_book(book))) == meaning(read(WALKS))


def test_a_merged_note_and_a_merged_header_of_two_levels_are_no_data(sheet):
    sheet.insert_rows(1)
    sheet["A1"], sheet["D1"], sheet["F3"] = "Weather", "walk", "Noted in May"
    for cells in ("A1:C1", "D1:D2", "F3:H9"):
        sheet.merge_cells(cells)
    assert meaning(read(saved_book(sheet.parent))) == meaning(read(WALKS))


def test_a_formula_with_no_saved_value_may_stand_beside_the_table(sheet):
    sheet["F1"] = sheet["F2"] = "=SUM(B2:B8)"
    assert meaning(read(saved_book(sheet.parent))) == meaning(read(WALKS))
