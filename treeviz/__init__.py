"""See how decision trees grow and are pruned."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from treeviz.errors import TreevizError

if TYPE_CHECKING:
    from treeviz.api import grow, load, open_tree, prune
    from treeviz.estimator import TreeClassifier as TreeClassifier

__all__ = ["TreevizError", "grow", "load", "open_tree", "prune"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the command line starts at once and scikit-learn stays optional.
    if name in __all__:
        return getattr(import_module("treeviz.api"), name)
    if name == "TreeClassifier":
        if find_spec("sklearn") is None:
            raise ImportError("TreeClassifier needs scikit-learn: install it, or treeviz with the [sklearn] extra.")
        return import_module("treeviz.estimator").TreeClassifier
    raise AttributeError(f"module 'treeviz' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
