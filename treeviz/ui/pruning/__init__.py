"""Pruning: what does it do, and how much is luck?"""

from treeviz.ui.pruning import by_hand, overfitting, replay, seeds, sweep_table
from treeviz.ui.screen import Screen
from treeviz.ui.widgets import choose_view

VIEWS = {
    "Replay": replay.show,
    "L × K": seeds.show,
    "L, K table": sweep_table.show,
    "Overfitting": overfitting.show,
    "By hand": by_hand.show,
}


def draw(screen: Screen) -> None:
    VIEWS[choose_view(screen, VIEWS)](screen)
