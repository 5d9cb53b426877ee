"""The files that a tree can be saved as."""

import os
import secrets
import shutil
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from pkgutil import resolve_name

from treeviz.errors import Cure, TreevizError
from treeviz.experiment import Result, is_cut_by_hand
from treeviz.learn.tree import ROOT, Tree
from treeviz.render.sentences import heuristic_label, in_sentence, limits_of
from treeviz.settings import Settings
from treeviz.words import counted, leaves


@dataclass(frozen=True)
class Format:
    label: str
    file_name: str
    mime: str
    writer: str
    """A function in this package, named so that plotly and pyvis are imported only for the formats that use them.

    It takes `(tree, settings)`, or `(result, tree)` if the format needs rows.
    """
    needs_rows: bool = False

    def export(self, result: Result, tree: Tree, **options: bool) -> str:
        """The file for a result's full or pruned tree."""
        if self.needs_rows:
            return self._write(result, tree, **options)
        return self.export_alone(tree, settings_of(result, tree), **options)

    def export_alone(self, tree: Tree, settings: Settings, **options: bool) -> str:
        """The file for a tree that no longer has its rows."""
        if self.needs_rows:
            cause = "An HTML file needs the training rows, which this tree lacks."
            raise TreevizError(cause, Cure("grow the tree from its rows again"))
        return self._write(tree, settings, **options)

    def _write(self, *arguments: object, **options: bool) -> str:
        return resolve_name(f"{__name__}.{self.writer}")(*arguments, **options)


FORMATS = {
    "svg": Format("Picture (SVG)", "tree.svg", "image/svg+xml", "svg:to_svg"),
    "html": Format("Interactive page (HTML)", "tree.html", "text/html", "page:to_page", needs_rows=True),
    "txt": Format("Printed tree (text)", "tree.txt", "text/plain", "text:to_printed"),
    "md": Format("IF-THEN rules (Markdown)", "rules.md", "text/markdown", "text:to_rules"),
    "dot": Format("Graphviz (DOT)", "tree.dot", "text/vnd.graphviz", "text:to_dot"),
    "py": Format("Python function", "predict.py", "text/x-python", "function:to_python"),
    "json": Format("Saved tree (JSON)", "tree.json", "application/json", "saved:to_json"),
    "report": Format("Report to hand in (HTML)", "report.html", "text/html", "report:to_report", needs_rows=True),
    "worksheet": Format("Worksheet (HTML)", "worksheet.html", "text/html", "worksheet:to_worksheet", needs_rows=True),
    "solution": Format("Its key (HTML)", "key.html", "text/html", "solution:to_solution", needs_rows=True),
}
DOCUMENTS = ("report", "worksheet", "solution")
"""These are asked for by name, since they share an extension."""


def format_of(path: Path, report: bool = False, worksheet: bool = False, solution: bool = False) -> Format:
    """The document that is asked for, or else the format that a file's extension names."""
    extension = path.suffix.lower().removeprefix(".")
    if report and (worksheet or solution):
        raise TreevizError("A file is either a report or a worksheet.", Cure("save them one at a time"))
    if document := "report" if report else "solution" if solution else "worksheet" if worksheet else None:
        if extension != "html":
            raise TreevizError(f"A {document} is an HTML file.", Cure(f"name it {path.stem}.html"))
        return FORMATS[document]
    if extension not in (extensions := [name for name in FORMATS if name not in DOCUMENTS]):
        raise TreevizError(f"{path.name} names no format.", Cure(f"end it with one of .{', .'.join(extensions)}"))
    return FORMATS[extension]


def picture_options(file_format: Format, show_cut: bool) -> dict[str, bool]:
    if show_cut and file_format is not FORMATS["svg"]:
        raise TreevizError("Only a picture can show what was cut.", Cure("end the file's name with .svg"))
    return {"shows_cut": True} if show_cut else {}


def settings_of(result: Result, tree: Tree) -> Settings:
    """The settings that give a result's full or pruned tree."""
    was_pruned = tree is result.pruned and not result.note
    return result.settings if was_pruned else replace(result.settings, pruning="none")


def origin(tree: Tree, settings: Settings) -> str:
    """How a tree was made, in a sentence. It holds none of the user's text, and so needs no escaping."""
    heuristic = in_sentence(heuristic_label(settings.growth, tree.skips_thresholds))
    if limits := limits_of(settings.growth):
        heuristic += f" ({limits})"
    pruning = "no pruning" if settings.pruning == "none" else f"{settings.pruning} pruning"
    if is_cut_by_hand(tree, settings):
        pruning = "pruning by hand"
    given = {name: value for name, value in settings.of_method.items() if value is not None}
    own = [f"seed {value}" if name == "seed" else f"{name} = {value}" for name, value in given.items()]
    own += ["balanced"] * settings.balanced
    if own:
        pruning += f" ({', '.join(own)})"
    rows = counted(int(tree.sizes[ROOT]), "row")
    return f"{leaves(tree.leaves)}, grown by treeviz on {rows} with {heuristic} and {pruning}."


def write_whole(path: Path, content: str | bytes, inputs: Iterable[Path] = ()) -> None:
    """Write all of a file or none of it, and never over one of the `inputs`."""
    rename = Cure("choose another name")
    try:
        target = Path(os.path.realpath(path))
        if target.exists():
            if any(each.exists() and target.samefile(each) for each in inputs):
                raise TreevizError(f"{path} is one of the input files.", rename)
            # Moving the draft into place would replace even a read-only file or a device.
            if not (target.is_file() and os.access(target, os.W_OK)):
                raise TreevizError(f"{path} is read-only or not a file.", rename)
        _replace(target, content.encode() if isinstance(content, str) else content)
    except OSError as error:
        cause = f"{path} cannot be written: {error.strerror}."
        raise TreevizError(cause, Cure("choose another name or folder")) from None


def _replace(target: Path, content: bytes) -> None:
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
