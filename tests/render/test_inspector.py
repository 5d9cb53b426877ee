import html
import re

import pandas as pd

import treeviz
from tests.server import ROOT
from treeviz.render.inspector import reason_html, summary_html

GROWN = treeviz.grow(ROOT / "sample_data" / "restaurant.csv").result.grown
FULL = 1  # the branch Patrons = Full


def words(markup):
    return " ".join(re.sub("<[^>]*>", " ", markup).split())


def test_the_five_way_tie_under_patrons_is_marked():
    entries = [words(entry) for entry in re.findall("<summary>.*?</summary>", reason_html(GROWN, FULL))]
    assert entries[0] == "Hungry chosen, tied 0.252"
    assert [entry.split()[0] for entry in entries if "tied" in entry] == [
        "Hungry",
        "Price",
        "Reservation",
        "Type",
        "WaitEstimate",
    ]


def test_a_node_gives_its_rule_and_counts_before_and_after_a_cut():
    assert "If Patrons is Full , test Hungry . Rows Training No 4 Yes 2" in words(summary_html(GROWN, GROWN.tree, FULL))
    cut = words(summary_html(GROWN, GROWN.tree.with_cuts([FULL]), FULL))
    assert "predict No . Pruning cut its test of Hungry , and the 8 nodes below." in cut


def test_names_stay_text():
    frame = pd.DataFrame({"<i>a &": ["<u>", "'\""] * 2, "y": ["</p>", "<s>"] * 2})
    grown = treeviz.grow(treeviz.load(frame, hold_out=0)).result.grown
    markup = reason_html(grown, 0) + "".join(summary_html(grown, grown.tree, node) for node in range(3))
    assert not re.search("<i>|<u>|<s>", markup)
    for name in ("<i>a &", "<u>", "'\"", "</p>", "<s>"):
        assert name in html.unescape(words(markup))
