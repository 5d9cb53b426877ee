"""The one way that users' text enters the page. Streamlit's own text elements would read it as Markdown."""

import re

import streamlit as st

from treeviz.render.markup import escaped
from treeviz.words import in_reading_order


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
    block("notice", "".join(f"<div>{_shown(without_flags(sentence))}</div>" for sentence in sentences), "note")


def problem(sentence: str) -> None:
    block("problem", _shown(without_flags(sentence)), "alert")


def without_flags(message: str) -> str:
    """Messages name the command line's option after each cure. Here it is no help. Quoted text is left alone."""
    return re.sub(r'("[^"]*")| \(--[a-z-]+\)', r"\1", message)


def as_label(name: str) -> str:
    """A shortened name for a widget's label, which is always Markdown: a code span, where nothing is interpreted."""
    return f"`{name.replace('`', 'ˋ')}`"
