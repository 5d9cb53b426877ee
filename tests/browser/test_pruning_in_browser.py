"""Clicks on the Pruning page."""

from playwright.sync_api import expect


def test_a_clicked_fork_gives_its_reason(dashboard):
    reason = dashboard.open("pruning", sample="late", pruning="chi-square").page.locator(".tv-reason")
    expect(dashboard.press("Next").page.locator(".tv-heading")).to_contain_text("Step 2 of 8: Travel")
    expect(reason).to_contain_text("= 1.500With 1 degree of freedom, p = 0.221")
    expect(dashboard.click_node(0).page.locator(".tv-heading")).to_contain_text("Step 8 of 8: Alarm")
    expect(reason).to_contain_text("It is kept")


def test_a_dot_on_the_path_shows_its_tree(dashboard):
    dashboard.open("pruning", sample="late", pruning="cost-complexity").click_point("path", trace=0, point=1)
    expect(dashboard.page.locator(".tv-text")).to_contain_text("α = 0.0111. That gives 6 leaves")
    expect(dashboard.click_node(0).panel).to_contain_text("Its α = (24 − 16) ÷ 30 rows ÷ 1 = 0.267")
    expect(dashboard.panel.get_by_role("img", name="The whole path")).to_be_visible()


def test_the_overfitting_curve_sets_the_size_and_the_method(dashboard):
    dashboard.open("pruning", view="Overfitting")
    for leaves in (4, 2, 4):
        expect(dashboard.click_point("overfitting", trace=0, point=leaves - 1).headline).to_contain_text(
            f"Your tree of {leaves} leaves"
        )
        assert f"pruning=size&leaves={leaves}" in dashboard.page.url
    assert "pruning=chi-square" in dashboard.click_point("overfitting", trace=8, point=0).page.url


def test_a_tree_pruned_by_hand_downloads(dashboard):
    dashboard.open("pruning", sample="late", view="By hand").click_node(2).press("Cut").press("Download")
    assert dashboard.download("Printed tree (text)").decode().endswith("Alarm = on : early\n")
    assert b"pruned by hand" in dashboard.settle().press("Download").download("Report to hand in (HTML)")
    assert dashboard.settle().press("Download").download("This view (PNG)").startswith(b"\x89PNG")
