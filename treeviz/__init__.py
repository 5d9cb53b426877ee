"""See how decision trees grow and are pruned."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from treeviz.errors import TreevizError

if TYPE_CHECKING:
    from treeviz.api import grow, load, open_tree, prune
    from treeviz.estimator import TreeClassifier as TreeClassifier

__all__ = ["TreevizError", "grow", "load", "open_tree", "prune"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the command line starts at once and scikit-learn stays optional.
    if name in (*__all__, "TreeClassifier"):
        return getattr(import_module("treeviz.estimator" if name == "TreeClassifier" else "treeviz.api"), name)
    raise AttributeError(f"module 'treeviz' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
