from types import SimpleNamespace

import pytest

from tests.server import SAMPLE_DATA
from tests.ui.app import App
from treeviz.data.source import Source
from treeviz.errors import TreevizError
from treeviz.ui import share as share_control
from treeviz.ui.cache import SHARED
from treeviz.ui.lockers import Lockers
from treeviz.ui.shares import MOST_OF_ONE_OWNER, SHARES, Shares
from treeviz.ui.state import State

IRIS = (SAMPLE_DATA / "iris.csv").read_bytes()


def shared_by(owner):
    """The token of a new link. AppTest closes a dialog at each press, so it is opened again."""
    owner.press("Share")
    assert not SHARES.of(owner.key), "nothing is shared until the user asks"
    owner.press("Create the link").press("Share")
    return owner.test.code[-1].value.partition("?share=")[2]


def test_a_visitor_gets_the_screen_and_cannot_change_the_owners():
    owner = App(heuristic="gain-ratio", present="no").upload("train", IRIS, "flowers.csv")
    token = shared_by(owner)
    assert len(token) >= 22 and "only on this machine" in owner.said("notice")[0]
    assert owner.test.code[0].value.endswith("--host 0.0.0.0 --port 8501")
    visitor, before = App(share=token), owner.headline
    assert visitor.headline == before and visitor.link["heuristic"] == "gain-ratio"
    assert visitor.set("pruning", "none").reloaded().headline != before
    visitor.remove("train")
    assert owner.reloaded().headline == App(share=token).headline == before


def test_no_ordinary_url_gives_the_file_away():
    owner = App().upload("train", IRIS)
    visitor = App(share=shared_by(owner))
    assert "share" not in visitor.link
    assert "not here" in owner.copied().headline and "not here" in visitor.copied().headline
    assert "Create the link" not in [button.label for button in visitor.press("Share").test.button]


def test_withdrawing_takes_the_file_from_visitors_but_not_from_those_who_have_their_own():
    owner = App().upload("train", IRIS)
    token = shared_by(owner)
    visitor, colleague = App(share=token), App(key=App().upload("train", IRIS).key, share=token)
    owner.press("Withdraw")
    assert (
        "shared with you are not here" in visitor.run().headline and "withdrawn" in App(share=token).reloaded().headline
    )
    assert colleague.run().headline == owner.headline and "species" in owner.headline
    assert "Exam" in App(share=token).press("Open treeviz without it").headline


def test_editing_the_training_file_does_not_make_the_others_a_visitors_own():
    owner = App().upload("train", IRIS).upload("test", IRIS + b"5,3,1,0.2,setosa\n", "secret.csv")
    visitor = App("data", share=shared_by(owner)).set("view", "Edit the table").set("edit", "text")
    visitor.set("table", visitor.widget("table").value + "5,3,1,0.3,setosa\n")
    assert "Create the link" not in [button.label for button in visitor.press("Share").test.button]
    owner.press("Withdraw")
    assert visitor.reloaded().headline.startswith("The test file is not here")


def test_only_the_files_on_screen_are_shared():
    owner = App("check_homework").upload("train", IRIS, "flowers.csv").set("pasted", "petal_length <= 2.45 : setosa")
    assert '"flowers.csv".' in " ".join(owner.go("explore").press("Share").said("text"))
    visitor = App(share=shared_by(owner))
    assert "pasted" not in visitor.link
    assert App("check_homework", visitor.key, **owner.link).widget("pasted").value == ""


def test_a_typed_row_goes_with_its_page():
    owner = App("predict", **{"row-mode": "typed"}).upload("train", IRIS).set("typed.numeric.2", "1.2")
    assert App("predict", share=shared_by(owner)).headline == "Your row is predicted as setosa."


def test_a_sample_needs_no_token():
    app = App("step_by_step", sample="tennis", present="yes").press("Share")
    assert app.test.code[-1].value.endswith("/step_by_step?sample=tennis") and not SHARES.of(app.key)


def test_a_server_that_is_open_to_the_room_gives_its_own_address(monkeypatch):
    options = {"server.address": "0.0.0.0", "server.port": 8501, "server.baseUrlPath": "trees"}
    monkeypatch.setattr(share_control.st, "get_option", options.get)
    monkeypatch.setattr(share_control.patches, "own_address", lambda: "192.0.2.7")
    assert share_control._origin() == "http://192.0.2.7:8501/trees"


def test_a_hundred_visitors_hold_one_copy_of_the_data():
    owner = App().upload("train", IRIS + b"5.1,3.5,1.4,0.3,setosa\n")
    token, cached = shared_by(owner), len(SHARED._entries)
    states = [App(share=token).test.session_state["state"] for _ in range(100)]
    assert len({state.key for state in states}) == 100
    assert len({id(state.files("train")[0].content) for state in states}) == 1
    assert len(SHARED._entries) == cached


@pytest.fixture
def world():
    world = SimpleNamespace(now=0)
    world.lockers = Lockers(10_000, lambda: world.now)
    world.shares = Shares(world.lockers, lambda: world.now)
    world.state = State({"data": ["uploads"]}, world.lockers, "owner")
    world.state.set_files("train", [Source("rows.csv", b"a,b\n1,2\n")])
    world.state.files("train")
    world.share = world.shares.open("owner", world.state.snapshot(""), "", seconds=7 * 86_400)
    return world


def test_a_link_outlasts_its_owners_locker_and_then_lapses(world):
    for world.now in range(0, 7 * 86_400, 3_600):
        world.shares.expire()
        world.lockers.expire()
    visitor = State(world.shares.visit(world.share.token, "visitor").link, world.lockers, "visitor")
    assert visitor.files("train") and world.state.files("train") is None
    world.now = 7 * 86_400
    assert world.shares.visit(world.share.token, "late") is None
    world.shares.expire()
    assert visitor.files("train") is None


def test_a_file_that_two_links_lend_stays_until_both_end(world):
    second = world.shares.open("owner", world.share.snapshot, "", 60)
    links = [world.shares.visit(each.token, "visitor").link for each in (world.share, second)]
    visitor = State(links[0], world.lockers, "visitor")
    world.shares.withdraw(world.share)
    assert visitor.files("train")
    world.shares.withdraw(second)
    assert visitor.files("train") is None


def test_one_browser_has_only_so_many_links():
    shares, snapshot = Shares(Lockers()), State({}, Lockers(), "owner").snapshot("")
    for _ in range(MOST_OF_ONE_OWNER):
        shares.open("owner", snapshot, "", 60)
    with pytest.raises(TreevizError, match="Withdraw one"):
        shares.open("owner", snapshot, "", 60)
