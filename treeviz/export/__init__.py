"""The files that a tree can be saved as."""

import os
import secrets
import shutil
from collections.abc import Iterable
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from types import ModuleType

from treeviz.errors import TreevizError
from treeviz.experiment import Result
from treeviz.learn.tree import ROOT, Tree
from treeviz.settings import OPTIONS, Settings
from treeviz.words import counted, leaves


@dataclass(frozen=True)
class Format:
    label: str
    file_name: str
    mime: str
    module: str
    """Holds `export(tree, settings)`, or `export(result, tree)` if the format needs rows."""
    needs_rows: bool = False

    def export(self, result: Result, tree: Tree) -> str:
        """The file for a result's full or pruned tree."""
        if self.needs_rows:
            return self._writer().export(result, tree)
        return self.export_alone(tree, settings_of(result, tree))

    def export_alone(self, tree: Tree, settings: Settings) -> str:
        """The file for a tree that no longer has its rows."""
        if self.needs_rows:
            raise TreevizError("An HTML file needs the training rows, which this tree lacks. Use treeviz.grow.")
        return self._writer().export(tree, settings)

    def _writer(self) -> ModuleType:
        # Imported on demand, because some need plotly or pyvis.
        return import_module(f"{__name__}.{self.module}")


FORMATS = {
    "svg": Format("Picture (SVG)", "tree.svg", "image/svg+xml", "svg"),
    "html": Format("Interactive page (HTML)", "tree.html", "text/html", "page", needs_rows=True),
    "txt": Format("Printed tree (text)", "tree.txt", "text/plain", "printed"),
    "md": Format("IF-THEN rules (Markdown)", "rules.md", "text/markdown", "rules"),
    "dot": Format("Graphviz (DOT)", "tree.dot", "text/vnd.graphviz", "dot"),
    "py": Format("Python function", "predict.py", "text/x-python", "function"),
    "json": Format("Saved tree (JSON)", "tree.json", "application/json", "saved"),
    "report": Format("Report to hand in (HTML)", "report.html", "text/html", "report", needs_rows=True),
}


def format_of(path: Path, report: bool = False) -> Format:
    """The format that a file's extension names."""
    by_suffix = {f".{name}": each for name, each in FORMATS.items() if name != "report"}
    if report and path.suffix.lower() != ".html":
        raise TreevizError(f"A report is an HTML file, so name it {path.stem}.html.")
    if path.suffix.lower() not in by_suffix:
        raise TreevizError(f"{path.name} names no format. End it with one of {', '.join(by_suffix)}.")
    return FORMATS["report"] if report else by_suffix[path.suffix.lower()]


def settings_of(result: Result, tree: Tree) -> Settings:
    """The settings that give a result's full or pruned tree."""
    return result.settings if tree is result.pruned and not result.note else replace(result.settings, pruning="none")


def origin(tree: Tree, settings: Settings) -> str:
    """A line that holds none of the user's text, and so needs no escaping."""
    heuristic = OPTIONS["heuristic"].choices[settings.heuristic].lower()
    pruning = "no pruning" if settings.pruning == "none" else f"{settings.pruning} pruning"
    own = [f"seed {value}" if name == "seed" else f"{name} = {value}" for name, value in settings.of_method.items()]
    if own:
        pruning += f" ({', '.join(own)})"
    rows = counted(int(tree.sizes[ROOT]), "row")
    return f"{leaves(tree.leaves)}, grown by treeviz on {rows} with {heuristic} and {pruning}."


def write_whole(path: Path, text: str, inputs: Iterable[Path] = ()) -> None:
    try:
        target = Path(os.path.realpath(path))
        if target.exists():
            if any(each.exists() and target.samefile(each) for each in inputs):
                raise TreevizError(f"{path} is one of the input files. Choose another name.")
            # Renaming would replace even these.
            if not (target.is_file() and os.access(target, os.W_OK)):
                raise TreevizError(f"{path} is read-only or not a file. Choose another name.")
        _replace(target, text.encode())
    except OSError as error:
        raise TreevizError(f"{path} cannot be written: {error.strerror}. Choose another name or folder.") from None


def _replace(target: Path, content: bytes) -> None:
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
