"""Compare: which heuristic is really better?"""

from treeviz.ui import shell
from treeviz.ui.controls import choose_view
from treeviz.ui.views import errors, heuristics, leaderboard, noise, side_by_side, usefulness

VIEWS = {
    "Heuristics": heuristics.show,
    "Side by side": side_by_side.show,
    "Leaderboard": leaderboard.show,
    "Is it noise?": noise.show,
    "Errors": errors.show,
    "Attributes": usefulness.show,
}

shell.show(lambda lab: VIEWS[choose_view(lab, VIEWS)](lab))
