"""What the text above a tree says about it. Only a title binds, and a title is made of known words alone."""

import re
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from treeviz.homework.printed import Line
from treeviz.learn.impurity import GREEDY, HEURISTICS, OPTIMAL
from treeviz.pruning import METHODS

LONGEST = 160
NEAR = 6
"""Only so many lines above a tree can speak of its pruning."""

_OTHER_NAMES = {
    "information-gain": r"info ?gain|entropy|ig",
    "variance-impurity": r"variance|vi",
    "gain-ratio": r"gainratio",
}
_TITLE_WORDS = """a after algorithm and based best built by complete constructed criterion data dataset decision final
    first following for from full generated grown here heuristic id3 impurity index infogain is j48 learned learnt
    method model my of on original our output post postpruned postpruning printing prune pruned pruning reptree result
    resulting second set stump the trained training tree using with"""
_KNOWN = {*re.findall(r"\w+", " ".join([_TITLE_WORDS, *GREEDY, *METHODS, *_OTHER_NAMES.values()]))} - {"none"}
# What a title may carry besides: its number, its settings and, set apart, its tree's figures.
_ASIDES = re.compile(
    r"""^\W*([0-9]+|[ivx]+|[a-z])[.)]\s | \b(part|question|task|step|homework|hw)\ ?([0-9]+[a-z]?|[ivx]+|[a-z])\b
    | (?:(?<=tree)|(?<=heuristic)|(?<=set))\ ?\#?[0-9]+\b(?![.%])
    | \b(l|k|seed|alpha|confidence|max.depth)\ ?[=:]?\ ?[0-9.]+
    | \b[0-9,]+\ lea(f|ves)\b
    | (?P<figure>([,;(-]|\bwith)\ ?(\w+\ )?(accuracy|error|depth|size|leaves|nodes)(\ on\ \w+)?[ =:]*[0-9.]+)""",
    re.VERBOSE,
)
_MISCLASSIFICATION = re.compile(
    r"(?P<of_set>\b(train|test|valid)\w* (set )?)?"
    r"\b((majority|(mis)?classification) error( rate)?( me)?|misclassification( rate)?)\b"
    r"(?P<figure>(?= ([0-9]|(on|of|is|was)\b)))?"
)
"""A heuristic, unless a set or a figure makes it a score."""
_OPTIMAL = re.compile(r"(?i)\boptimal at depth [0-9]")
"""As treeviz writes it. A student's "optimal tree" is more often the best pruning of a greedy one."""
_ANSWER = re.compile(r"(?i)[0-9]+(\.[0-9]+)? ?%?|yes|no|true|false")
_WHOLE = re.compile(
    r"\b(un|non) ?pruned|\b(before|without|no|not|prior to|to be) (\w+ ){0,3}?(post)?prun\w+"
    r"|\b(post)?prun\w+ (false|no|off|none|disabled|0)\b(?! [0-9])"
)
_PRUNED = re.compile(r"pruned|\b(after|with|using) (\w+ ){0,5}(post)?prun|post ?pruning|pruning (result|true|yes)")
_NAMES_TREE = re.compile(r"\b(tree|stump|id3|j48|reptree)\b")
_CAPTION = re.compile(
    r"(?i)\b(accura|scores?\b|errors?\b|predict|classif(y|ied)|counts\b|distribution|majority|path\b|rules\b|gains\b"
    r"|gain (of|for)\b|sub.?tree|test(ing)?\b|query)"
)


@dataclass(frozen=True)
class Heading:
    text: str = ""
    heuristics: tuple[str, ...] = ()
    is_pruned: bool = False
    is_inherited: bool = False
    """Whether the heuristic was named above an earlier tree, as a section's title may be."""
    hints: tuple[str, ...] = ()
    """Heuristics that other text mentions. The tree may be right by these too."""
    doubt: Line | None = None
    """A line that speaks of pruning, but does not say whether this tree is pruned."""
    is_balanced: bool = False


def heading_of(above: list[Line], earlier: Heading) -> Heading:
    """From the lines since the tree before, whose heading is `earlier`. The nearest line that speaks decides."""
    lines = _statements(above)[::-1]
    texts = [line.text for line in lines]
    naming = next((text for text in texts if _heuristics(text) and is_title(text)), "")
    # Titles that stand together are one heading. One further up, past other text, heads that text.
    titles = list(takewhile(is_title, dropwhile(_is_filler, texts[:NEAR])))
    staging = next((title for title in titles if _is_pruned(title) is not None), "")
    shown = [text for text in dict.fromkeys(reversed(texts)) if text in (naming, staging)]
    nearer = takewhile(lambda text: text != naming, texts)
    hints = next(filter(None, map(_mentioned, nearer)), ())
    doubts = (line for line in lines[:NEAR] if "prun" in _WHOLE.sub("", _words(line.text)) and not staging)
    text, is_pruned = " · ".join(shown or titles[:1]), bool(_is_pruned(staging))
    return Heading(text, _heuristics(naming) or earlier.heuristics, is_pruned, not naming, hints, next(doubts, None))


def _is_filler(text: str) -> bool:
    """Figures may stand between a title and its tree, and so may prose that is not about trees or pruning."""
    return not is_title(text) and (any(map(str.isdigit, text)) or not re.search("(?i)tree|prun", text))


def _statements(lines: list[Line]) -> list[Line]:
    """The lines with words, each with any answer that stands below it, as in `Pruned:` and then `No`."""
    found: list[Line] = []
    for number, text in lines:
        bare = text[: LONGEST + 1].strip(" \t#=*-|")
        if found and _ANSWER.fullmatch(bare):
            found[-1] = Line(found[-1].number, f"{found[-1].text[:LONGEST]} {bare}")
        elif any(map(str.isalpha, bare)):
            found.append(Line(number, bare))
    return found


def own_heading(title: str) -> Heading:
    """From the sentence that treeviz writes into its exports."""
    return Heading(
        title.removesuffix("."), _heuristics(title), bool(_is_pruned(title)), is_balanced="balanced)" in title
    )


def is_title(line: str) -> bool:
    """Whether a line says what follows and nothing else. "The tree predicts:" and "Print the tree?" do not."""
    if len(line) > LONGEST or "?" in line:
        return False
    line = re.sub(r"optimal at depth [0-9]+( \(some thresholds\))?", "tree", line.lower())
    if any(aside["figure"] for aside in _ASIDES.finditer(line)) and not _NAMES_TREE.search(line):
        return False
    words = _WHOLE.sub("pruned", _words(_ASIDES.sub(" ", line)))
    words = re.sub(r"(pruned|pruning) (true|yes)$", "pruned", words)
    return bool(words) and _KNOWN.issuperset(words.split())


def announces_tree(line: str) -> bool:
    """Whether a title names a tree: by that word or, as the course's do, by its heuristic and its stage."""
    words, stage = _words(line[:LONGEST]), _is_pruned(line[:LONGEST])
    is_named = _NAMES_TREE.search(words) or (_heuristics(words) and stage is not None)
    return bool(is_named) and is_title(line) and (stage is not None or "pruning" not in words)


def announces_other(line: str) -> bool:
    """Whether a line says that scores, predictions or workings follow. One that gives its own figure does not."""
    is_complete = re.search(r"[0-9]\.[0-9]|%|[:=] *\w", line[-20:])
    return bool(_CAPTION.search(line[:LONGEST])) and not is_complete and not is_title(line)


def _words(line: str) -> str:
    def one_word(found: re.Match[str]) -> str:
        return "errors" if found["of_set"] or found["figure"] is not None else "misclassification"

    return _MISCLASSIFICATION.sub(one_word, " ".join(re.findall(r"[^\W_]+", line.lower())))


def _heuristics(line: str) -> tuple[str, ...]:
    words = _words(line).replace("information gain ratio", "gain ratio")
    if _OPTIMAL.search(line):
        return (OPTIMAL,)
    by_label = [name for name in GREEDY if re.search(rf"\b{_words(HEURISTICS[name].label)}\b", words)]
    by_other_name = [name for name, others in _OTHER_NAMES.items() if re.search(rf"\b({others})\b", words)]
    return tuple([name for name in by_label if name != "misclassification"] or by_other_name or by_label)


def _mentioned(line: str) -> tuple[str, ...]:
    """In prose, `Vi` is a name, `Gini = 0.46` a figure, and misclassification mostly a score."""
    named = _heuristics(re.sub(r"(?i)\b(ig|vi|not \w+)\b|\w+ ?[=:]? ?[0-9]\.[0-9]", "", line))
    return tuple(name for name in named if name not in ("misclassification", OPTIMAL))


def _is_pruned(title: str) -> bool | None:
    """None if it does not say, or says both."""
    words = _words(title)
    is_whole, is_pruned = bool(_WHOLE.search(words)), bool(_PRUNED.search(_WHOLE.sub("", words)))
    return None if is_whole == is_pruned else is_pruned
