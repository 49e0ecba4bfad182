"""Going to a number of the book."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from bayeslin.gallery.prml import OURS
from tests.support import site
from tests.support.chapter import NUMBERS

# What each entry of the index leads to: the element with that id, or the one that holds it.
DESTINATIONS = """async () => {
    const pages = {}, found = {};
    const read = async url => new DOMParser()
        .parseFromString(await (await fetch(url)).text(), 'text/html');
    for (const entry of document.querySelectorAll('.entry')) {
        const {pathname, hash} = entry.querySelector('a');
        let at = (await (pages[pathname] ??= read(pathname))).getElementById(hash.slice(1));
        if (!at.childNodes.length) at = at.parentElement;
        if (at.matches('section')) at = at.querySelector('h1, h2, h3');
        found[`${entry.dataset.kind} ${entry.dataset.number}`] = {
            lesson: parseInt(pathname.split('/').at(-1)), text: at.textContent,
            heading: at.closest('section').querySelector('h1, h2, h3').textContent,
            recipe: JSON.parse(at.querySelector('.bayeslin-web')?.dataset.figure ?? '{}').recipe,
            words: entry.querySelector('div > :first-child:not(a)').textContent };
    }
    return found }"""
KINDS_MEANT = """async ([queries, script]) => {
    const {readQuery} = await import(script);
    return queries.map(readQuery).map(read => read && [read.number, ...read.kinds].join(' ')) }"""
SECTIONS = {
    "3.1": (2, "Least squares"),
    "3.1.1": (2, "Gaussian noise"),
    "3.1.2": (2, "geometry"),
    "3.1.3": (2, "one point at a time"),
    "3.1.4": (3, "Regularization"),
    "3.1.5": (2, "stations"),
    "3.2": (4, "Bias and variance"),
    "3.3": (5, "The posterior"),
    "3.3.1": (5, "prior over the weights"),
    "3.3.2": (6, "predictive distribution"),
    "3.3.3": (8, "equivalent kernel"),
    "3.4": (9, "Model comparison"),
    "3.5": (13, "fully Bayesian"),
    "3.5.1": (10, "The evidence"),
    "3.5.2": (11, "The best α"),
    "3.5.3": (11, "eigenvectors"),
    "3.6": (14, "fixed bases"),
}


@pytest.fixture(autouse=True)
def _without_python(server):
    server.gate.clear()


def search(page, query):
    page.get_by_role("textbox", name="Search").fill(query)
    page.keyboard.press("Enter")


def labels(page):
    return page.locator("#number-results .entry > a")


def test_every_number_of_the_chapter_leads_to_its_place(visit):
    found = visit("numbers.html").evaluate(DESTINATIONS)
    assert len(NUMBERS) == 17 + 17 + 99 + 24 + 18
    for kind, number in NUMBERS:
        place = found[f"{kind} {number}"]
        assert place["words"].strip() and place["lesson"] not in (None, 16), (kind, number)
        if kind == "section":
            lesson, words = SECTIONS[number]
            assert place["lesson"] == lesson and words in place["text"], number
        elif kind == "equation":
            assert f"({number})" in place["text"] or f"PRML eq. {number}" in place["text"], number
            assert "Notes for readers" not in place["heading"], number
        elif kind == "exercise":
            assert f"(after PRML exercise {number})" in place["text"], number
        else:
            call = place["recipe"].split("\n")[-1]
            source, name = re.search(r"(book|plates)\(?\)?\['(.+?)'\]", call).groups()
            shown = OURS[name] if source == "book" else [name]
            assert (OURS[number][0] if kind == "figure" else number) in shown, (kind, number)


def test_the_ways_to_type_a_number(visit):
    book = "section figure equation exercise"
    meanings = {
        f"3.59 {book} our-figure": ["3.59", " 3.59. ", "3,59", "３．５９"],
        "3.59 equation": ["(3.59)", "eq. 3.59", "Eq 3.59", "eq.3.59", "PRML equation (3.59)"],
        "3.8 figure our-figure": ["figure 3.8", "fig. 3.8", "Fig3.8", "图3.8"],
        "3.8 figure": ["PRML figure 3.8", "the book's fig 3.8", "原书图 3.8", "PRML图3.8"],
        "3.18 our-figure": ["our figure 3.18", "本课程图 3.18"],
        "3.1.4 section": ["§3.1.4", "§ 3.1.4", "section 3.1.4", "Sec. 3.1.4"],
        "3.10 exercise": ["exercise 3.10", "ex 3.10"],
        f"3.8 {book}": ["PRML 3.8"],
        None: ["", "evidence", "lesson 3", "python 3.12", "3.1 3.2", "400", "<b>3.1</b>"],
    }
    page = visit("numbers.html")
    script = page.locator("script[src*=number_search]").evaluate("script => script.src")
    for meaning, queries in meanings.items():
        read = page.evaluate(KINDS_MEANT, [queries, script.replace("_search", "_query")])
        assert read == [meaning] * len(queries), queries


def test_one_meaning_opens_at_once_and_back_returns(visit):
    page = visit("docs/topics.html")
    search(page, "3.59")
    page.wait_for_url("**/06_predictive.html#equation-3-59")
    formula = page.locator(":target")
    expect(formula).to_contain_text("(3.59)")
    expect(formula).to_be_in_viewport(ratio=1)
    expect(formula).to_have_css("outline-style", "solid")
    page.go_back()
    page.wait_for_url("**/docs/topics.html")


def test_a_folded_place_is_opened_on_a_phone(visit):
    page = visit("search.html?q=eq.+3.34", **site.PHONE)
    page.wait_for_url("**/02_least_squares.html#equation-3-34")
    expect(page.locator(":target")).to_be_in_viewport(ratio=1)
    expect(page.locator("article details[open]")).to_have_count(1)


def test_several_meanings_are_listed_with_the_books_first(visit):
    page = visit("search.html?q=3.16")
    book = ["PRML figure 3.16", "PRML eq. 3.16", "PRML exercise 3.16"]
    expect(labels(page)).to_have_text([*book, "Our figure 3.16"])
    search(page, "PRML 3.16")
    expect(labels(page)).to_have_text(book)
    search(page, "figure 3.16")
    expect(labels(page)).to_have_text([book[0], "Our figure 3.16"])
    labels(page).last.click()
    figure = page.locator(".cell:has(> #our-figure-3-16), .cell#our-figure-3-16")
    expect(figure).to_be_in_viewport(ratio=0.5)
    expect(figure).to_have_css("outline-style", "solid")


def test_a_number_that_the_lessons_do_not_have(visit):
    page = visit("search.html?q=4.12")
    message = page.locator("#number-results [role=status]")
    expect(message).to_contain_text("The lessons have no number 4.12.")
    expect(message).to_contain_text("figures 3.1 to 3.17, equations 3.1 to 3.99")
    search(page, "exercise 3.59")
    expect(message).to_contain_text("The lessons have no exercise 3.59.")
    expect(labels(page)).to_have_text(["PRML eq. 3.59"])


def test_text_is_still_searched_for(visit):
    page = visit(f"search.html?q={quote('Occam factor')}")
    expect(page.locator("#search-results a").first).to_contain_text("Model comparison")
    expect(page.locator("#number-results")).to_have_count(0)


def test_a_missing_index_is_reported(visit, server):
    server.withheld.append("numbers.html")
    expect(visit("search.html?q=3.59").get_by_text("could not load the index")).to_be_visible()


def test_each_place_has_its_id_once():
    for path in site.FOLDER.glob("[0-9][0-9]_*.html"):
        ids = re.findall(r' id="([a-z-]+-\d+-[\d-]+)"', path.read_text("utf-8"))
        assert len(ids) == len(set(ids)), path.name
