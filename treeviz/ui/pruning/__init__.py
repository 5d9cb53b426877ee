"""Pruning: what does it do, and how much is luck?"""

from treeviz.ui.pruning import by_hand, overfitting, replay, seeds
from treeviz.ui.screen import Screen
from treeviz.ui.widgets import choose_view

VIEWS = {
    "Replay": replay.show,
    "L × K": seeds.show,
    "Overfitting": overfitting.show,
    "By hand": by_hand.show,
}


def draw(screen: Screen) -> None:
    is_random = screen.settings.pruning == "random"
    opened = screen.state.view(list(VIEWS)).value  # a link may name any view, and an open one stays open
    offered = [name for name in VIEWS if is_random or name == opened or name != "L × K"]
    VIEWS[choose_view(screen, offered)](screen)
