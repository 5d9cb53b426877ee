import pytest

from treeviz import progress


def test_parts_within_parts_report_their_share_of_the_whole():
    heard = []
    with progress.watched_by(heard.append):
        assert progress.each(lambda row: progress.each(str, row), [[1, 2], [3, 4]]) == [["1", "2"], ["3", "4"]]
    assert heard == [0, 0, 0.25, 0.5, 0.5, 0.75]


def test_a_watcher_stops_the_work_by_raising_and_then_hears_no_more():
    done = []

    def stop_halfway(share):
        if share >= 0.5:
            raise TimeoutError

    with pytest.raises(TimeoutError), progress.watched_by(stop_halfway):
        progress.each(done.append, "abcd")
    progress.each(done.append, "xy")
    assert done == list("abxy")


def test_a_span_never_goes_back():
    heard = []
    with progress.watched_by(heard.append), progress.span(0.5, 1):
        for share in (0.5, 0, 1):
            progress.report(share)
    assert heard == [0.5, 0.75, 0.75, 1]
