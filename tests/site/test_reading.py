"""The book before any figure is touched."""

import json
import re
from html import unescape
from unicodedata import normalize
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from bayeslin import course
from bayeslin.plate.style import styled
from bayeslin.web.front import FrontEnd
from tests.support import legibility, site
from tests.support.site import PHONE
from tools.site import figures, mathml
from tools.site.__main__ import build

LESSONS = ["index.html", *(f"{path.stem}.html" for path in course.lessons()[1:])]
MANUAL = ["live.html", "numbers.html", "formulas.html"]
MANUAL += [f"docs/{path.name}" for path in (site.FOLDER / "docs").glob("*.html")]
SIDEWAYS = """() => {
    const edge = document.documentElement.clientWidth + 1;
    const sticksOut = e => e.getBoundingClientRect().right > edge;
    const scrolls = e => /auto|scroll/.test(getComputedStyle(e).overflowX)
        && e.scrollWidth > e.clientWidth + 1;
    const found = [...document.querySelectorAll('article :not(math *)')]
        .filter(e => sticksOut(e) || scrolls(e)).map(e => e.textContent.slice(0, 60));
    return [document.documentElement.scrollWidth <= edge, found] }"""
# Code may hold dollar signs, as in the labels of a plot. Elsewhere they mark an untypeset formula.
TEXT_WITHOUT_CODE = """article => {
    const copy = article.cloneNode(true);
    copy.querySelectorAll('.highlight pre').forEach(code => code.remove());
    return copy.textContent }"""


def test_no_link_is_broken_and_none_loads_from_another_host():
    pages = [
        p for p in site.FOLDER.rglob("*.html") if "lite" not in p.relative_to(site.FOLDER).parts
    ]
    assert len(pages) > 70
    for page in pages:
        text = page.read_text("utf-8")
        links = re.findall(r'<(\w+)[^>]*? (?:href|src|srcset)="([^"]*)"', text)
        for spec in map(json.loads, map(unescape, re.findall('data-figure="(.*?)"', text))):
            frames = (f"-{s}-{t}.frames" for s in ("wide", "narrow") for t in ("light", "dark"))
            links += [("img", spec["files"] + ending) for ending in frames]
            links += [("a", spec["page"])] * bool(spec["page"] and not spec["own_page"])
        for tag, link in links:
            place = urlsplit(unescape(link))
            if place.scheme:
                assert tag == "a", (page, link)
                continue
            target = (page.parent / unquote(place.path)).resolve() if place.path else page
            assert target.is_file() and target.is_relative_to(site.FOLDER), (page, link)
            if place.fragment:
                assert f'id="{unquote(place.fragment)}"' in target.read_text("utf-8"), (page, link)
            if place.query.startswith("path="):
                assert (site.FOLDER / "lite/files" / place.query[5:]).is_file(), (page, link)


@pytest.mark.parametrize("path", LESSONS)
def test_a_lesson_is_light_and_fits_a_laptop_and_a_phone(path, visit, server):
    server.gate.clear()  # so that the figures stay as they are first seen
    for options in PHONE | {"color_scheme": "dark"}, {"viewport": {"width": 1280, "height": 800}}:
        server.sent.clear()
        page = visit(path, **options)
        page.evaluate("document.querySelectorAll('details').forEach(answer => answer.open = true)")
        site.load_pictures(page)
        if "is_mobile" in options:
            assert 2e5 < sum(server.sent) < 3e6 and not page.workers
        assert page.evaluate(SIDEWAYS) == [True, []]
        assert "$" not in page.locator("article").evaluate(TEXT_WITHOUT_CODE)
        shown = page.locator(".still img:visible")
        assert shown.count() == page.locator(site.FIGURE).count() > 0
        kind = "narrow-dark" if "is_mobile" in options else "wide-light"
        assert all(kind in url for url in shown.evaluate_all("all => all.map(i => i.currentSrc)"))
        tracks = page.get_by_role("slider").evaluate_all(
            "all => all.map(s => [s.offsetWidth, s.offsetHeight])"
        )
        assert all(w >= 120 and h >= (44 if "is_mobile" in options else 24) for w, h in tracks)
        expect(page.get_by_role("link", name="Open as notebook").first).to_be_visible()
        page.close()


@pytest.mark.parametrize("name", figures.pages())
def test_a_figures_text_is_legible_and_uncovered_on_a_phone(name):
    figure = FrontEnd(figures.page_recipe(figures.pages()[name]), narrow=True).view.figure
    with styled(figure.rc):
        found = legibility.texts(figure)
    assert not legibility.problems(found, figure.bbox)
    pixels_to_a_point = 358 / figure.get_figwidth() / 72  # within the margins of 390 pixels
    assert min(text.get_size() for text in found) * pixels_to_a_point > 9


@pytest.mark.parametrize(
    ("latex", "pieces"),
    [
        (r"p(t, w, x)\,p(w, x) - q", ["p(t,w,x) × p(w,x)", "−q"]),
        (r"\int p(t, w)\,\mathrm{d}w", ["∫p(t,w)dw"]),
        (r"\frac{M + 1}{2}\ln\left|A + B + C\right|", ["M+12 × ln|A+B+C|"]),
        (r"p(t, w, x)\iint\left[\int p(t, w)\right]", ["p(t,w,x)∬[∫p(t,w)]"]),
        (r"\underbrace{p(t, w)}_a\;\underbrace{-\;p(t, w)}_b", ["p(t,w)a−p(t,w)b"]),
    ],
)
def test_a_formula_shows_a_times_sign_only_between_factors(latex, pieces):
    terms = re.findall('"term">(.*?)</span>', mathml.typeset(latex, display=True))
    found = [re.sub("<.*?>|\u2061", "", term).replace("&shy;", " × ") for term in terms]
    assert found == pieces


@pytest.mark.parametrize("theirs", [[".nojekyll", "CNAME"], [".bayeslin-site", ".git"]])
def test_a_build_leaves_someone_elses_folder_alone(theirs, tmp_path):
    for name in theirs:
        (tmp_path / name).touch()
    with pytest.raises(ValueError, match="more than a built site"):
        build(tmp_path, None)
    assert {path.name for path in tmp_path.iterdir()} == set(theirs)


def test_the_manual_fits_a_phone(visit):
    for path in MANUAL:
        assert visit(path, **PHONE).evaluate(SIDEWAYS) == [True, []], path


def test_the_notation_has_subscripts_and_no_underscores(visit):
    table = visit("docs/notation.html").locator("table").first
    assert not re.search("[_$]", re.sub("<code.*?</code>|<.*?>", "", table.inner_html()))
    assert "mN" in [normalize("NFKC", text) for text in table.locator("msub").all_text_contents()]


def test_search_answers_and_themes(visit, server):
    server.gate.clear()
    page = visit("search.html?q=parcel")
    page.locator("#search-results").get_by_role("link", name="A toolbox").first.click()
    answer = page.get_by_text("and its width does not change")
    expect(answer).to_be_hidden()
    page.get_by_text("Answer: a surprising reading").click()
    expect(answer).to_be_visible()
    assert page.locator("math").count() > 100
    faces = page.evaluate("document.fonts.ready.then(f => [...f].map(e => [e.family, e.status]))")
    assert ["STIX Two Math", "loaded"] in faces and ["zh letters", "unloaded"] in faces
    page.locator(".theme-toggle:visible").click()
    pictures = page.locator(site.FIGURE).count()
    assert pictures > 0
    expect(page.locator(".still .night img:visible")).to_have_count(pictures)
    expect(page.locator(".still .day img:visible")).to_have_count(0)


def test_without_scripts_the_text_and_pictures_are_there(visit):
    page = visit("06_predictive.html", java_script_enabled=False)
    expect(page.locator(".still .day img").first).to_be_visible()
    expect(page.get_by_text("need JavaScript").first).to_be_visible()
