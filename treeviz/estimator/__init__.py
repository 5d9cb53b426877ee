"""The tree as a scikit-learn estimator."""

try:
    from treeviz.estimator.classifier import TreeClassifier
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] != "sklearn":
        raise
    raise ImportError("TreeClassifier needs scikit-learn: install it, or treeviz with the [sklearn] extra.") from None

__all__ = ["TreeClassifier"]
