from unittest import mock

from tests.cases import sample
from tests.interfaces.command_line import modules_after
from tests.ui.app import App
from treeviz.experiment import grow_on
from treeviz.settings import Settings
from treeviz.ui import first_tree
from treeviz.ui.cache import SHARED


def test_plain_python_grows_the_compiled_tree():
    SHARED.clear()
    ours, compiled = first_tree.default_tree().tree, grow_on(sample("exam"), Settings().growth).tree
    assert str(ours) == str(compiled) and ours.nodes.tolist() == compiled.nodes.tolist()
    assert ours.digest == compiled.digest


def test_the_first_screen_then_grows_nothing():
    SHARED.clear()
    first_tree.prepare()
    with mock.patch("treeviz.learn.id3.id3", side_effect=AssertionError):
        assert "from 72.95% to 80.70%" in App().headline


def test_the_server_can_listen_before_the_engine_is_imported():
    assert not modules_after("import dashboard") & {"numba", "pandas", "pyarrow", "pyvis"}
