"""The reader's limits, and its errors."""

from treeviz.data.dataset import Decisions
from treeviz.errors import Cure, TreevizError

MAX_MEGABYTES = 200
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
MAX_CLASSES = 100
MAX_CLASS_SPELLINGS = 100 * MAX_CLASSES  # beyond this, a column is refused without comparing its spellings
MAX_CATEGORIES = 1_000
MAX_LINE_LENGTH = 2_000_000
# A workbook is a zip of XML, which is read far more slowly than text.
MAX_UNPACKED_MEGABYTES = 100
MAX_SHEET_CELLS = 5_000_000

USE_FEWER_ROWS = Cure("use a sample of its rows")
SAY_HEADER = Cure("if its first line names the columns, say that there is a header", "header", switch=True)
SAY_NO_HEADER = Cure("if its first line is a row, say that there is no header", "header", switch=False)


class DataError(TreevizError):
    """A table that cannot be used, with what a page needs to offer the cure."""

    set = "train"
    """The file at fault: train, validation or test."""
    columns: tuple[str, ...] = ()
    """The training file's column names, if it could be read that far."""
    decisions: Decisions | None = None
    """What was decided about the files that were read before it."""

    @property
    def about_target(self) -> bool:
        """Whether the training file needs another target."""
        return self.set == "train" and any(cure.option == "target" for cure in self.message.cures)


def no_rows(name: str) -> DataError:
    return DataError(f"{name} is empty.", Cure("give a table with one example a row"))


def too_many_rows(name: str) -> DataError:
    return DataError(f"{name} has more than {MAX_ROWS:,} rows, which is the limit.", USE_FEWER_ROWS)


def too_many_columns(name: str) -> DataError:
    return DataError(
        f"{name} has more than {MAX_COLUMNS:,} columns, which is the limit.",
        Cure("remove some, and check that each example is a row, not a column"),
    )
