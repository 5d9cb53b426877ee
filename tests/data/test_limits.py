from reader_helpers import column_of, read, refusal, table_of

from treeviz.data.problems import MAX_CATEGORIES, MAX_COLUMNS, MAX_LINE_LENGTH, MAX_ROWS


def test_rows():
    largest = "a,b\n" + "0,1\n" * MAX_ROWS
    assert len(read(largest).train) == MAX_ROWS
    assert "more than 2,000,000 rows" in str(refusal(largest + "1,0\n"))


def test_columns():
    row = ",".join("0" * MAX_COLUMNS)
    assert len(read(f"{row}\n" * 2).schema.columns) == MAX_COLUMNS
    assert "more than 2,000 columns" in str(refusal(f"{row},0\n" * 2))


def test_categories_count_only_in_a_column_that_is_used():
    cells = [f"v{row}" for row in range(MAX_CATEGORIES + 1)]
    assert len(column_of(cells[1:] * 3).schema.attributes[0].values) == MAX_CATEGORIES
    assert "more than 1,000 categories" in str(refusal(table_of(cells * 3)))
    assert column_of(cells * 3, ignore=("x",)).left_out == ("x",)


def test_long_lines():
    assert len(read("a,b\n" + ("x" * (MAX_LINE_LENGTH - 2) + ",1\n") * 3).train) == 3
    message = str(refusal("a,b\n1," + "x" * MAX_LINE_LENGTH))
    assert "line 2" in message
    assert "longer than" in message
