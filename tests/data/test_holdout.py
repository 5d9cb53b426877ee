import numpy as np
import pytest
from reader_helpers import WALKS, classes, read, values

from treeviz.data.dataset import UNSEEN
from treeviz.data.holdout import regroup, stratified_folds, stratified_mask, with_hold_out
from treeviz.errors import TreevizError

ROWS = [f"{row / 4},{'abc'[row % 3] * 3},{'rare' if row % 10 == 0 else 'usual'}\n" for row in range(200)]


def table(rows=ROWS):
    return "size,shade,class\n" + "".join(rows)


def test_each_set_with_no_file_gets_a_stratified_share():
    dataset = with_hold_out(read(table()), 20, seed=0)
    assert [classes(dataset, name).count("rare") for name in dataset.sets] == [12, 4, 4]
    assert [len(rows) for rows in dataset.sets.values()] == [120, 40, 40]
    assert sorted(np.concatenate([rows.positions for rows in dataset.sets.values()])) == list(range(200))
    assert "40 for validation and 40 for test" in dataset.notices[-1].cause
    assert not dataset.test.codes.flags.writeable


def test_the_choice_follows_the_seed_and_not_the_order_of_rows():
    first, again, other = (
        with_hold_out(read(table(rows)), 20, seed) for rows, seed in [(ROWS, 0), (ROWS[::-1], 0), (ROWS, 1)]
    )
    assert sorted(values(first, 0, "test")) == sorted(values(again, 0, "test")) != sorted(values(other, 0, "test"))
    assert len({read(table()).key, first.key, other.key}) == 3


def test_a_test_file_with_no_classes_is_still_a_file():
    dataset = with_hold_out(read(table(), test="size,shade\n1,aaa\n"), 20, seed=0)
    assert [len(rows) for rows in dataset.sets.values()] == [160, 40, 1]


def test_nothing_is_held_out_of_a_small_file_or_at_zero():
    small, large = read(table(ROWS[:99])), read(table())
    whole = with_hold_out(small, 20, seed=0)
    assert (whole.key, len(whole.train)) == (small.key, 99)
    assert "fewer than 100" in whole.notices[-1].cause
    assert with_hold_out(large, 0, seed=0) is large
    assert len(with_hold_out(read(table(ROWS[:100])), 20, seed=0).train) == 60


@pytest.mark.parametrize("percent", [-5, 50])
def test_a_share_that_cannot_be_is_refused(percent):
    with pytest.raises(TreevizError, match="hold_out="):
        with_hold_out(read(table()), percent, seed=0)


def test_folds_and_masks_share_out_every_class():
    labels = np.repeat([0, 1, 2], [50, 30, 20])
    folds = stratified_folds(labels, 10, seed=3)
    assert all(np.bincount(labels[folds == fold]).tolist() == [5, 3, 2] for fold in range(10))
    assert np.bincount(labels[stratified_mask(labels, 0.3, seed=3)]).tolist() == [15, 9, 6]


def test_regrouping_forgets_what_the_new_training_rows_lack():
    whole = read(WALKS + "?,3,calm,no\n")
    train, rest = whole.train.take(np.array([1, 4, 7])), whole.train.take(np.array([0, 5]))
    dataset = regroup(whole.schema, train, rest, whole.test, "key")
    assert dataset.schema.attributes[0].values == ("grey", "wet")
    assert (dataset.schema.classes, dataset.new_classes) == (("no",), ("yes",))
    assert (values(dataset), dataset.validation.codes[0, 0]) == (["grey", "wet", None], UNSEEN)
    assert (values(dataset, 0, "validation"), classes(dataset, "validation")) == (["clear", "wet"], ["yes", "no"])
