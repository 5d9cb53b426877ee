"""Every command and option."""

import csv
import json
import os
import re
import shlex
import shutil
import socket
from pathlib import Path

import pandas as pd
import pytest
from command_line import EXAM, IRIS, PENGUINS, TENNIS, TEST, TRAIN, VALIDATION, called, output_of

import treeviz
from treeviz.analysis.exercise import Exercise
from treeviz.cli import course
from treeviz.cli.arguments import parser
from treeviz.export import DOCUMENTS, FORMATS
from treeviz.words import percent


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def figures(*arguments):
    return json.loads(output_of("run", *arguments, "--json"))


def test_run_reports_every_heuristic_and_the_table_agrees_with_the_json():
    found, table = figures(*EXAM), [line.split() for line in output_of("run", *EXAM).splitlines()[3:]]
    rows = found["data"]["rows"]
    assert rows == {"train": 600, "validation": 2000, "test": 2000}
    assert [result["heuristic"] for result in found["results"]] == [
        "information-gain",
        "variance-impurity",
        "gain-ratio",
    ]
    assert table == [
        [result["heuristic"], pruning, str(tree["leaves"]), str(tree["depth"])]
        + [percent(tree["correct"][name] / rows[name]) for name in rows]
        for result in found["results"]
        for pruning, tree in (("none", result["full"]), ("random", result["pruned"]))
    ]


def test_notices_go_to_stderr_or_into_the_json():
    plain, as_json = called("run", TENNIS, "--print"), called("run", TENNIS, "--json")
    data = json.loads(as_json.out)["data"]
    assert plain.err.splitlines() == [f"Note: {notice}" for notice in data["notices"]]
    assert (as_json.err, data["left_out"], data["rows"]) == ("", ["Day"], {"train": 14, "validation": 0, "test": 0})
    assert "left whole" in plain.err
    assert plain.out.count("Outlook = Overcast : Yes") == 3


def test_a_lone_leaf_has_no_root():
    assert figures(TENNIS, "--max-depth", 0)["results"][0]["full"]["root"] is None


def test_columns_are_chosen_by_name_or_position():
    data = figures(TENNIS, "--target", "outlook", "--keep", 1, "--ignore", "Wind", "--ignore", 3)["data"]
    assert (data["target"], list(data["attributes"])) == ("Outlook", ["Day", "Humidity", "PlayTennis"])
    assert next(iter(figures(IRIS, "--categorical", 1)["data"]["attributes"].values())) == "categorical"
    assert next(iter(figures(TRAIN, "--numeric", 1)["data"]["attributes"].values())) == "numeric"


def test_the_form_of_a_file_can_be_overruled():
    Path("odd.txt").write_bytes("a~b\n1,500~é\n2,500~è\n".encode("cp1252"))
    form = ["--encoding", "cp1252", "--separator", "~", "--decimal", ","]
    found = figures("odd.txt", *form, "--skip", 1, "--no-header", "--print")
    assert found["results"][0]["full"]["printed"] == "column 1 <= 2 : é\ncolumn 1 > 2 : è"
    assert figures("odd.txt", *form, "--header")["data"]["target"] == "b"
    with pd.ExcelWriter("book.xlsx") as book:
        for file in (IRIS, TENNIS):
            pd.read_csv(file).to_excel(book, sheet_name=file.stem, index=False)
    assert figures("book.xlsx", "--sheet", TENNIS.stem)["data"]["target"] == "PlayTennis"


def test_sweep_agrees_with_run_in_every_form():
    sweep = ["sweep", *EXAM, "--seed", 2, "--pairs", "4,10", "50,3"]
    table = json.loads(output_of(*sweep, "--json"))
    assert [(row["L"], row["K"]) for row in table] == [(4, 10), (50, 3)]
    for row in table:
        pruned = figures(*EXAM, "--seed", 2, "-L", row["L"], "-K", row["K"])["results"][0]["pruned"]
        assert (row["test after"], row["leaves after"]) == (pruned["correct"]["test"] / 20, pruned["leaves"])
    as_csv = list(csv.DictReader(output_of(*sweep, "--csv").splitlines()))
    assert as_csv == [{name: str(cell) for name, cell in row.items()} for row in table]
    assert f"{table[1]['test after']:.2f}" in output_of(*sweep).splitlines()[-1]


@pytest.mark.parametrize(
    ("options", "rows"),
    [("", 10), ("-L 7", 1), ("-K 2 --pairs 1,1", 2), ("--heuristic gain-ratio --heuristic information-gain", 20)],
)
def test_the_pairs_that_sweep_takes(options, rows):
    assert len(json.loads(output_of("sweep", IRIS, "--json", *options.split()))) == rows


@pytest.mark.parametrize("name", FORMATS)
def test_export_writes_what_python_saves(name):
    file, document = FORMATS[name].file_name, {name: True} if name in DOCUMENTS else {}
    assert output_of("export", IRIS, "--output", file, *[f"--{name}"] * len(document)) == ""
    treeviz.prune(IRIS).save(f"python-{file}", **document)
    assert Path(file).read_bytes() == Path(f"python-{file}").read_bytes()


def test_a_picture_shows_what_was_cut_only_if_asked():
    output_of("export", *EXAM, "-o", "clean.svg")
    output_of("export", *EXAM, "--show-cut", "-o", "cut.svg")
    clean, cut = (Path(name).read_text().partition("</metadata>")[2] for name in ("clean.svg", "cut.svg"))
    assert [(">cut<" in each, each.count(' opacity="0.5"')) for each in (clean, cut)] == [(False, 0), (True, 249 - 93)]
    assert ".svg" in called("export", *EXAM, "--show-cut", "-o", "tree.txt").err


def test_sweep_over_a_limit_gives_what_run_does_under_it():
    rows = json.loads(output_of("sweep", *EXAM, "--over", "max-depth", "--json", *["--heuristic", "gini"]))
    (result,) = json.loads(output_of("run", *EXAM, "--max-depth", 4, "--heuristic", "gini", "--json"))["results"]
    figures = {name: round(100 * share, 2) for name, share in result["full"]["accuracy"].items()}
    assert rows[4] == {"heuristic": "gini", "max-depth": 4, "leaves": result["full"]["leaves"], **figures}
    curve = output_of("sweep", *EXAM, "--over", "rows", "--csv", "--heuristic", "gini", "--heuristic", "gain-ratio")
    assert curve.startswith("heuristic,rows,leaves,train,train min,train max,validation,") and curve.count("\n") == 21
    assert "no L or K" in called("sweep", *EXAM, "--over", "leaves", "-L", 5).err


def test_the_report_has_the_table_that_its_sweep_command_gives():
    shutil.copy(PENGUINS, "birds.csv")
    output_of(
        "export", "birds.csv", "--heuristic", "gain-ratio", "--seed", 3, "--min-rows", 4, "--report", "-o", "r.html"
    )
    report = Path("r.html").read_text()
    command = re.sub("<[^>]*>", "", report.partition("table of L and K:")[2]).split()
    rows = json.loads(output_of(*command[1:], "--json"))
    assert [row["heuristic"] for row in rows] == ["information-gain"] * 10 + ["variance-impurity"] * 10
    for ours, theirs in zip(rows[:10], rows[10:], strict=True):
        pattern = "<td>{leaves after}</td><td>[^<]*</td><td>{validation after:.2f}%</td><td>{test after:.2f}%</td>"
        cells = map(pattern.format_map, (ours, theirs))
        assert re.search(f"<td>{ours['L']}, {ours['K']}</td>{''.join(cells)}", report)


def test_check_names_the_hold_out_when_treevizs_own_tree_counts_fewer_rows():
    output_of("export", IRIS, "-o", "iris.svg")
    said = called("check", "iris.svg", "--train", IRIS).out
    assert "Likely cause: other training rows" in said and "(--hold-out)" in said
    assert output_of("check", "iris.svg", "--train", IRIS, "--hold-out", 20).endswith("1 of 1 right.\n")


def test_exercise_writes_its_table():
    assert output_of("exercise", "--seed", 7) == Exercise.of(7).csv() != output_of("exercise")
    assert "seed must be" in called("exercise", "--seed=-1").err


def test_export_can_save_the_full_tree():
    output_of("export", *EXAM, "--full", "-o", "tree.json")
    opened = treeviz.open_tree("tree.json")
    assert (str(opened), opened.settings.pruning) == (str(treeviz.grow(treeviz.load(TRAIN, hold_out=0))), "none")


def test_export_does_not_replace_an_input():
    Path("rows.txt").write_bytes(IRIS.read_bytes())
    assert called("export", IRIS, "--test", "rows.txt", "-o", "./rows.txt").code == 2
    assert Path("rows.txt").read_bytes() == IRIS.read_bytes()


def test_predict_adds_the_prediction_last():
    output_of("export", PENGUINS, "-o", "tree.json")
    lines = list(csv.reader(output_of("predict", "tree.json", PENGUINS).splitlines()))
    assert [line[:-1] for line in lines] == list(csv.reader(PENGUINS.read_text().splitlines()))
    assert [line[-1] for line in lines] == ["prediction", *treeviz.prune(PENGUINS).predict(PENGUINS)]
    Path("bare.csv").write_text("Biscoe;47;15;220;5000;male\n")
    line = output_of("predict", "tree.json", "bare.csv", "--rules", "--no-header").strip().split(";")
    assert "flipper_length_mm" in line[-2] and line[-1] == "Gentoo"


@pytest.mark.parametrize("extension", [".xlsx", ".arff"])
def test_predict_saves_rows_in_the_form_that_they_came_in(extension):
    rows, saved = Path(f"rows{extension}"), Path(f"out{extension}")
    frame = pd.read_csv(PENGUINS).rename(columns={"island": "island's name"}).replace("Dream", "Dream, 50%")
    if extension == ".xlsx":
        frame.to_excel(rows, index=False)
    else:
        kinds = {name: "real" if frame[name].dtype.kind in "if" else "string" for name in frame}
        header = "".join(f'@attribute "{name}" {kind}\n' for name, kind in kinds.items())
        cells = frame.to_csv(index=False, header=False, na_rep="?")
        rows.write_text(f"@relation birds\n{header}@data\n{cells}")
    output_of("export", rows, "-o", "tree.json")
    output_of("predict", "tree.json", rows, "--rules", "-o", saved)
    assert saved.read_bytes().startswith(b"PK" if extension == ".xlsx" else b"@relation")
    lines = list(csv.reader(output_of("predict", "tree.json", saved).splitlines()))
    assert [line[:-1] for line in lines] == list(
        csv.reader(output_of("predict", "tree.json", rows, "--rules").splitlines())
    )
    assert f"out{extension}" in called("predict", "tree.json", rows, "-o", "out.csv").err
    assert "input files" in called("predict", "tree.json", rows, "-o", rows).err


def test_check_exits_with_0_only_if_every_tree_is_right():
    right = str(treeviz.grow(TENNIS))
    Path("right.txt").write_text(right)
    Path("wrong.txt").write_text(right.replace("Overcast : Yes", "Overcast : No"))
    assert output_of("check", "right.txt", "--train", TENNIS).endswith("1 of 1 right.\n")
    check = ["check", "right.txt", "wrong.txt", "absent.txt", "--train", TENNIS]
    plain, as_json, as_csv = called(*check), called(*check, "--json"), called(*check, "--csv")
    assert plain.code == as_json.code == as_csv.code == 1
    trees = json.loads(as_json.out)["trees"]
    assert [tree["verdict"] == "right" for tree in trees] == [True, False, False]
    assert trees[1]["first_fault"]["line"] == 1
    assert [line[0] for line in csv.reader(as_csv.out.splitlines())][1:] == check[1:4]


def files_checked(*submissions):
    trees = json.loads(called("check", *submissions, "--train", TENNIS, "--json").out)["trees"]
    return [Path(tree["file"]).name for tree in trees]


def hand_in(*names):
    for name in names:
        Path(name).write_text(str(treeviz.grow(TENNIS)))


def test_check_expands_wildcards_that_the_shell_left():
    folder = Path("class [a]").absolute()
    folder.mkdir()
    hand_in(folder / "bo.txt", folder / "ann.txt", folder / "ann.md", "1.txt", "[1].txt")
    assert files_checked(folder / "*.txt") == ["ann.txt", "bo.txt"]
    assert files_checked("?.txt", "[1].txt", "*.doc") == ["1.txt", "[1].txt", "*.doc"]
    assert "*.doc does not exist" in called("check", "*.doc", "--train", TENNIS).err


@pytest.mark.skipif(os.name == "nt", reason="Windows forbids such names")
def test_a_file_named_like_a_pattern_is_just_that_file():
    hand_in("a*.txt", "a?.txt", "ab.txt")
    assert files_checked("a*.txt", "a?.txt") == ["a*.txt", "a?.txt"]


def test_check_accepts_what_the_course_command_prints():
    Path("output.txt").write_text(called(100, 10, TRAIN, VALIDATION, TEST, "yes", command=course.main).out)
    check = ["check", "output.txt", "--train", TRAIN, *(f"--heuristic={name}" for name in course.COURSE_HEURISTICS)]
    assert output_of(*check, "--pruned").endswith("4 of 4 right.\n")
    assert output_of(*check[:4]).endswith("4 of 4 right.\n")
    assert called(*check, "--no-pruned").out.endswith("2 of 4 right.\n")
    trees = json.loads(output_of(*check[:4], "--json"))["trees"]
    assert trees[3]["heading"] == "Variance impurity, after pruning"
    assert trees[3]["judged_by"] == {"heuristic": "variance-impurity", "pruned": True}


def test_the_course_command_prints_four_accuracies():
    outcome = called(4, 10, TRAIN, VALIDATION, TEST, "NO", "--seed", 3, command=course.main)
    results = figures(*EXAM, "-L", 4, "-K", 10, "--seed", 3)["results"][:2]
    expected = [percent(result[tree]["correct"]["test"] / 2000) for result in results for tree in ("full", "pruned")]
    assert (outcome.code, re.findall(r"\d+\.\d\d%", outcome.out)) == (0, expected)
    assert "| " not in outcome.out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("grow IRIS", "invalid choice"),
        ("run", "required: TRAIN"),
        ("run absent.csv", "does not exist"),
        ("run .", "is a folder"),
        ("run IRIS --nonsense", "unrecognized"),
        ("run IRIS -L many", "invalid int"),
        ("run IRIS -L -1", "L must be"),
        ("run IRIS -K 0", "K must be"),
        ("run IRIS --seed 99999999999999999999", "seed must be"),
        ("run IRIS --heuristic entropy", "Did you mean information-gain?"),
        ("run IRIS --heuristic optimal --max-depth 9", "maximum depth to 5 (--max-depth)"),
        ("run IRIS --hold-out 60", "cannot be held out"),
        ("run IRIS --target 99", "no column"),
        ("run IRIS --encoding klingon", "klingon"),
        ("run IRIS --encoding hex", "hex"),
        ("run IRIS --separator ab", "--separator"),
        ("run IRIS --skip 99999999999999999999", "iris.csv"),
        ("run IRIS --test TENNIS", "play_tennis.csv"),
        ("sweep IRIS --pairs 5", "not a list of L, K pairs"),
        ("sweep IRIS --pairs 5,0", "K must be"),
        ("sweep IRIS --csv --json", "not allowed with"),
        ("sweep TENNIS", "needs validation rows"),
        ("export IRIS", "required"),
        ("export IRIS -o tree.png", "names no format"),
        ("export IRIS -o absent/tree.svg", "cannot be written"),
        ("export IRIS -o tree.svg --report", "is an HTML file"),
        ("export IRIS -o t.svg --heuristic gain-ratio --heuristic information-gain", "only once"),
        ("predict IRIS IRIS", "not a whole tree"),
        ("check absent.txt --train TENNIS", "Error: absent.txt does not exist"),
        ("check IRIS --train TENNIS", "iris.csv"),
        ("--port 70000", "Cannot listen"),
        ("--host ''", "--host is empty"),
    ],
)
def test_bad_input_exits_with_2_and_a_message(line, message):
    outcome = called(*({"IRIS": IRIS, "TENNIS": TENNIS}.get(word, word) for word in shlex.split(line)))
    assert (outcome.code, outcome.out) == (2, "")
    assert outcome.err.splitlines()[-1].startswith("Error: ")
    assert message in outcome.err.splitlines()[-1]
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "required"),
        ((4, 0, TRAIN, VALIDATION, TEST, "no"), "K must be"),
        ((4, 10, TRAIN, VALIDATION, TEST, "maybe"), "invalid choice"),
        ((4, 10, TRAIN, VALIDATION, "unlabelled.csv", "no"), "no test accuracy"),
    ],
)
def test_bad_input_to_the_course_command(arguments, message):
    pd.read_csv(TEST).iloc[:, :-1].to_csv("unlabelled.csv", index=False)
    outcome = called(*arguments, command=course.main)
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err


def test_a_port_that_is_taken_is_an_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = called("--port", taken.getsockname()[1])
    assert outcome.code == 2
    assert "Choose another --host or --port" in outcome.err


def test_the_dashboard_listens_on_loopback_by_default(monkeypatch):
    started = []
    monkeypatch.setattr("treeviz.cli.serve.streamlit", lambda arguments, **_: started.extend(arguments))
    assert called().code == 0
    assert Path(started[1]).is_file()
    assert started[2:] == ["--server.address=127.0.0.1"]


@pytest.mark.parametrize("command", ["", "run", "sweep", "export", "predict", "check"])
def test_help_has_examples_that_parse(command):
    examples = output_of(*command.split(), "--help").partition("examples:\n")[2].splitlines()
    commands = {parser().parse_args(shlex.split(line.partition(">")[0])[1:]).command for line in examples}
    assert (command or None) in commands


def test_an_error_names_no_flag_that_its_command_lacks(tmp_path):
    tree, rows = tmp_path / "tree.json", tmp_path / "rows.csv"
    output_of("export", IRIS, "--output", tree)
    header, first, *_ = IRIS.read_text().splitlines()
    rows.write_text(f"{header}\nlong{first}\n")
    predicting = called("predict", tree, rows).err
    assert "is not a number" in predicting and re.findall("--[a-z]+", predicting) == ["--missing"]
    assert "(treeviz run --categorical)" in called(1, 1, IRIS, rows, rows, "no", command=course.main).err


def test_missing_and_dates_reach_the_saved_tree_and_predict_gives_the_readers_notices():
    Path("train.csv").write_text(
        "area,day,buys\nNA,01/02/2024,yes\nEU,01/02/2024,no\n-,03/02/2024,no\nNA,03/02/2024,yes\n"
    )
    assert "(--dates)" in called("run", "train.csv").err
    output_of("export", "train.csv", "--dates", "day-first", "--missing", "-", "--missing", "?", "-o", "tree.json")
    Path("rows.csv").write_text("Shops\n\narea;day\nNA;05/06/2024\n;\nMars;?\n")
    outcome = called("predict", "tree.json", "rows.csv")
    assert outcome.out == "area;day;prediction\nNA;05/06/2024;yes\n;;\nMars;?;no\n"
    assert "skipped 1 line" in outcome.err and '"Mars" in "area"' in outcome.err
    with pytest.warns(UserWarning) as warned:
        assert treeviz.open_tree("tree.json").predict("rows.csv", missing=["?", "Mars"]) == ["yes", "no"]
    assert ["skipped 1 line" in str(warned[0].message), "empty rows" in str(warned[1].message)] == [True, True]


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("size", {}),
        ("size", {"leaves": 3}),
        ("cost-complexity", {"alpha": 0.02}),
        ("pessimistic", {"confidence": 0.001}),
        ("chi-square", {"significance": 1e-6}),
    ],
)
@pytest.mark.parametrize("balanced", [False, True])
def test_each_methods_setting_gives_one_tree_everywhere(method, options, balanced):
    flags = [PENGUINS, "--target", "island", "--pruning", method, *["--balanced"] * balanced]
    flags += [f"--{name}={value}" for name, value in options.items()]
    model = treeviz.prune(treeviz.grow(treeviz.load(PENGUINS, target="island"), balanced=balanced), method, **options)
    found = figures(*flags, "--print")["results"][0]["pruned"]
    assert (found["printed"], found["accuracy"]) == (str(model), model.accuracy)
    assert output_of("run", *flags).startswith("Balanced accuracy" if balanced else "Accuracy")
    output_of("export", *flags, "-o", "tree.json")
    opened = treeviz.open_tree("tree.json")
    assert (str(opened), opened.settings, opened.predict(PENGUINS)) == (
        str(model),
        model.settings,
        model.predict(PENGUINS),
    )


@pytest.mark.parametrize(
    "flag", ["--leaves=0", "--leaves=257", "--alpha=nan", "--alpha=-1", "--confidence=0", "--significance=5"]
)
def test_a_setting_out_of_range_is_refused_with_its_range(flag):
    outcome = called("run", IRIS, flag)
    assert outcome.code == 2 and f"{flag[2:].partition('=')[0]} must be a" in outcome.err


def test_run_says_when_a_rare_class_is_missed_or_a_setting_is_not_used():
    Path("rare.csv").write_text("x,fault\n" + "a,no\n" * 60 + "b,no\n" * 20 + "b,yes\n" * 3)
    said = called("run", "rare.csv", "--leaves", "2", "--pruning", "none").err
    assert 'finds 0 of the 3 training rows of class "yes". To count each class equally, give --balanced' in said
    assert "leaves is not used, since it is a setting of --pruning size" in said
    assert "finds" not in called("run", "rare.csv", "--balanced", "--pruning", "size", "--leaves", "2").err
