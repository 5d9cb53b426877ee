"""Weka's ARFF files."""

import csv
import re
from collections.abc import Iterator
from io import BytesIO
from itertools import islice

import arff
import pandas as pd
import pyarrow as pa

from treeviz import progress
from treeviz.data.files.header import Expected
from treeviz.data.files.layout import Heading
from treeviz.data.files.table import Table, unique_names
from treeviz.data.options import Form
from treeviz.data.problems import MAX_COLUMNS, MAX_ROWS, DataError, too_many_columns, too_many_rows
from treeviz.errors import Cure

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_BEFORE_A_COMMENT = re.compile(rf"(?:{_QUOTED}|(?<=\S)%|[^%])*")
_VALUE = re.compile(rf"{_QUOTED}|[^\s,]+")
_JAVA_DATE = {"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m", "dd": "%d", "d": "%d"}
_JAVA_DATE |= {"HH": "%H", "H": "%H", "hh": "%I", "h": "%I", "mm": "%M", "ss": "%S", "SSS": "%f", "a": "%p", "Z": "%z"}
_MOST_CELLS = 100_000_000
"""As many as a CSV file of the largest size can hold. A sparse file could stand for far more."""
_FAULTS = {
    arff.BadNominalValue: "it has a value that its @attribute line does not list",
    arff.BadDataFormat: "it does not have one value for each @attribute line",
    arff.BadAttributeName: "an earlier attribute has the same name",
    arff.BadAttributeType: "its type is not numeric, string, date or a {list of values}",
}


def is_arff(text: bytes) -> bool:
    return bool(re.search(rb"(?im)^[ \t]*@attribute\s", text[:200_000]))


def read_arff(name: str, text: bytes, form: Form, expected: Expected) -> Table:
    lines = _Lines(name, text)
    try:
        relation = arff.load(iter(lines), return_type=arff.DENSE_GEN)
        names = unique_names([heading.name for heading in lines.headings])
        schema = pa.schema(dict.fromkeys(names, pa.string()))
        batches = []
        while rows := list(islice(relation["data"], 1 + 100_000 // len(names))):
            columns = [[cell or "" for cell in column] for column in zip(*rows, strict=True)]
            for place, spelling in lines.date_formats.items():
                dates = pd.to_datetime(pd.Series(columns[place]), format=spelling, errors="coerce", utc=True)
                columns[place] = dates.dt.strftime("%Y-%m-%d %H:%M:%S").fillna(pd.Series(columns[place])).tolist()
            batches.append(pa.record_batch(columns, schema))
    except DataError:
        raise
    except (arff.ArffException, csv.Error, ValueError) as error:
        fault = _FAULTS.get(type(error), "it is not valid ARFF")
        raise DataError(f"{name}, line {lines.number}: {fault}.", Cure("correct the line")) from None
    missing = ("?",) if form.missing is None else form.missing  # any other text was declared as a value
    form = Form(form.encoding, ",", True, None, form.decimal or ".", None, form.dates, missing)
    cells = pa.Table.from_batches(batches, schema)
    return Table(name, cells, lines.headings, form, lambda row: f"line {lines.of_rows[row]}")


class _Lines:
    """The file's lines as the library takes them. It has no dates and cuts an integer's fraction, so all is text."""

    def __init__(self, name: str, text: bytes) -> None:
        self._name, self._text = name, text
        self.number = 0
        self.of_rows: list[int] = []
        self.headings: list[Heading] = []
        self.date_formats: dict[int, str] = {}

    def __iter__(self) -> Iterator[str]:
        yield "@relation any"  # the library refuses some names that Weka takes
        stream = BytesIO(self._text)
        is_data = False
        for self.number, written in enumerate(stream, 1):
            line = written.decode().strip()
            if "%" in line and (kept := _BEFORE_A_COMMENT.match(line)):
                line = kept[0].strip()
            if is_data and line:
                self.of_rows.append(self.number)
                if len(self.of_rows) > min(MAX_ROWS, _MOST_CELLS // len(self.headings)):
                    raise too_many_rows(self._name)
                if self.number % 1000 == 0:
                    progress.report(stream.tell() / len(self._text))
                yield line if line[0] == "{" else _with_commas(line)
            elif found := _ATTRIBUTE.match(line):
                yield f"@attribute {found[1]} {self._declare(found[1], found[2])}"
            elif line.lower().startswith("@data"):
                is_data = True
                yield line

    def _declare(self, name: str, kind: str) -> str:
        is_numeric = re.match(r"(numeric|real|integer|date)\b", kind, re.IGNORECASE)
        name = re.sub(r"\\(.)", r"\1", name[1:-1]) if name[0] in "'\"" else name
        heading = Heading(name, "numeric" if is_numeric else "categorical" if "{" in kind else None, arff_type=kind)
        if len(self.headings) == MAX_COLUMNS:
            raise too_many_columns(self._name)
        if java := re.match(r"(?i:date)\s+(.+)", kind):
            spelling = re.sub(r"([A-Za-z])\1*", lambda letters: _JAVA_DATE.get(letters[0], letters[0]), java[1])
            self.date_formats[len(self.headings)] = re.sub(r"""['"\\]""", "", spelling)
            heading = heading._replace(arff_type='date "yyyy-MM-dd HH:mm:ss"')  # as its cells are rewritten
        self.headings.append(heading)
        if kind.startswith("{"):
            return f"{{{_with_commas(kind.strip('{}'))}}}"
        return "string" if is_numeric else kind


def _with_commas(values: str) -> str:
    """Weka takes any spaces and commas between values."""
    return ",".join(_VALUE.findall(values))
