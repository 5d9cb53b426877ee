"""Short ways to hand a text to the homework checker."""

import io
import zipfile

from treeviz.cli.terminal import with_flag
from treeviz.data.source import Source
from treeviz.homework.check import Checker
from treeviz.settings import Settings

TENNIS = """\
Outlook = Overcast : Yes
Outlook = Rain :
| Wind = Strong : No
| Wind = Weak : Yes
Outlook = Sunny :
| Humidity = High : No
| Humidity = Normal : Yes
"""


def verdicts(dataset, text, pruned=None, **options):
    content = text.encode() if isinstance(text, str) else text
    checker = Checker(dataset, [Settings(**options).growth], pruned, fixes_heuristic="heuristic" in options)
    return checker.check(Source("tree.txt", content))


def verdict(dataset, text, **options):
    [only] = verdicts(dataset, text, **options)
    return only


def outcomes(dataset, text, **options):
    return [each.outcome for each in verdicts(dataset, text, **options)]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def findings(found):
    return [each.finding(with_flag) for each in found]
