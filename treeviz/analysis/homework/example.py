"""A wrong tree to try the checker on."""

from treeviz.analysis.node import Contest
from treeviz.data.dataset import Dataset
from treeviz.experiment import grow_on
from treeviz.learn.grow import Growth
from treeviz.learn.tree import Tree

MOST_LINES = 600


def faulty_example(dataset: Dataset, growth: Growth) -> Tree:
    """The right tree, but for one fork near the top that takes a worse attribute, or else stops early."""
    grown = grow_on(dataset, growth)
    tree = grown.tree
    for fork in [*tree.forks[1:4].tolist(), *tree.forks[:1].tolist()]:
        if worse := [each for each in Contest.at(grown, fork).ranking if not each.best]:
            tree = grow_on(dataset, growth, {fork: worse[0].attribute}).tree
            break
    else:
        tree = tree.with_cuts(tree.forks[-1:])
    # A large tree is cut short, to fit a text box.
    return tree.with_cuts([*tree.cuts, *tree.full.order[MOST_LINES:]])
