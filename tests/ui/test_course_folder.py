import pytest

from tests.server import SAMPLE_DATA, SAMPLE_FILES
from tests.ui.app import App
from treeviz.cli import main
from treeviz.ui.samples import FOLDER_VARIABLE, course_folder, read_folder

TENNIS = (SAMPLE_DATA / "play_tennis.csv").read_bytes()


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_bytes(content)
    return folder


def sets_of(folder):
    return {name: [file and file.name for file in sample.sources] for name, sample in folder.samples.items()}


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("course", ["training_set.csv", "validation_set.csv", "test_set.csv"]),
        ("course", ["trainingSet.csv", "ValidationSet.csv", "TESTSET.CSV"]),
        ("cars", ["cars_train.csv", "cars-valid.tsv", "Cars test.txt"]),
        ("cars-1", ["train_cars_1.csv", None, "test_cars_1.csv"]),
        ("adult", ["adult.data", None, "adult.test"]),
        ("monks-1", ["monks-1.train", None, "monks-1.test"]),
        ("1", ["train1.csv", "valid1.csv", "test1.csv"]),
        ("loan-data", ["loan_data.csv", None, "loan_data_test.csv"]),
        ("license-plates", ["license-plates.csv", None, None]),
        ("contest", ["contest.csv", None, None]),
        ("iris-2", ["iris.csv", None, None]),
        ("天气", ["天气.csv", None, None]),
    ],
)
def test_files_that_are_named_as_sets_form_one_sample(tmp_path, name, files):
    folder = read_folder(fill(tmp_path / "course", dict.fromkeys(filter(None, files), TENNIS)))
    assert (sets_of(folder), folder.problems) == ({name: files}, [])


def test_no_table_is_lost_and_nothing_else_is_taken(tmp_path):
    tables = ["a_train.csv", "a_training.csv", "b_test.csv", "one/train.csv", "two/train.csv"]
    others = ["README.txt", ".hidden.csv", "slides.pdf", "one/deep/c.csv"]
    folder = read_folder(fill(tmp_path, dict.fromkeys(tables + others, TENNIS)))
    assert sorted(sample.files[0].relative_to(tmp_path).as_posix() for sample in folder.samples.values()) == tables


def test_a_bad_file_is_reported_and_the_others_load(tmp_path):
    prices = b"town,price\n" + b"".join(b"t%d,%d.5\n" % (row % 3, row) for row in range(40))
    files = {"a.csv": b"\0\1\2" * 50, "b_train.csv": TENNIS, "b_test.csv": b"x,y\n1,2\n", "c.csv": prices}
    folder = read_folder(fill(tmp_path, files))
    assert sets_of(folder) == {"b": ["b_train.csv", None, None], "c": ["c.csv", None, None]}
    assert [problem.split()[0].rstrip(":") for problem in folder.problems] == ["a.csv", "b_test.csv", "c.csv"]


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    course_folder.cache_clear()
    yield tmp_path
    course_folder.cache_clear()


def test_its_tables_are_the_first_samples(course):
    fill(course, {"a.csv": TENNIS, "bad.csv": b""} | {f"week/{path.name}": path.read_bytes() for path in SAMPLE_FILES})
    app = App()
    assert app.widget("sample").options[:3] == ["a", "week", "Passing the exam"]
    assert "PlayTennis has 5 leaves" in app.headline and "bad.csv is empty" in app.said("notice")[0]
    assert "from 72.95% to 80.70%" in app.set("sample", "week").copied().headline
    assert "for Exam" in app.set("sample", "exam").copied().headline
    assert 'no sample called "week9"' in App(sample="week9").said("notice")[0]
    assert "Outlook" in App("playground").headline


def test_the_command_refuses_a_folder_with_no_table(course, capsys):
    assert main(["--data", str(course / "absent")]) == main(["--data", str(fill(course, {"bad.csv": b""}))]) == 2
    errors = capsys.readouterr().err
    assert "is not a folder" in errors and "bad.csv is empty" in errors and "has no table" in errors
