"""treeviz's own exports: the saved tree, the Python function, Graphviz's DOT, and the trees in HTML and SVG."""

import ast
import html
import re
from collections.abc import Callable, Iterator

from treeviz.data.source import Source
from treeviz.errors import Cure, TreevizError
from treeviz.export import origin
from treeviz.homework.formats.nested import parsed
from treeviz.homework.printed import Branch, Counts, Line, Printed, Unreadable, reading
from treeviz.homework.vocabulary import Vocabulary
from treeviz.learn.tree import ROOT
from treeviz.words import one_line, quoted

_TITLE = re.compile(r"[0-9,]{1,12} lea(f|ves), grown by treeviz on .*")


def title_in(lines: list[Line]) -> str:
    """The sentence near the top of an export that says how its tree was made."""
    return next((found[0] for line in lines[:3] if (found := _TITLE.search(line.text))), "")


def _whole(lines: list[Line], read: Callable[[], Branch]) -> Printed:
    tree = Printed(lines[0].number, lines[-1].number, title=title_in(lines))
    try:
        tree.root = read()
    except TreevizError as error:
        tree.problem = error.message
    return tree


def _label(text: str, words: Vocabulary) -> int:
    if (label := words.label(one_line(text))) is None:
        raise words.not_a_class(text)
    return label


# The saved tree.


def saved_tree(lines: list[Line], words: Vocabulary) -> Iterator[Printed]:
    text = "\n".join(line.text for line in lines)
    if not (text.lstrip().startswith("{") and '"treeviz-tree"' in text):
        return
    from treeviz.export.saved import from_json

    printed = Printed(lines[0].number, lines[-1].number)
    try:
        with reading(lines[0]):
            saved = from_json(Source("this file", text.encode()))
        tree, printed.title = saved.tree, origin(saved.tree, saved.settings)
        # Each node has one "counts", in printed order.
        numbers = [line.number for line in lines for _ in range(line.text.count('"counts"'))]
        number_of = dict(zip(tree.full.order.tolist(), numbers, strict=False))
        branches: dict[int, Branch] = {}
        for node, text in zip(tree.order.tolist(), _saved_lines(tree.lines(), tree.size), strict=True):
            branch = branches[node] = Branch(Line(number_of.get(node, lines[0].number), text))
            with reading(branch.line):
                counts = tree.counts[node].tolist()
                branch.counts = Counts(str(counts), unnamed=tuple(counts))
                branch.label = None if tree.is_fork[node] else _label(tree.class_name(node), words)
                if node != ROOT:
                    test = tree.condition(node)
                    branch.test = words.test(one_line(test.name), test.operator.typed, one_line(test.value_text))
                    branches[tree.parent(node)].below.append(branch)
        printed.root = branches[ROOT]
    except TreevizError as error:
        printed.problem = error.message
    yield printed


def _saved_lines(printed: Iterator[str], nodes: int) -> list[str]:
    """A saved node holds only numbers, so each is quoted as it would be printed."""
    lines = [line.lstrip("| ") for line in printed]
    return lines if nodes == 1 else ["the root", *lines]


# The Python function.


def python_function(lines: list[Line], words: Vocabulary) -> Iterator[Printed]:
    if lines and lines[0].text.startswith('"""A decision tree: '):
        yield _whole(lines, lambda: _function_root(lines, words))


def _function_root(lines: list[Line], words: Vocabulary) -> Branch:
    module = parsed("\n".join(line.text for line in lines), lines, "exec")
    assert isinstance(module, ast.Module)
    functions = {each.name: each.body for each in module.body if isinstance(each, ast.FunctionDef)}
    if "predict" not in functions:
        raise Unreadable.at(lines[0], "the file has no function called predict.")
    root = Branch(lines[functions["predict"][0].lineno - 1])
    waiting = [(root, functions.pop("predict"))]
    while waiting:
        branch, body = waiting.pop()
        line = lines[body[0].lineno - 1]
        with reading(line):
            match body:
                case [ast.Return(ast.Constant(str(name)))]:
                    branch.label = _label(name, words)
                case [ast.Return(ast.Call(ast.Name(function)))] if function in functions:
                    waiting.append((branch, functions.pop(function)))
                case [ast.Assign(value=ast.Call(args=[ast.Call(args=[_, ast.Constant(str(name))]), *_])), *tests]:
                    below = list(_function_branches(one_line(name), tests, lines, words))
                    branch.below = [child for child, _ in below]
                    waiting += below
                case _:
                    raise _not_exported(line)
    return root


def _function_branches(
    name: str, statements: list[ast.stmt], lines: list[Line], words: Vocabulary
) -> Iterator[tuple[Branch, list[ast.stmt]]]:
    for statement in statements:
        line = lines[statement.lineno - 1]
        match statement:
            case ast.Return(ast.Constant()) if statement is statements[-1]:  # for a value that has no branch
                continue
            case ast.If(ast.Compare(ast.Name() | ast.Subscript(), [ast.Is() | ast.Eq() | ast.LtE() as sign], [value])):
                signs = {ast.Is: ("is missing", ""), ast.Eq: ("=", "!="), ast.LtE: ("<=", ">")}[type(sign)]
                text = "" if isinstance(sign, ast.Is) else _constant(value, line)
            case _:
                raise _not_exported(line)
        if lines[statement.body[0].lineno - 1].text.endswith("# no branch for a missing cell"):
            continue
        with reading(line):
            yield Branch(line, words.test(name, signs[0], text)), statement.body
            if statement.orelse and not signs[1]:
                raise _not_exported(line)
            if statement.orelse:
                yield Branch(lines[statement.orelse[0].lineno - 2], words.test(name, signs[1], text)), statement.orelse


def _constant(node: ast.expr, line: Line) -> str:
    try:
        return one_line(str(ast.literal_eval(node)))
    except (ValueError, TypeError, RecursionError):
        raise _not_exported(line) from None


def _not_exported(line: Line) -> Unreadable:
    return Unreadable.at(line, f"{quoted(line.text.strip())} is not a line that treeviz's export would have here.")


# Graphviz.

_LABEL = r'\[label="((?:[^"\\]|\\.)*+)"(?:, fillcolor="#\w+")?\];'
_DOT_NODE = re.compile(rf" *([0-9]+) {_LABEL}")
_DOT_EDGE = re.compile(rf" *([0-9]+) -> ([0-9]+) {_LABEL}")
_DOT_STYLE = re.compile(r" *(ordering=|node \[|edge \[|\}$)")


def graphviz(lines: list[Line], words: Vocabulary) -> Iterator[Printed]:
    for start, line in enumerate(lines[:2]):
        if line.text == "digraph tree {":
            yield _whole(lines, lambda: _dot_root(lines[start:], words))  # noqa: B023 (it is called at once)
            return


def _dot_root(lines: list[Line], words: Vocabulary) -> Branch:
    nodes: dict[str, Branch] = {}
    names: dict[str, str] = {}
    for line in lines[1:]:
        node, edge = _DOT_NODE.fullmatch(line.text), _DOT_EDGE.fullmatch(line.text)
        with reading(line):
            if node and node[1] not in nodes:
                name, _, figures = _dot_text(node[2]).partition("\n")
                nodes[node[1]] = Branch(line, counts=words.counts(figures.replace(",", "")))
                if "/" in figures:
                    nodes[node[1]].label = _label(name, words)
                else:
                    names[node[1]] = name
            elif edge and edge[1] in names and edge[2] in nodes and edge[2] == next(reversed(nodes)) != edge[1]:
                child = nodes[edge[2]]
                child.line, child.test = line, words.edge(names[edge[1]], _dot_text(edge[3]))
                nodes[edge[1]].below.append(child)
            elif not _DOT_STYLE.match(line.text):
                raise _not_exported(line)
    roots = [branch for branch in nodes.values() if branch.test is None]
    if len(roots) != 1:
        raise Unreadable.at(roots[1].line if roots else lines[0], "no edge leads to this node.")
    return roots[0]


def _dot_text(label: str) -> str:
    return re.sub(r"\\(.)", lambda escape: escape[1].replace("n", "\n"), label).replace("&amp;", "&")


# HTML and SVG.

_PICTURES_DOT = re.compile(r'<(?:metadata|pre hidden) id="treeviz-dot">([^<]*+)</')
_UNSEEN = re.compile(r"(?is)<(script|style|svg)\b.*?(?:</\1>|\Z)")
_BREAK = re.compile(r"(?i)<br ?/?>|</?(?:p|div|pre|h[1-6]|summary|tr|li)\b[^<>]*+>")


def without_html(text: str) -> str:
    """What a page shows, such as treeviz's report or the text that a course site took in. Other text is unchanged."""
    if dot := text.lstrip().startswith("<") and _PICTURES_DOT.search(text):
        return "\n" * text.count("\n", 0, dot.start()) + html.unescape(dot[1])  # its lines keep their numbers
    if not re.match(r"(?i)\s*<(!doctype html|html|p|pre|div)[ >]", text):
        return text
    if "<p>A .txt export has them all.</p>" in text:
        raise TreevizError("This report prints only the start of its tree.", Cure("export the tree as .txt"))
    return html.unescape(re.sub(r"<[^<>]*+>", "", _BREAK.sub("\n", _UNSEEN.sub("", text).replace("</td>", " "))))
