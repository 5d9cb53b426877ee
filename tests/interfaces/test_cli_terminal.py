"""The command line in a process of its own: terminals, pipes and encodings."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from command_line import ROOT, TENNIS, TEST, TRAIN, TREEVIZ, VALIDATION, called, environment, in_process, modules_after

import treeviz

on_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and pipes")
ESCAPES = "\x1b[2J\x9b\x07\u202e"


def on_a_terminal(*arguments):
    ours, theirs = os.openpty()
    with subprocess.Popen([*TREEVIZ, *arguments], stdout=theirs, stderr=theirs, env=environment(PYTHONUTF8="1")):
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # how Linux ends a terminal's output
            while piece := os.read(ours, 65536):
                shown += piece
    os.close(ours)
    return shown.decode()


def test_help_imports_nothing_heavy():
    code = "import contextlib, treeviz.cli\nwith contextlib.suppress(SystemExit): treeviz.cli.main(['run', '--help'])"
    assert modules_after(code).isdisjoint({"numba", "pandas", "pyarrow", "streamlit", "plotly", "pyvis", "sklearn"})


def test_tree_py_is_a_script():
    done = in_process(sys.executable, ROOT / "tree.py", "4", "10", TRAIN, VALIDATION, TEST, "yes")
    assert (done.returncode, done.stderr) == (0, b"")
    assert sum(line.endswith(b"pruning") for line in done.stdout.splitlines()) == 4


@on_posix
def test_a_terminal_sees_progress_which_is_then_wiped():
    shown = on_a_terminal("run", TENNIS)
    assert "Reading play_tennis.csv" in shown and "Growing with gain-ratio" in shown
    left = [line.rpartition("\r")[2] for line in shown.split("\r\n")]
    piped = called("run", TENNIS)
    assert "\n".join(left) == piped.err + piped.out


@pytest.mark.parametrize(
    ("variables", "expected"),
    [({"PYTHONIOENCODING": "cp1252"}, b"\\u6674 : s\xed"), ({"LC_ALL": "C", "PYTHONUTF8": "0"}, "晴 : sí".encode())],
    ids=["cp1252", "ascii locale"],
)
def test_chinese_survives_a_narrow_encoding(variables, expected, tmp_path):
    (tmp_path / "rows.csv").write_text("天气,打球\n晴,sí\n雨,no\n晴,sí\n", "utf-8")
    done = in_process(*TREEVIZ, "run", tmp_path / "rows.csv", "--print", **variables)
    assert done.returncode == 0
    assert expected in done.stdout


@on_posix
@pytest.mark.parametrize("arguments", [("run", TRAIN, "--hold-out=0", "--pruning=none", "--print"), ("--help",)])
def test_a_closed_pipe_ends_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = in_process(*TREEVIZ, *arguments, stdout=writer, PYTHONUNBUFFERED="")
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_an_error_without_a_traceback():
    with Path("/dev/full").open("w") as full:
        done = in_process(*TREEVIZ, "--help", stdout=full, PYTHONUNBUFFERED="")
    assert done.returncode == 2
    assert done.stderr.startswith(b"Error: ") and done.stderr.count(b"\n") == 1


@pytest.mark.parametrize(("problem", "code"), [(KeyboardInterrupt, 130), (MemoryError, 2)])
def test_an_interrupt_or_lack_of_memory_has_an_exit_code(problem, code, monkeypatch):
    def fail(*_):
        raise problem

    monkeypatch.setattr("treeviz.cli.commands.grow_on", fail)
    assert called("run", TENNIS).code == code


@on_posix
def test_escape_sequences_in_users_text_never_reach_a_terminal(tmp_path):
    rows, tree, homework = (tmp_path / f"{ESCAPES}{name}" for name in ("rows.csv", "tree.json", "homework.txt"))
    rows.write_text(f"a{ESCAPES},b{ESCAPES}\n" + f"[red]{ESCAPES},c{ESCAPES}\nplain,d\n" * 200, "utf-8")
    homework.write_text(str(treeviz.grow(rows)), "utf-8")
    piped = [
        called("run", rows, "--print", "--header"),
        called("run", rows, "--target", ESCAPES),
        called("export", rows, "-o", tree, "--header"),
        called("check", homework, "--train", rows, "--header"),
        called("run", rows, ESCAPES),
    ]
    assert [outcome.code for outcome in piped[:3]] == [0, 2, 0]
    shown = [outcome.out + outcome.err for outcome in piped]
    shown += [on_a_terminal("predict", tree, rows), on_a_terminal("check", homework, "--train", rows, "--csv")]
    for text in shown:
        assert "\\x1b[2J" in text
        assert set(text).isdisjoint("\x1b\x9b\x07\u202e")
    assert "[red]" in shown[0]
