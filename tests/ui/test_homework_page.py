"""Check homework, with one tree and with a class."""

import pytest

from tests.homework.homework_helpers import TENNIS, zipped
from tests.interfaces.command_line import called
from tests.server import SAMPLE_FILES
from tests.ui.app import App
from treeviz.cli import course

WRONG = "Wind = Strong : No\nWind = Weak : Yes"


@pytest.fixture
def app():
    return App("check_homework", sample="tennis")


def upload(app, **files):
    contents = {name: each.encode() if isinstance(each, str) else each for name, each in files.items()}
    return app.set("uploader.submissions", [(name, content, "text/plain") for name, content in contents.items()])


def column(app, name):
    return app.test.dataframe[0].value[name].tolist()


def test_the_submitted_line_stands_beside_the_arithmetic(app):
    [fault] = app.set("pasted", WRONG).said("fault")
    submitted, _, due = fault.partition("Due")
    assert "on line 1Wind = Strong : No" in submitted and submitted.endswith("= 0.048")
    assert due.startswith("Outlook") and due.endswith("= 0.247")
    assert "Judged by information gain, unpruned. Its own accuracy: 64.29% on training." in app.said("aside")


def test_a_submitted_line_stays_text(app):
    app.set("pasted", TENNIS.replace("Overcast : Yes", "Overcast : No") + "Outlook = <b>x</b> : No")
    assert 'a branch for "<b>x</b>"' in app.said("notice")[0]


def test_the_course_commands_four_trees_are_judged_by_their_headings():
    app = App("check_homework").set("pasted", called(100, 10, *SAMPLE_FILES, "yes", command=course.main).out)
    assert app.headline == "Of 4 trees, 4 right."
    assert column(app, "Heading")[3] == "Variance impurity, after pruning"
    assert column(app, "Judged by")[3] == "variance impurity, pruned"
    assert app.set("ignore-headings", True).headline == "Of 4 trees, 1 right and 3 wrong."
    app.set("ignore-headings", False).set("heuristic", "variance-impurity")
    assert column(app, "Judged by") == ["variance impurity, unpruned", "variance impurity, pruned"] * 2


def test_a_class_is_uploaded_corrected_and_thinned_out(app):
    upload(app, **{"class.zip": zipped({"ann/tree.txt": TENNIS, "bo/tree.txt": WRONG, "cy.txt": WRONG})})
    assert column(app, "File") == ["ann/tree.txt", "bo/tree.txt", "cy.txt"]
    assert (app.headline, app.said("heading")) == ("Of 3 trees, 1 right and 2 wrong.", ["bo/tree.txt: wrong"])
    app.set("uploader.correction", ("fixed.txt", TENNIS.encode(), "text/plain"))
    assert (app.headline, app.said("heading")) == ("Of 3 trees, 2 right and 1 wrong.", ["cy.txt: wrong"])
    assert 'The new upload replaced "bo/tree.txt".' in app.said("notice")
    assert column(app.press("Remove this file"), "File") == ["ann/tree.txt", "bo/tree.txt"]
    assert app.reloaded().headline == "Of 2 trees, 2 right."
    assert app.remove("submissions").headline.startswith("Paste or upload")


def test_an_archive_has_the_same_names_alone_and_in_company(app):
    archive = {"class.zip": zipped({"ann.txt": TENNIS, "bo.txt": TENNIS})}
    assert upload(upload(app, **archive), **archive, **{"cy.txt": TENNIS}).headline == "Of 3 trees, 3 right."


def test_a_course_sites_class_is_shown_by_student_and_starts_at_a_wrong_tree(app):
    folder = "Ann Lee_1234501_assignsubmission_file_"
    upload(
        app, **{"class.zip": zipped({f"{folder}/a.py": "import os", f"{folder}/b.zip": "", f"{folder}/c.txt": WRONG})}
    )
    assert column(app, "File") == ["Ann Lee/a.py", "Ann Lee/b.zip", "Ann Lee/c.txt"]
    assert "b.zip is damaged" in column(app, "Finding")[1]
    assert app.headline == "Of 1 tree, 1 wrong. No tree was found in 2 files."
    assert app.said("heading") == ["Ann Lee/c.txt: wrong"]


def test_a_ticked_box_stays_in_sight(app):
    app.set("pasted", f"Pruned tree\n{TENNIS}").set("ignore-headings", True)
    assert app.set("pasted", TENNIS).widget("ignore-headings").value


def test_a_bad_archive_leaves_the_other_uploads(app):
    upload(upload(app, **{"ann.txt": TENNIS}), **{"class.zip": b"PK", "bo.txt": TENNIS})
    assert app.headline == "Of 2 trees, 2 right."
    assert app.said("problem")[0].startswith("class.zip is damaged")


@pytest.mark.parametrize("sample", ["tennis", "exam"])
def test_the_example_is_not_counted_and_changes_no_setting(sample):
    app = App("check_homework", sample=sample).press("Try one with a mistake in it")
    assert app.headline == "The tree is wrong: it has 1 fault." and not app.widget("pruned").value
    assert column(upload(app, **{"a.txt": "x", "b.txt": "y"}), "File") == ["a.txt", "b.txt"]
