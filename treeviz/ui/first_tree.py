"""The tree of the first screen, ready before ID3 is compiled. That takes most of a first launch."""

from treeviz.analysis.small_tree import SmallTree
from treeviz.compiled import interpreting
from treeviz.data.options import ReadOptions
from treeviz.data.samples import SAMPLES
from treeviz.experiment import Grown, grow_on, prune
from treeviz.learn.id3 import id3
from treeviz.settings import Settings
from treeviz.ui import explore, shell  # noqa: F401 (importing them is part of the wait)
from treeviz.ui.cache import SHARED
from treeviz.ui.samples import course_folder
from treeviz.ui.screen import dataset_entry, tree_entry
from treeviz.ui.state import DEFAULT_SAMPLE


def prepare() -> None:
    """The first page then needs no kernel that is not loaded, so compiling ID3 cannot hold it up."""
    if not course_folder().samples:  # or the first screen has other data
        grown = default_tree()
        prune(grown, Settings())
        SmallTree.among([grown])


def default_tree() -> Grown:
    dataset = SHARED.get(*dataset_entry(SAMPLES[DEFAULT_SAMPLE].sources, ReadOptions()))
    with interpreting(id3):
        return SHARED.get(*tree_entry(dataset, Settings().growth))


def compile_growth() -> None:
    grow_on(SHARED.get(*dataset_entry(SAMPLES["tennis"].sources, ReadOptions())), Settings().growth)
