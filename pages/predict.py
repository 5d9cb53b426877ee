"""Predict: which class does a row get, and why?"""

from treeviz.ui import shell
from treeviz.ui.controls import one_view_of
from treeviz.ui.views import many_rows, one_row, regions

VIEWS = {"One row": one_row.show, "Decision regions": regions.show, "A file of rows": many_rows.show}

one_view_of(VIEWS, shell.enter(), "predict")
