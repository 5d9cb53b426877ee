"""What each view lets a user do."""

import treeviz
from tests.pages.app import App
from tests.server import ROOT

TENNIS = ROOT / "sample_data" / "play_tennis.csv"


def test_the_hold_out_is_offered_where_rows_are_needed():
    app = App("pruning", sample="iris", **{"hold-out": "0"})
    assert "needs validation rows" in app.headline
    assert "on validation" in app.press("Hold out 20% of the training rows").headline


def test_replay_says_why_a_trial_was_kept_or_dropped():
    app = App("pruning")
    winner = app.test.number_input(key="replay.trial").value
    assert "It was kept" in app.said("text")[0]
    assert "It was dropped" in app.set("number_input", "replay.trial", winner + 1).said("text")[0]


def test_the_table_takes_any_pairs_and_explains_bad_ones():
    app = App("pruning", view="L, K table").set("text_input", "pairs", "(4, 10); (7, 2)")
    assert app.test.dataframe[0].value[["L", "K"]].values.tolist() == [[4, 10], [7, 2]] * 2
    assert "K must be" in app.set("text_input", "pairs", "4,0").said("problem")[0]


def test_cuts_by_hand_can_start_from_the_pruned_tree():
    app = App("pruning", view="By hand").press("Start from the pruned tree")
    assert app.headline == App().headline


def test_cross_validation_lapses_when_a_setting_changes():
    app = App("compare", view="Is it noise?").press("Cross-validate: 5 × 5 folds")
    assert app.said("heading")[0].startswith("Over 25 folds")
    assert not app.set("select_slider", "K", 3).said("heading")


def test_stepping_to_the_end_draws_the_engines_tree():
    app = App("step_by_step", sample="tennis")
    assert app.headline == "Step 1 of 8: Outlook has the best gain, 0.247, so it is tested."
    assert "all its rows have the same class" in app.press("Next").headline
    stepped = [node["says"] for node in app.press("Finish").graphs[0]["nodes"]]
    assert stepped == [node["says"] for node in app.go("explore").graphs[0]["nodes"]]


def test_the_class_chooses_with_scores_hidden_and_can_undo():
    app = App("step_by_step", sample="tennis").set("toggle", "you-choose", True)
    assert not app.charts and "Outlook" not in str(app.graphs[0]["nodes"])
    assert app.press("Reveal scores").charts
    app.set("selectbox", "pick.0", 3).press("Split on it")
    assert "you chose Wind, with a gain of 0.048. ID3 takes Outlook" in app.headline
    assert "The greedy tree: 5 leaves" in app.said("notice")[0]
    assert app.press("Undo choice").headline == "Which attribute would you test at the root?"


def test_the_filters_find_rows_that_pruning_fixed_and_broke():
    app = App("predict")
    assert "which is right. Before pruning it was" in app.set("selectbox", "row.filter", "Fixed by pruning").headline
    assert "but its class is" in app.set("selectbox", "row.filter", "Broken by pruning").headline


def test_a_typed_row_on_a_threshold_goes_left_and_a_missing_one_stops():
    app = App("predict", sample="iris", **{"hold-out": "0"}).set("button_group", "row.mode", "Type a row")
    assert app.set("text_input", "typed.numeric.2", "2.45").headline == "Your row is predicted as setosa."
    assert "petal length is missing" in app.set("text_input", "typed.numeric.2", "").said("answer")[0]
    assert "not a number" in app.set("text_input", "typed.numeric.2", "long").said("problem")[0]


def test_a_saved_tree_predicts_uploaded_rows(tmp_path):
    treeviz.grow(TENNIS).save(tmp_path / "tree.json")
    app = App("predict", view="A file of rows").upload("saved-tree", (tmp_path / "tree.json").read_bytes(), "tree.json")
    app.upload("unlabelled", b"Outlook,Temperature,Humidity,Wind\nRain,Cool,High,Strong\n")
    assert app.test.dataframe[0].value.values[0, :2].tolist() == ["No", "Outlook = Rain AND Wind = Strong"]
    assert "not a whole tree" in app.upload("saved-tree", b"{", "tree.json").said("problem")[0]


def test_several_submissions_give_one_table():
    right = str(treeviz.grow(TENNIS))
    texts = {"a.txt": right, "b.txt": right.replace("Overcast : Yes", "Overcast : No"), "c.txt": "import os"}
    files = [(name, text.encode(), "text/plain") for name, text in texts.items()]
    app = App("check_homework", sample="tennis").set("file_uploader", "submissions", files)
    assert app.headline == "Of 3 trees, 1 right, 1 wrong and 1 unreadable."
    assert "the leaf says No, but Yes is the majority" in app.said("problem")[0]
    assert app.go("explore").go("check_homework").headline.startswith("Of 3 trees")


def test_the_checker_says_which_boxes_treevizs_own_tree_needs():
    own = App(sample="iris", pruning="reduced-error").press("Printed tree").test.code[0].value
    app = App("check_homework", sample="iris").set("text_area", "pasted", own)
    assert "It is right if you tick “The trees are pruned”" in app.said("text")[0]
    assert app.set("checkbox", "pruned", True).set("checkbox", "held_out", True).headline == "The tree is right."
