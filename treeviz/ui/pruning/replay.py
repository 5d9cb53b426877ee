"""The decisions of the sidebar's method, one at a time."""

from treeviz.pruning import METHODS
from treeviz.ui import text
from treeviz.ui.offers import has_forks, has_rows, offer_change
from treeviz.ui.pruning import bottom_up, sequence, trials
from treeviz.ui.screen import Screen


def show(screen: Screen) -> None:
    settings = screen.settings
    if not has_forks(screen):
        return
    if settings.pruning == "none":
        text.headline("No pruning method is chosen, so there are no decisions to replay.")
        method = "reduced-error" if screen.dataset.validation.labelled else "pessimistic"
        offer_change(screen, f"Try {method} pruning", pruning=method)
    elif settings.needs_validation and not has_rows(screen, "validation", f"{settings.pruning.capitalize()} pruning"):
        if METHODS[settings.pruning].choosable:
            text.say("Or set its slider in the sidebar: then it needs none.")
        offer_change(screen, "Try pessimistic pruning, which needs none", pruning="pessimistic")
    elif settings.pruning == "random":
        trials.show(screen)
    elif METHODS[settings.pruning].sequence:
        sequence.show(screen)
    else:
        bottom_up.show(screen)
