"""What the Playground says."""

from treeviz.analysis.regions import Plane
from treeviz.experiment import Result
from treeviz.learn.tree import Tree
from treeviz.render.sentences import telling_set
from treeviz.ui.playground.chart import Points
from treeviz.ui.playground.subject import Subject
from treeviz.words import SET_NAMES, counted, leaves, percent, shortened


def which_tree(subject: Subject) -> str:
    """The start of the headline."""
    schema, number = subject.screen.dataset.schema, subject.resample.value
    sample = f" on bootstrap sample {number}" * bool(number)
    if subject.is_slice:
        return f"This is a slice of the whole tree{sample}, which"
    if subject.has_others:
        across, up = (shortened(schema.attributes[index].name, 20, schema.names) for index in subject.pair)
        return f"With only {across} and {up}, the tree{sample}"
    return f"The tree{sample}"


def size(tree: Tree) -> str:
    return leaves(tree.leaves) + f", pruned from {tree.full.leaves:,}" * (tree.leaves < tree.full.leaves)


def headline(start: str, result: Result) -> str:
    accuracy = result.grown.accuracy(result.pruned)
    names = dict.fromkeys(["train", telling_set(accuracy)])
    scores = " and ".join(f"{percent(accuracy[name])} on {SET_NAMES[name].lower()}" for name in names)
    return f"{start} has {size(result.pruned)}. Its {result.grown.score_name} is {scores} rows."


def about_points(points: Points) -> list[str]:
    said = []
    placed = points.total - points.unplaced
    if len(points.x) < placed:
        said.append(f"{len(points.x):,} of the {placed:,} rows are drawn. The tree and its scores use them all.")
    if unknown := points.unplaced - points.far_out:
        said.append(f"Not drawn, for a value that is missing or new: {counted(unknown, 'row')}.")
    if points.far_out:
        said.append(f"Not drawn, for a value far beyond the rest: {counted(points.far_out, 'row')}.")
    return said


def about_regions(plane: Plane, tree: Tree) -> str:
    undivided = plane.regions(tree).undivided
    return f"Drawn undivided: {counted(undivided, 'small fork')}." if undivided else ""


def about_earlier(count: int) -> str:
    trees = f"{count} trees" if count > 1 else "tree"
    return f"The faint lines are the borders of the {trees} before."
