"""The dashboard under AppTest."""

import html
import json
import operator
import re
import secrets
from unittest import mock

from streamlit.proto.WidgetStates_pb2 import WidgetState
from streamlit.testing.v1 import AppTest

from tests.server import ROOT
from treeviz.data.dataset import SETS
from treeviz.settings import OPTIONS
from treeviz.ui.slider import typed, value_of


def dashboard():
    from treeviz.ui import shell

    shell.run()


class Slider:
    """AppTest knows no components, so this answers for one as the browser would."""

    def __init__(self, app, element):
        self.app, self.id, self.data = app, element.proto.id, json.loads(element.proto.bytes)

    @property
    def value(self):
        return value_of(OPTIONS[self.data["name"]], self.data["value"])

    def set_value(self, value):
        """A number, None, or any text to type."""
        self.app.moves.append(WidgetState(id=self.id, json_value=json.dumps({"value": typed(value)})))


class App:
    """One tab. Tabs with the same `key` are in the same browser."""

    def __init__(self, page="explore", key=None, **link):
        self.key, self.page = key or secrets.token_hex(), page
        self.moves = []
        self.test = AppTest.from_function(dashboard, default_timeout=120)
        self.test.query_params.update(link)
        self.go(page)

    @property
    def link(self):
        return dict(self.test.query_params)

    def reloaded(self):
        return App(self.page, self.key, **self.link)

    def copied(self):
        """The same link in another browser. To the page, a restarted server is no different."""
        return App(self.page, **self.link)

    def run(self):
        with mock.patch("treeviz.ui.shell._browsers_key", lambda: self.key):
            states = self.test._tree.get_widget_states()
            states.widgets.extend(self.moves)
            self.moves.clear()
            self.test._run(states)
        assert not self.test.exception
        return self

    def go(self, page, view=""):
        self.page = page
        self.test.switch_page(str(ROOT / "pages" / f"{page}.py"))
        self.run()
        return self.set("view", view) if view else self

    def tour(self):
        """Opens each view that each page offers, and yields their names."""
        for page in sorted(path.stem for path in (ROOT / "pages").glob("*.py")):
            choosers = self.go(page).widgets("view")
            if not choosers:
                yield page, ""
                continue
            for view in choosers[0].options:
                self.set("view", view)
                yield page, view

    def widgets(self, name):
        found = [each for each in self.test._tree if str(getattr(each, "key", "")).startswith(f"{name}--")]
        return [Slider(self, each) if each.type == "bidi_component" else each for each in found]

    def widget(self, name):
        (found,) = self.widgets(name)
        return found

    @property
    def text(self):
        """The words and the tables' cells of the page itself."""
        blocks = [html.unescape(re.sub("<[^>]*>", "", element.proto.body)) for element in self.test.main.get("html")]
        tables = [element.value.to_csv() for element in self.test.main.dataframe]
        return " ".join([*blocks, *tables, json.dumps(self.charts, ensure_ascii=False)])

    def set(self, name, value):
        self.widget(name).set_value(value)
        return self.run()

    def upload(self, name, content, file="rows.csv"):
        if name in SETS and not self.widget("data").value:
            self.set("data", True)
        return self.set(f"uploader.{name}", (file, content, "text/csv"))

    def remove(self, name):
        self.test.button(key=f"remove.{name}").click()
        return self.run()

    def button(self, label):
        return next(button for button in self.test.button if button.label == label)

    def press(self, label):
        self.button(label).click()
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
