"""Short ways to hand a text to the homework checker."""

from treeviz.data.source import Source
from treeviz.homework.check import Checker
from treeviz.settings import Settings


def verdicts(dataset, text, pruned=False, **options):
    content = text.encode() if isinstance(text, str) else text
    return Checker(dataset, [Settings(**options).growth], pruned).check(Source("tree.txt", content))


def verdict(dataset, text, **options):
    [only] = verdicts(dataset, text, **options)
    return only


def outcomes(dataset, text, **options):
    return [each.outcome for each in verdicts(dataset, text, **options)]
