"""The one way that users' text enters the page. Streamlit's own text elements would read it as Markdown."""

import streamlit as st

from treeviz.errors import Cure
from treeviz.render.markup import escaped
from treeviz.settings import OPTIONS
from treeviz.words import in_reading_order

CONTROLS = {
    "validation": "Validation, under My files",
    "pruned": "“The trees are pruned”",
    "target": "Target, on Data",
    "ignore": "Left out, on Data",
    "keep": "Left out, on Data",
    "categorical": "Read as categories, on Data",
    "numeric": "Read as numbers, on Data",
    "encoding": "Encoding, on Data",
    "separator": "Separator, on Data",
    "header": "Header line, on Data",
    "decimal": "Decimal mark, on Data",
    "skip": "Lines above, on Data",
    "sheet": "Sheet, on Data",
    "dates": "Dates, on Data",
    "missing": "Missing cells, on Data",
}
"""Where the options that are not settings can be found."""


def _shown(sentence: str) -> str:
    return escaped(in_reading_order(sentence))


def block(kind: str, markup: str, role: str = "") -> None:
    """Show HTML that `treeviz.render` has already escaped, in one of style.css's kinds of block."""
    st.html(f"""<div class="tv-{kind}"{f' role="{role}"' if role else ""}>{markup}</div>""")


def headline(sentence: str) -> None:
    """The page's answer."""
    st.html(f'<h1 class="tv-headline" aria-live="polite">{_shown(sentence)}</h1>')


def say(sentence: str) -> None:
    block("text", _shown(sentence))


def aside(sentence: str) -> None:
    block("aside", _shown(sentence))


def heading(words: str) -> None:
    st.html(f'<h2 class="tv-heading">{_shown(words)}</h2>')


def file_name(name: str | None) -> None:
    """A file in use, or with None one that is gone."""
    if name is None:
        block("gone", "needed again")
    else:
        st.html(f'<div class="tv-file" title="{escaped(name)}"><bdi>{escaped(name)}</bdi></div>')


def notice(*sentences: str) -> None:
    block("notice", "".join(f"<div>{_shown(sentence)}</div>" for sentence in sentences), "note")


def problem(sentence: str) -> None:
    block("problem", _shown(sentence), "alert")


def with_control(cure: Cure) -> str | None:
    """For the sidebar's data and trees, whose every option has a control."""
    if cure.option in OPTIONS:
        return f"{cure.action} ({OPTIONS[cure.option].label}, under More settings)"
    return f"{cure.action} ({CONTROLS[cure.option]})" if cure.option else cure.action


def with_no_control(cure: Cure) -> str | None:
    """For any other input, which has no controls."""
    return None if cure.option else cure.action


def as_label(name: str) -> str:
    """A shortened name for a widget's label, which is always Markdown: a code span, where nothing is interpreted."""
    return f"`{name.replace('`', 'ˋ')}`"
