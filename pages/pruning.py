"""Pruning: what does it do, and how much is luck?"""

from treeviz.ui import shell
from treeviz.ui.controls import choose_view
from treeviz.ui.views import by_hand, l_by_k, overfitting, replay, sweep_table

VIEWS = {
    "Replay": replay.show,
    "L × K": l_by_k.show,
    "L, K table": sweep_table.show,
    "Overfitting": overfitting.show,
    "By hand": by_hand.show,
}

shell.show(lambda lab: VIEWS[choose_view(lab, VIEWS)](lab))
