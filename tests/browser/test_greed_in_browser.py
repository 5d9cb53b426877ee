import treeviz
from tests.server import SAMPLE_FILES


def test_a_point_picks_the_depth_and_the_two_trees_open_where_they_part(dashboard):
    exam = treeviz.load(*SAMPLE_FILES)
    greedy, best = (treeviz.grow(exam, name, max_depth=6).accuracy for name in ("information-gain", "optimal"))
    dashboard.open("compare", view="How much does greed cost?").click_point("greed.train", -1, 5)
    assert all(
        f"{each[name]:.2%}" in dashboard.headline.inner_text() for each in (greedy, best) for name in ("train", "test")
    )
    dashboard.press("See where they part")
    assert dashboard.headline.inner_text().startswith("A and B first differ")
    assert all(
        dashboard.page.get_by_text(f"depth 6, {each['test']:.2%} on test").count() == 1 for each in (greedy, best)
    )


def test_the_panel_draws_the_split_on_the_curves_of_impurity(dashboard):
    chart = dashboard.open(sample="tennis", heuristic="misclassification", node=0).panel.locator(".chosen .impurity")
    assert "Error(node)" in dashboard.panel.inner_text() and "0.357" in dashboard.panel.inner_text()
    assert chart.locator(".branch").count() == 3 and chart.locator(".gain").bounding_box()["height"] > 10
