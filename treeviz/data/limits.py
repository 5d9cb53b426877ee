"""The largest tables that are read."""

MAX_MEGABYTES = 200
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
MAX_CLASSES = 100
MAX_CATEGORIES = 1_000
MAX_LINE_LENGTH = 2_000_000
# A workbook is a zip of XML, which is read far more slowly than text.
MAX_UNPACKED_MEGABYTES = 100
MAX_SHEET_CELLS = 5_000_000
