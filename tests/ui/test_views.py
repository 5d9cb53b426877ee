"""What each view lets a user do."""

import treeviz
from tests.server import SAMPLE_DATA, SAMPLE_FILES
from tests.ui.app import App

TENNIS = SAMPLE_DATA / "play_tennis.csv"


def test_the_hold_out_is_offered_where_rows_are_needed():
    app = App("pruning", sample="iris", **{"hold-out": "0"})
    assert "needs validation rows" in app.headline
    assert "on validation" in app.press("Hold out 20% of the training rows").headline


def test_replay_says_why_a_trial_was_kept_or_dropped():
    app = App("pruning")
    winner = app.widget("trial").value
    assert "It was kept" in app.said("text")[0]
    assert "It was dropped" in app.set("trial", winner + 1).said("text")[0]


def test_the_table_takes_any_pairs_and_explains_bad_ones():
    app = App("pruning", view="L × K").set("pairs", "(4, 10); (7, 2)")
    assert app.test.dataframe[0].value[["L", "K"]].values.tolist() == [[4, 10], [7, 2]] * 2
    assert "K must be" in app.set("pairs", "4,0").said("problem")[0]


def test_cuts_by_hand_can_start_from_the_pruned_tree():
    app = App("pruning", view="By hand").press("Start from the pruned tree")
    assert app.headline == App().headline


def test_cross_validation_lapses_when_a_setting_changes():
    app = App("compare", view="Is it noise?").press("Cross-validate: 5 × 5 folds")
    assert app.said("heading")[0].startswith("Over 25 folds")
    assert not app.set("K", 3).said("heading")


def test_stepping_to_the_end_draws_the_engines_tree():
    app = App("step_by_step", sample="tennis")
    assert app.headline == "Step 1 of 8: Outlook has the best gain, 0.247, so it is tested."
    assert "all its rows have the same class" in app.press("Next").headline
    stepped = [node["says"] for node in app.press("Finish").graphs[0]["nodes"]]
    assert stepped == [node["says"] for node in app.go("explore").graphs[0]["nodes"]]


def test_the_class_chooses_with_scores_hidden_and_can_undo():
    app = App("step_by_step", sample="tennis").set("you-choose", True)
    assert not app.charts and "Outlook" not in str(app.graphs[0]["nodes"])
    assert app.press("Reveal scores").charts
    app.set("pick", 3).press("Split on it")
    assert "you chose Wind, with a gain of 0.048. ID3 takes Outlook" in app.headline
    assert "The greedy tree: 5 leaves" in app.said("notice")[0]
    assert app.press("Undo choice").headline == "Which attribute would you test at the root?"


def test_the_filters_find_rows_that_pruning_fixed_and_broke():
    app = App("predict")
    assert "which is right. Before pruning it was" in app.set("row-filter", "Fixed by pruning").headline
    assert "but its class is" in app.set("row-filter", "Broken by pruning").headline


def test_a_typed_row_on_a_threshold_goes_left_and_a_missing_one_stops():
    app = App("predict", sample="iris", **{"hold-out": "0"}).set("row-mode", "typed")
    assert app.set("typed.numeric.2", "2.45").headline == "Your row is predicted as setosa."
    assert "petal length is missing" in app.set("typed.numeric.2", "").said("answer")[0]
    assert "not a number" in app.set("typed.numeric.2", "long").said("problem")[0]


def test_a_saved_tree_predicts_uploaded_rows(tmp_path):
    treeviz.grow(TENNIS).save(tmp_path / "tree.json")
    app = App("predict", view="A file of rows").upload("tree", (tmp_path / "tree.json").read_bytes(), "tree.json")
    app.upload("rows", b"Outlook,Temperature,Humidity,Wind\nRain,Cool,High,Strong\n")
    assert app.test.dataframe[0].value.values[0, :2].tolist() == ["No", "Outlook = Rain AND Wind = Strong"]
    assert "not a whole tree" in app.upload("tree", b"{", "tree.json").said("problem")[0]


def test_several_submissions_give_one_table():
    right = str(treeviz.grow(TENNIS))
    texts = {"a.txt": right, "b.txt": right.replace("Overcast : Yes", "Overcast : No"), "c.txt": "import os"}
    files = [(name, text.encode(), "text/plain") for name, text in texts.items()]
    app = App("check_homework", sample="tennis").set("uploader.submissions", files)
    assert app.headline == "Of 2 trees, 1 right and 1 wrong. No tree was found in 1 file."
    assert "the leaf says No, but Yes is the majority" in app.said("problem")[0]
    assert app.go("explore").go("check_homework").headline.startswith("Of 2 trees")


def test_the_checker_says_which_boxes_treevizs_own_tree_needs():
    own = App(sample="iris", pruning="reduced-error").press("Printed tree").test.code[0].value
    app = App("check_homework", sample="iris").set("pasted", own)
    assert "It is right if you tick “The trees are pruned”" in app.said("text")[0]
    assert app.set("pruned", True).set("held-out", True).headline == "The tree is right."


def test_side_by_side_and_the_noise_test_compare_the_same_pair():
    app = App("compare", view="Side by side")
    pair = app.widget("a").value, app.set("b", "gain-ratio.reduced-error").widget("b").value
    app.set("view", "Is it noise?")
    assert (app.widget("a").value, app.widget("b").value) == pair
    other = treeviz.prune(treeviz.grow(treeviz.load(*SAMPLE_FILES), "gain-ratio"), "reduced-error")
    assert app.charts[0]["data"][0]["x"] == [0.807, other.accuracy["test"]]


def test_the_leaderboards_accuracies_are_numbers_so_that_they_sort():
    ranking = App("compare", view="Leaderboard").test.dataframe[0].value
    assert (ranking["Training, 600 rows"].max(), ranking["Validation, 2,000 rows"][0]) == (100, 88.25)


def test_overfitting_and_cuts_by_hand_use_the_rows_there_are():
    app = App("pruning", sample="tennis", view="Overfitting")
    assert app.headline.startswith("Training accuracy reaches 100.00% at 5 leaves.")
    app = App("pruning", sample="tennis", view="By hand", **{"hand-node": "0"})
    assert app.said("text") == ["Cutting Outlook would lose 5 correct training rows."]
    assert "training accuracy fell from 100.00% to 64.29%" in app.press("Cut").headline


def test_each_seed_in_the_spread_is_what_that_seed_gives():
    app = App("pruning", sample="penguins", view="L × K")
    trees = [treeviz.prune(treeviz.load(SAMPLE_DATA / "penguins.csv", seed=seed)) for seed in range(30)]
    assert app.charts[1]["data"][-1]["y"] == [tree.accuracy["test"] for tree in trees]
    cutting = sum(tree.leaves < tree.result.full.leaves for tree in trees)
    assert f"{cutting} of 30 seeds find a cut" in app.headline


def test_a_choice_that_gain_ratio_rules_out_is_told_why():
    rows = b"rare,broad,class\nr,a,n\n" + b"s,a,p\ns,b,n\ns,c,p\ns,d,n\n" * 3
    app = App("step_by_step", heuristic="gain-ratio").upload("train", rows).set("you-choose", True)
    assert "a gain below the mean rules it out. ID3 takes broad" in app.set("pick", 0).press("Split on it").headline


def test_a_split_that_only_missing_cells_make_has_no_chart_of_thresholds():
    app = App("step_by_step").upload("train", b"size,class\n12.5,p\n12.5,p\n,n\n,n\n")
    assert "size" in app.headline and len(app.charts) == 1


def test_the_test_file_stands_in_for_rows_to_predict_with_no_pickers():
    app = App().go("predict", "A file of rows")
    assert app.headline.startswith("Of 2,000 rows") and not app.widgets("test-form.header")
