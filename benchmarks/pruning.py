"""Pruning on the default sample, beside the plain ways to do it."""

import pandas as pd
from sklearn.tree import DecisionTreeClassifier

import treeviz
from benchmarks.timing import duration, fastest, ratio, table
from tests import oracle
from tests.server import SAMPLE_FILES
from treeviz.analysis.trials import mean_gains, seed_trees
from treeviz.experiment import prune, tallied
from treeviz.settings import Settings


def refit_for_each_alpha(train: pd.DataFrame, validation: pd.DataFrame) -> float:
    X, y, X_val, y_val = (
        part.to_numpy() for rows in (train, validation) for part in (rows.iloc[:, :-1], rows.iloc[:, -1] == "pass")
    )
    alphas = DecisionTreeClassifier(criterion="entropy").cost_complexity_pruning_path(X, y).ccp_alphas
    trees = (DecisionTreeClassifier(criterion="entropy", ccp_alpha=alpha).fit(X, y) for alpha in set(alphas))
    return max(tree.score(X_val, y_val) for tree in trees)


def run() -> None:
    train, validation = (pd.read_csv(path) for path in SAMPLE_FILES[:2])
    grown = treeviz.grow(treeviz.load(*SAMPLE_FILES)).result.grown
    plain_tree, rows = oracle.ID3(train.to_numpy().tolist()).grow(), validation.to_numpy().tolist()

    def ours(settings: Settings) -> float:
        """Routing the validation rows is included."""
        return fastest(lambda: prune(tallied(grown.dataset, grown.growth, grown.tree), settings))

    races = {
        "10,000 trials at K = 20": (
            ours(Settings(L=10_000, K=20)),
            "copy and rescore",
            fastest(lambda: oracle.random_pruning(plain_tree, rows, 10_000, 20)),
        ),
        "Cost-complexity selection": (
            ours(Settings(pruning="cost-complexity")),
            "scikit-learn, refitted for each alpha",
            fastest(lambda: refit_for_each_alpha(train, validation)),
        ),
    }
    table(
        [
            *(
                {"Work": work, "Time": duration(own), "Against": peer, "Speed": ratio(theirs, own)}
                for work, (own, peer, theirs) in races.items()
            ),
            {
                "Work": "Heat map, 20 × 20 × 30 seeds",
                "Time": duration(fastest(lambda: mean_gains(seed_trees(grown.dataset, Settings())))),
                "Against": "",
                "Speed": "",
            },
        ]
    )
