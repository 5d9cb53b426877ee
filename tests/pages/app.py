"""The dashboard under AppTest."""

import html
import json
import operator
import re

from streamlit.testing.v1 import AppTest

from tests.server import ROOT

VIEWS = {
    "explore": [""],
    "data": [""],
    "compare": ["Heuristics", "Side by side", "Leaderboard", "Is it noise?", "Errors", "Attributes"],
    "pruning": ["Replay", "L × K", "L, K table", "Overfitting", "By hand"],
    "step_by_step": [""],
    "predict": ["One row", "Decision regions", "A file of rows"],
    "check_homework": [""],
}


class App:
    def __init__(self, page="explore", **link):
        self.test = AppTest.from_file(ROOT / "dashboard.py", default_timeout=120)
        self.test.query_params.update(link)
        self.go(page)

    def run(self):
        self.test.run()
        assert not self.test.exception
        return self

    def go(self, page, view=""):
        self.test.switch_page(f"pages/{page}.py")
        self.run()
        return self.set("button_group", f"{page}.view", view) if view else self

    def set(self, kind, key, value):
        getattr(self.test, kind)(key=key).set_value(value)
        return self.run()

    def upload(self, key, content, name="rows.csv"):
        return self.set("file_uploader", key, content if content is None else (name, content, "text/csv"))

    def press(self, label):
        next(button for button in self.test.button if button.label == label).click()
        return self.run()

    def said(self, kind):
        blocks = (element.proto.body for element in self.test.get("html"))
        return [html.unescape(re.sub("<[^>]*>", "", block)) for block in blocks if f'class="tv-{kind}"' in block]

    @property
    def headline(self):
        return self.said("headline")[0]

    @property
    def graphs(self):
        components = (element.proto for element in self.test.get("bidi_component"))
        return [operator.or_(*json.loads(each.bytes)) for each in components if each.component_name == "tree_graph"]

    @property
    def charts(self):
        return [json.loads(element.proto.spec) for element in self.test.get("plotly_chart")]
