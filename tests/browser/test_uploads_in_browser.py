import numpy as np
import pandas as pd
from playwright.sync_api import expect

import treeviz
from tests.awkward import CLASSES, COLUMNS, TARGET, VALUES, awkward_csv
from tests.figures import FIGURES
from treeviz.render.sentences import pruning_outcome
from treeviz.ui.shell import PAGES


def test_a_failed_upload_and_its_recovery(dashboard):
    dashboard.open(K=4).press("My files").upload("upload.train", awkward_csv(), "train.csv")
    dashboard.upload("upload.test", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "photo.png")
    expect(dashboard.page.get_by_role("alert")).to_contain_text("photo.png is a binary file")
    expect(dashboard.graph).to_have_count(0)
    dashboard.widget("upload.test").get_by_role("button", name="Remove").click()
    expect(dashboard.graph).to_be_visible()
    assert dashboard.settle().files == ["train.csv"] and "?K=4&data=uploads" in dashboard.page.url


def test_awkward_labels_stay_text(dashboard):
    page, fetched = dashboard.open().page, []
    page.on("request", lambda request: fetched.append(request.url))
    dashboard.press("My files").upload("upload.train", awkward_csv(), "<b>train.csv").click_node(0)
    expect(dashboard.panel).to_contain_text(COLUMNS[0])
    for text in (TARGET, *CLASSES):
        expect(dashboard.graph.locator(".legend")).to_contain_text(text)
    for value in VALUES:
        expect(dashboard.graph.get_by_label("Nodes")).to_contain_text(value)

    dashboard.go("Data")
    expect(dashboard.headline).to_contain_text(TARGET)
    expect(page.locator(".legendtext")).to_have_text(CLASSES)
    dashboard.go("Predict").press("Type a row").choose("typed.categorical.0", VALUES[6])
    expect(page.locator(".tv-answer").first).to_contain_text(VALUES[6])
    expect(dashboard.widget("typed.categorical.0").locator("label")).to_have_text(COLUMNS[0])

    main = page.get_by_test_id("stMain")
    for path, title in PAGES.items():
        dashboard.go(title)
        for view in [view for owner, view in FIGURES if owner == path]:
            if view:
                dashboard.press(view)
            expect(main.locator("img, .katex, script")).to_have_count(0)
            assert main.evaluate("main => main.scrollWidth <= main.clientWidth"), (path, view)
    assert not [url for url in fetched if url.endswith("/x")]


def test_settings_changed_while_a_tree_grows_end_in_the_last_ones_result(dashboard, tmp_path):
    random = np.random.default_rng(0)
    rows = pd.DataFrame(random.normal(size=(60_000, 20)).round(4)).add_prefix("x")
    rows.assign(noise=random.integers(2, size=len(rows))).to_csv(path := tmp_path / "noise.csv", index=False)
    page = dashboard.open().press("My files").upload("upload.train", path.read_bytes()).page
    for heuristic in ("Gain ratio", "Variance impurity"):  # gain ratio is slow on noise, so the second overtakes it
        dashboard.widget("heuristic").locator("input").click()
        page.get_by_role("option", name=heuristic).click()
    dashboard.slide("K", -5)
    expected = pruning_outcome(treeviz.prune(treeviz.grow(path, "variance-impurity"), K=5).result)
    expect(dashboard.headline).to_have_text(expected, timeout=60_000)
    treeviz.grow(path, "gain-ratio")  # by now the overtaken run has had time to end too
    expect(dashboard.settle().headline).to_have_text(expected)


def test_a_date_is_asked_about_and_predictions_come_back_in_their_own_form(dashboard):
    train = b"day;sold\n01/02/2024;no\n03/02/2024;no\n07/02/2024;yes\n09/02/2024;yes\n"
    dashboard.open().press("My files").upload("upload.train", train).go("Data")
    expect(dashboard.page.get_by_role("alert")).to_contain_text("could be more than one date")
    expect(dashboard.page.get_by_test_id("stCode")).to_contain_text("07/02/2024;yes")
    dashboard.choose("train-form.dates", "day-first").go("Explore")
    expect(dashboard.graph.get_by_label("Nodes")).to_contain_text("2024-02-05")
    dashboard.go("Predict").press("A file of rows").upload("upload.rows", b"day;shop\n05/02/2024;+\n;\n06/02/2024;-\n")
    assert dashboard.download("Download the predictions").decode("utf-8-sig").splitlines() == [
        "day;shop;rule;prediction",
        "05/02/2024;+;day <= 2024-02-05;no",
        ";;;",
        "06/02/2024;-;day > 2024-02-05;yes",
    ]
