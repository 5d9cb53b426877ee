"""Compare: which heuristic is really better?"""

from treeviz.ui.compare import attributes, errors, heuristics, leaderboard, pair
from treeviz.ui.screen import Screen
from treeviz.ui.widgets import choose_view

VIEWS = {
    "Heuristics": heuristics.show,
    "Side by side": pair.show_side_by_side,
    "Leaderboard": leaderboard.show,
    "Is it noise?": pair.show_noise,
    "Errors": errors.show,
    "Attributes": attributes.show,
}


def draw(screen: Screen) -> None:
    VIEWS[choose_view(screen, VIEWS)](screen)
