"""The files that a tree can be saved as."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from treeviz.errors import TreevizError
from treeviz.experiment import Result
from treeviz.learn.tree import Tree


@dataclass(frozen=True)
class Format:
    label: str
    file_name: str
    mime: str
    module: str
    """Holds `export(result, tree)`. It is imported on demand, because some need plotly or pyvis."""

    @property
    def export(self) -> Callable[[Result, Tree], str]:
        return import_module(f"{__name__}.{self.module}").export


FORMATS = {
    "svg": Format("Picture (SVG)", "tree.svg", "image/svg+xml", "svg"),
    "html": Format("Interactive page (HTML)", "tree.html", "text/html", "page"),
    "txt": Format("Printed tree (text)", "tree.txt", "text/plain", "printed"),
    "md": Format("IF-THEN rules (Markdown)", "rules.md", "text/markdown", "rules"),
    "dot": Format("Graphviz (DOT)", "tree.dot", "text/vnd.graphviz", "dot"),
    "py": Format("Python function", "predict.py", "text/x-python", "function"),
    "json": Format("Saved tree (JSON)", "tree.json", "application/json", "json_file"),
    "report": Format("Report to hand in (HTML)", "report.html", "text/html", "report"),
}


def format_of(path: Path, report: bool = False) -> Format:
    """The format that a file's extension names."""
    by_suffix = {f".{name}": each for name, each in FORMATS.items() if name != "report"}
    if report and path.suffix.lower() != ".html":
        raise TreevizError(f"A report is an HTML file, so name it {path.stem}.html.")
    if path.suffix.lower() not in by_suffix:
        raise TreevizError(f"{path.name} names no format. End it with one of {', '.join(by_suffix)}.")
    return FORMATS["report"] if report else by_suffix[path.suffix.lower()]


def write_whole(path: Path, text: str, inputs: Iterable[Path] = ()) -> None:
    """Write a file whole or not at all, and never over an input."""
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        if target.exists() and any(each.exists() and target.samefile(each) for each in inputs):
            raise TreevizError(f"{path} is one of the input files. Choose another name.")
        try:
            draft.write_bytes(text.encode())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise TreevizError(f"{path} cannot be written: {error.strerror}. Choose another name or folder.") from None
