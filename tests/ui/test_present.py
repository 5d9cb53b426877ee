"""What Present shows and keeps, and the default sample's plain words."""

from tests.server import SAMPLE_FILES
from tests.ui.app import App


def words(graph):
    return {shape[0] for node in graph["nodes"] for shape in node["shapes"] if isinstance(shape[0], str)}


def test_present_is_in_the_link_and_changes_no_figure():
    app = App(K="4")
    headline, nodes = app.headline, len(app.graphs[0]["nodes"])
    copy = app.press("Present").copied()
    assert (copy.link, copy.headline) == ({"K": "4", "present": "yes"}, headline)
    assert not copy.test.sidebar.children and copy.widget("K").value == 4
    assert len(copy.graphs[0]["nodes"]) < nodes
    assert copy.set("K", 9).press("Leave").link == {"K": "9"}
    assert copy.widget("heuristic").value == "information-gain"


def test_every_view_says_the_same_when_presented():
    usual, presented = App(sample="penguins"), App(sample="penguins", present="yes")
    for view, _ in zip(usual.tour(), presented.tour(), strict=True):
        assert presented.headline == usual.headline, view
        assert bool(presented.widgets("L")) == (view[0] not in ("data", "step_by_step", "check_homework")), view


def test_a_missing_file_points_to_the_hidden_sidebar():
    assert App(data="uploads", present="yes").said("notice") == [
        "Present hides the sidebar. Press Leave to bring it back."
    ]


def test_only_the_samples_digits_read_no_and_yes():
    (sample,) = App().graphs
    assert {"no", "yes"} <= words(sample) and not {"0", "1"} & words(sample)
    assert sample["gloss"] == "no = 0, yes = 1"
    for app in (App().upload("train", SAMPLE_FILES[0].read_bytes()), App(sample="xor")):
        (graph,) = app.graphs
        assert {"0", "1"} <= words(graph) and "gloss" not in graph
