"""How users' text enters HTML: through a template in `templates/`, or through `escaped` and `name`."""

import html
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from treeviz.render.colours import class_colour
from treeviz.words import SET_NAMES, counted, in_reading_order, leaves, one_line, percent, shortened

if TYPE_CHECKING:
    from jinja2 import Environment


def escaped(text: str) -> str:
    return html.escape(one_line(text))


def name(text: str, length: int = 60, among: Sequence[str] = ()) -> str:
    """A name inside a sentence. Isolating it keeps right-to-left script from moving its neighbours."""
    shown = in_reading_order(shortened(text, length, among))
    return f'<bdi title="{escaped(text)}">{html.escape(shown)}</bdi>'


def render(template: str, **values: object) -> str:
    """A whole file."""
    return _environment().get_template(template).render(values)


@cache
def macros(template: str) -> Any:
    """A template's macros, as functions. They return `Markup`, which another template does not escape again."""
    return _environment().get_template(template).module


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FunctionLoader, StrictUndefined  # slow to import, and most commands write no HTML

    environment = Environment(
        loader=FunctionLoader(_source),
        autoescape=True,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["SET_NAMES"] = SET_NAMES
    environment.filters |= {
        "name": lambda text, length=60, among=(): Markup(name(text, length, among)),
        "thousands": "{:,}".format,
        "class_colour": class_colour,
        "counted": counted,
        "leaves": leaves,
        "percent": percent,
    }
    return environment


def _source(template: str) -> str:
    """An indented line continues the line above, so that a template's layout adds no spaces to its sentences."""
    source = files("treeviz.render").joinpath("templates", template).read_text("utf-8")
    return re.sub(r"\n +", "", source)


def _printable(value: object) -> object:
    """Spells out the control characters in plain text, as `escaped` does. `Markup` passes unchanged."""
    return one_line(value) if isinstance(value, str) and not isinstance(value, Markup) else value
