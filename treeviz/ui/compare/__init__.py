"""Compare: which heuristic is really better?"""

from treeviz.ui.compare import attributes, errors, greed, heuristics, leaderboard, pair
from treeviz.ui.screen import Screen
from treeviz.ui.widgets import choose_view


def _show_greed(screen: Screen) -> None:
    greed.show(screen, open_side_by_side=lambda: screen.state.view(list(VIEWS)).set("Side by side"))


VIEWS = {
    "Heuristics": heuristics.show,
    "How much does greed cost?": _show_greed,
    "Side by side": pair.show_side_by_side,
    "Leaderboard": leaderboard.show,
    "Is it noise?": pair.show_noise,
    "Errors": errors.show,
    "Attributes": attributes.show,
}


def draw(screen: Screen) -> None:
    VIEWS[choose_view(screen, VIEWS)](screen)
