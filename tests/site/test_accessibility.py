"""An automated check of accessibility, with axe-core."""

import pytest
from playwright.sync_api import expect

from tests.support import site
from tools.site import node

UNFOLD = """() => {
    for (const fold of document.querySelectorAll('details')) fold.open = true;
    for (const more of document.querySelectorAll('.bayeslin-web [aria-expanded=false]'))
        more.click() }"""
CHECK = """async () => {
    const {violations, passes} = await axe.run({resultTypes: ['violations']});
    return {passed: passes.map(rule => rule.id), violations: violations.map(rule =>
        [rule.id, rule.impact, rule.nodes[0].html.slice(0, 200), rule.nodes[0].failureSummary]) }
}"""
PAGES = (
    "06_predictive.html",
    "numbers.html",
    "formulas.html",
    "search.html?q=3.16",
    "live/3.18.html",
    "zh/index.html",
)


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("path", PAGES)
def test_axe_finds_nothing(path, theme, visit, server):
    server.gate.clear()
    page = visit(path, color_scheme=theme)
    if path.startswith("search"):
        expect(page.locator(".entry")).to_have_count(4)
    expect(page.locator(f"{site.FIGURE}:not([data-state])")).to_have_count(0)
    page.evaluate(UNFOLD)
    page.add_script_tag(path=node.packages() / "axe-core/axe.min.js")
    result = page.evaluate(CHECK)
    assert result["violations"] == []
    assert "color-contrast" in result["passed"]
