"""A seeded walk over what users do. After each step, the page shows what they asked for, and the engine's figures.

WALK_STEPS=1000 WALK_SEED=7 pytest tests/browser/test_random_walk.py takes a longer one.
"""

import os
from dataclasses import replace
from random import Random

import pandas as pd
from playwright.sync_api import expect

import treeviz
from tests.dashboard import Dashboard
from tests.figures import FIGURES, Experiment, offered_views
from tests.server import SAMPLE_DATA, SAMPLE_FILES
from treeviz.data.dataset import SETS
from treeviz.data.samples import SAMPLES
from treeviz.pruning import METHODS
from treeviz.settings import OPTIONS, Settings
from treeviz.ui.shell import PAGES
from treeviz.ui.slider import typed, value_of

STEPS, SEED = int(os.environ.get("WALK_STEPS", 50)), int(os.environ.get("WALK_SEED", 0))
TABLES = {"exam": ("Exam", "Chess"), "penguins": ("species", "island")}
"""The uploads' own target, and another."""


def write_files(folder):
    """Each table's training, validation and test file, and a broken one."""
    penguins = pd.read_csv(SAMPLE_DATA / "penguins.csv")
    parts = [folder / f"penguins_{name}.csv" for name in SETS]
    for place, path in enumerate(parts):
        penguins[place::3].to_csv(path, index=False, sep=";")
    (broken := folder / "broken.csv").write_text("no,such\ncolumns,here\n")
    return {"exam": SAMPLE_FILES, "penguins": parts}, broken


class Walker:
    """Acts on the page, and keeps its own account of what the page should now hold."""

    def __init__(self, dashboard, server, folder):
        self.dashboard, self.server, self.random = dashboard, server, Random(SEED)
        self.paths, self.broken = write_files(folder)
        self.settings, self.sample, self.uses_uploads = Settings(), "exam", False
        self.files, self.gone, self.targets, self.is_cut = {}, set(), {}, {}
        self.history, self.views = ["explore"], {}

    # What should be.

    @property
    def view(self):
        page = self.history[-1]
        return page, self.views.get(page) or next(view for each, view in FIGURES if each == page)

    @property
    def table(self):
        return next((name for name, paths in self.paths.items() if self.files.get("train") in paths), None)

    @property
    def experiment(self):
        if not self.uses_uploads:
            files = (*(SAMPLE_DATA / name for name in SAMPLES[self.sample].files), None, None)[:3]
            return Experiment(files, self.settings, {})
        return Experiment(tuple(map(self.files.get, SETS)), self.settings, {"target": self.targets.get(self.table)})

    @property
    def obstacle(self):
        """What the page must say if it can show no figures."""
        if self.uses_uploads and self.gone:
            return "not here"
        if self.uses_uploads and "train" not in self.files:
            return "Upload a training file"
        try:
            assert self.experiment.data
        except treeviz.TreevizError as error:
            return str(error)[:30]
        return None

    def check(self):
        dashboard, main = self.dashboard, self.dashboard.page.get_by_test_id("stMain")
        for name in ("heuristic", "pruning"):
            label = OPTIONS[name].choices[getattr(self.settings, name)]
            expect(dashboard.widget(name).locator("input")).to_have_value(label)
        for box in dashboard.widget("seed").locator("input").all():
            expect(box).to_have_value(str(self.settings.seed))
        assert dashboard.sliders == [typed(getattr(self.settings, name)) for name in self.sliders()]
        here = [self.files[name].name for name in SETS if name in self.files and name not in self.gone]
        assert dashboard.files == here * self.uses_uploads

        if obstacle := self.obstacle:
            expect(main).to_contain_text(obstacle)
            expect(main.locator(".js-plotly-plot, .tree-graph")).to_have_count(0)
            return
        it = self.experiment
        is_cut = self.view[1] == "By hand" and self.is_cut.get(str(it.full))
        for figure in [f"from {it.full.leaves:,} to 1 leaf"] if is_cut else FIGURES[self.view](it):
            expect(main).to_contain_text(figure, timeout=20_000)
        if self.view[1] == "By hand" and not is_cut:
            expect(dashboard.headline).not_to_contain_text("cut the tree")

    def sliders(self):
        """The names of those that would do something."""
        is_idle = self.settings.pruning == "random" and not self.obstacle and not self.experiment.is_validated
        return [] if is_idle else list(METHODS[self.settings.pruning].options)

    # What users do.

    def change_a_setting(self):
        name = self.random.choice(["heuristic", "pruning", "seed"])
        if name == "seed":
            if not self.dashboard.widget(name).count():
                return
            value = self.random.randrange(4)
            self.dashboard.type(name, str(value))
        else:
            value = self.random.choice([*OPTIONS[name].choices, OPTIONS[name].default])
            self.dashboard.choose(name, OPTIONS[name].choices[value])
        self.settings = replace(self.settings, **{name: value})

    def move_a_slider(self):
        if names := self.sliders():
            name = self.random.choice(names)
            entered = self.dashboard.slide(name, self.random.choice([-2, -1, 1, 2])).sliders[names.index(name)]
            self.settings = replace(self.settings, **{name: value_of(OPTIONS[name], entered)})

    def open_a_view(self):
        self.show(*self.random.choice(offered_views(self.settings)))

    def show(self, page, view=""):
        if page != self.history[-1]:
            self.dashboard.go(PAGES[page])
            self.history.append(page)
        if view:
            self.dashboard.press(view)
            self.views[page] = view

    def open_a_sample(self):
        self.sample, self.uses_uploads = self.random.choice(list(SAMPLES)), False
        self.dashboard.press("A sample").choose("sample", SAMPLES[self.sample].label)

    def open_my_files(self):
        self.dashboard.press("My files")
        self.uses_uploads = True

    def upload(self):
        """Mostly a file that belongs with the others, and sometimes one that does not."""
        self.open_my_files()
        lacking = [name for name in SETS if name in self.gone or (name == "train" and name not in self.files)]
        name = lacking[0] if lacking else self.random.choice(SETS)
        table = self.table if self.table and self.random.random() < 0.85 else self.random.choice(list(TABLES))
        is_broken = name != "train" and self.random.random() < 0.15
        path = self.broken if is_broken else self.paths[table][SETS.index(name)]
        self.dashboard.upload(f"upload.{name}", path.read_bytes(), path.name)
        self.files[name] = path
        self.gone.discard(name)

    def remove_a_file(self):
        if self.uses_uploads and self.files:
            name = self.random.choice([name for name in self.files if name != "train"] or ["train"])
            self.dashboard.widget(f"upload.{name}").get_by_role("button", name="Remove").click()
            self.dashboard.settle()
            del self.files[name]
            self.gone.discard(name)

    def choose_a_target(self):
        if self.uses_uploads and not self.obstacle:
            self.show("data")
            self.targets[self.table] = self.random.choice(TABLES[self.table])
            self.dashboard.choose("target", self.targets[self.table])

    def cut_the_root(self):
        if not self.obstacle:
            self.show("pruning", "By hand")
            tree = str(self.experiment.full)
            self.dashboard.graph.get_by_label("Nodes").select_option("0")
            self.dashboard.settle().press("Restore" if self.is_cut.get(tree) else "Cut")
            self.is_cut[tree] = not self.is_cut.get(tree)

    def go_back(self):
        if len(self.history) > 1:
            self.history.pop()
            self.dashboard.page.go_back()
            self.dashboard.settle()

    def reload(self):
        self.dashboard.reload()
        self.forget_unnamed_files()

    def reconnect(self):
        self.dashboard.reconnect()
        self.forget_unnamed_files()

    def restart(self):
        """Only what the URL holds can outlive the server."""
        link = self.dashboard.page.url
        self.dashboard.restart(self.server)
        self.gone = set(self.files)
        self.targets = self.keep_latest(self.targets, "target=" in link)
        self.is_cut = self.keep_latest(self.is_cut, "cuts=" in link)
        self.forget_unnamed_files()

    def forget_unnamed_files(self):
        """A sample's link names no files, so it does not ask for those that are gone."""
        if not self.uses_uploads and self.gone:
            self.files = {name: path for name, path in self.files.items() if name not in self.gone}
            self.gone = set()

    def keep_latest(self, work, is_linked):
        """The link holds the work that was last on screen."""
        latest = self.last_table if work is self.targets else self.last_tree
        return {subject: done for subject, done in work.items() if is_linked and subject == latest}

    def step(self):
        weights = {
            self.change_a_setting: 4,
            self.move_a_slider: 3,
            self.open_a_view: 8,
            self.open_a_sample: 1,
            self.open_my_files: 1,
            self.upload: 12 if self.uses_uploads and self.gone else 4,
            self.remove_a_file: 6 if self.obstacle and not self.gone else 1,
            self.choose_a_target: 2,
            self.cut_the_root: 2,
            self.go_back: 2,
            self.reload: 2,
            self.reconnect: 2,
            self.restart: 1,
        }
        (action,) = self.random.choices(list(weights), list(weights.values()))
        print(action.__name__, end=": ")
        action()
        print(self.dashboard.page.url)
        self.note_what_is_shown()

    last_table = last_tree = None

    def note_what_is_shown(self):
        if not self.uses_uploads or not (self.gone or "train" not in self.files):
            self.last_table = self.uses_uploads and self.table
        if self.view[1] == "By hand" and not self.obstacle:
            self.last_tree = str(self.experiment.full)


def test_the_page_always_shows_the_engines_figures_for_what_was_asked(page, own_server, tmp_path):
    walker = Walker(Dashboard(page, own_server.url).open(), own_server, tmp_path)
    for _ in range(STEPS):
        walker.step()
        walker.check()
