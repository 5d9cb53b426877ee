import threading
import time
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import numpy as np
import pytest

import treeviz
from tests.server import ROOT
from treeviz import progress
from treeviz.data.problems import DataError
from treeviz.data.source import Source
from treeviz.lazy import cached_property
from treeviz.ui.cache import Cache, footprint
from treeviz.ui.lockers import Lockers
from treeviz.ui.screen import Screen
from treeviz.ui.state import State

MEGABYTE = 2**20


def test_the_cache_is_bounded_by_size():
    cache = Cache(10 * MEGABYTE)
    for key in range(20):
        cache.get(key, lambda: np.zeros(2 * MEGABYTE, np.uint8))
    assert [key for key in range(20) if cache.has(key)] == [16, 17, 18, 19]


def test_a_dataset_is_charged_for_its_rows_and_its_cells():
    dataset = treeviz.load(ROOT / "sample_data" / "test_set.csv", hold_out=0).dataset
    assert footprint(dataset) >= dataset.train.codes.nbytes + dataset.train.cells.nbytes


def test_a_slow_job_is_done_once_and_holds_up_nobody_else():
    cache, started, finish, calls = Cache(), threading.Event(), threading.Event(), []

    def slow():
        calls.append("slow")
        started.set()
        return finish.wait(30)

    with ThreadPoolExecutor(2) as pool:
        waiting = [pool.submit(cache.wait_for, "slow", slow) for _ in range(2)]
        started.wait(30)
        assert cache.wait_for("quick", lambda: 1) == 1
        finish.set()
        assert [job.result() for job in waiting] == [True, True]
    assert calls == ["slow"]


class Leaving(Exception):
    pass


def leave(share):
    raise Leaving


def test_a_job_stops_once_nobody_waits_and_starts_afresh_for_the_next_user():
    cache, ended = Cache(), threading.Event()

    def endless():
        try:
            while True:
                progress.report(0.5)
                time.sleep(0.01)
        finally:
            ended.set()

    with pytest.raises(Leaving), progress.watched_by(leave):
        cache.wait_for("key", endless)
    assert ended.wait(30)
    assert cache.wait_for("key", lambda: "afresh") == "afresh"


def test_a_job_outlives_a_rerun_and_tells_how_far_it_is():
    cache, finish, calls, heard = Cache(), threading.Event(), [], []

    def slow():
        calls.append("slow")
        progress.report(0.25)
        return finish.wait(30)

    with pytest.raises(Leaving), progress.watched_by(leave):
        cache.wait_for("key", slow)
    with progress.watched_by(lambda share: (heard.append(share), share and finish.set())):
        assert cache.wait_for("key", slow)
    assert (calls, heard[-1]) == (["slow"], 0.25)


def test_a_refusal_is_remembered_whole():
    cache, calls = Cache(), []

    def refuse():
        calls.append("refuse")
        error = DataError("No.")
        error.set, error.columns = "test", ("a",)
        raise error

    for _ in range(2):
        with pytest.raises(DataError, match="No") as raised:
            cache.get("key", refuse)
        assert (raised.value.set, raised.value.columns) == ("test", ("a",))
    assert calls == ["refuse"]


def test_a_datasets_key_follows_every_cell_and_choice():
    def key(train, target="2", **others):
        state = State({"data": ["uploads"], "target": [target]}, Lockers(), "browser")
        for name, content in {"train": train, **others}.items():
            state.set_files(name, [Source("rows.csv", content)])
        return Screen(state, mock.Mock()).dataset.key

    rows = b"a,b\n" + b"0,1\n1,0\n" * 400
    keys = [key(rows), key(rows[:-2] + b"1\n"), key(rows, target="1"), key(rows, validation=rows), key(rows, test=rows)]
    assert len(set(keys)) == 5 and key(rows) == keys[0]


def test_one_objects_slow_property_does_not_hold_up_anothers():
    meeting = threading.Barrier(2, timeout=30)

    class Slow:
        @cached_property
        def value(self):
            return meeting.wait()

    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(lambda each: each.value, [Slow(), Slow()])) == {0, 1}
