"""The examples in the README and the docs work as written.

A page's examples run in order, in a folder that has only sample_data. In a `console` block commands follow `$ `,
and the lines below one must be among what it prints.
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from command_line import ROOT, SAMPLE_DATA, called

from treeviz.cli import course, main

BLOCK = re.compile(r"^( *)```(python|console|sh|bash)\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"(?:\S*/)?(?:treeviz (?=[a-z]|--help)|python3? (tree\.py) )(.*)")


def examples_in(page):
    """Each example as its language, its source, and the lines that it is said to print."""
    for indent, language, block in BLOCK.findall(page.read_text("utf-8")):
        block = re.sub(f"(?m)^{indent}", "", block)
        if language == "python":
            yield language, block, []
            continue
        block = block.replace("\\\n", " ")
        for entry in re.split(r"(?m)^\$ ", block) if re.search(r"(?m)^\$ ", block) else block.splitlines():
            line, _, printed = entry.partition("\n")
            if COMMAND.match(line):
                yield "shell", line, [each for each in printed.splitlines() if each.strip() not in ("", "...", "…")]


def run_command(line):
    script, rest = COMMAND.match(line).groups()
    words, file = shlex.split(rest, comments=True), None
    if ">" in words:
        *words, _, file = words
    words = [each for word in words for each in (sorted(Path().glob(word)) if "*" in word else [word])]
    outcome = called(*words, command=course.main if script else main)
    assert outcome.code == 0, f"{line}\n{outcome.err}"
    if file:
        Path(file).write_text(outcome.out, "utf-8")
    return (outcome.err + outcome.out).splitlines()


PAGES = [page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if any(examples_in(page))]


def test_the_examples_are_found():
    assert {language for page in PAGES for language, *_ in examples_in(page)} == {"python", "shell"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    shutil.copytree(SAMPLE_DATA, tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names = {"__name__": "__main__"}
    for language, source, said in examples_in(page):
        if language == "python":
            exec(compile(source, page.name, "exec"), names)
        else:
            printed = run_command(source)
            assert [line for line in said if line not in printed] == [], source
