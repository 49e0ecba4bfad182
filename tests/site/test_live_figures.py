"""Figures that run in the browser's Python, against the same plates in ours."""

import re

import pytest
from playwright.sync_api import expect

from bayeslin import gallery
from bayeslin.plate import Slider
from bayeslin.plate.readout import describe
from tests.support import browser, site
from tests.support.browser import drag, picture, slider, thumb, until
from tests.support.links import read_link
from tests.support.site import PHONE, button, enter, expect_readout, field
from tools.site.figures import pages

PLATES = gallery.plates()


def test_every_plate_starts_and_gives_the_readout_that_cpython_gives(visit):
    """All the full-screen pages' figures on one page, so that Python starts once."""
    texts = [(site.FOLDER / "live" / f"{name}.html").read_text("utf-8") for name in pages()]
    figures = "".join(re.search("<main>(.*)</main>", text)[1] for text in texts)
    page = visit("live/classroom.html")
    whole = re.sub("<main>.*</main>", lambda _: figures, texts[0])
    page.route("**/all.html", lambda route: route.fulfill(body=whole, content_type="text/html"))
    page.goto(page.url.replace("classroom.html", "all.html"))
    for number, plate in enumerate(pages().values()):
        figure = page.locator(site.FIGURE).nth(number)
        name, control = next(c for c in plate.controls.items() if isinstance(c[1], Slider))
        # The readout must change, because that is how the test knows that the frame has come.
        usual = describe(plate.readout(), {})
        value = next(
            v for v in control.spread(4)[1:] if describe(plate.readout(**{name: v}), {}) != usual
        )
        button(figure, "More").click()
        enter(figure, control.label, value)
        expect_readout(site.wait_until_live(figure), plate, **{name: value})
        moved = picture(figure)
        button(figure, "Reset").click()
        expect_readout(figure, plate)
        until(lambda: picture(figure) != moved)  # noqa: B023
    assert len(page.workers) == 1


def test_a_lesson_answers_while_python_loads_and_then_works_as_in_a_notebook(visit, server):
    server.gate.clear()
    page, plate = visit("06_predictive.html"), PLATES["3.18"].styled(readout=["narrowest_sd"])
    figure = page.locator(site.FIGURE).nth(3)  # the question that starts at N = 10
    expect_readout(figure, plate, N=10)
    slider(figure, "N").press("End")
    expect_readout(figure, plate, N=200)
    expect(figure.locator(".waiting")).to_contain_text("recorded frame, for N = 200")
    expect(figure.get_by_role("progressbar")).to_be_visible()
    recorded = picture(figure)
    slider(figure, "N").press("ArrowLeft")
    enter(figure, "β", 3)
    expect(figure.locator(".pending")).to_be_visible()
    expect(figure.locator("a.link")).to_have_attribute("inert", "")
    server.gate.set()
    expect_readout(site.wait_until_live(figure), plate, N=199, beta=3)
    assert picture(figure) != recorded and len(page.workers) == 1
    expect(figure.locator(".waiting")).to_be_hidden()

    button(figure, "Reset").click()
    expect_readout(figure, plate, N=10)
    before = picture(figure)
    drag(page, thumb(figure, "α"), (40, 0), release=False)
    until(lambda: picture(figure) != before)  # while the handle is held
    page.mouse.up()
    enter(figure, "β", "10,000")
    expect_readout(figure, plate, N=10, beta=10_000, alpha=float(field(figure, "α").input_value()))
    enter(figure, "β", "1,5")
    expect(figure.locator(".error")).to_contain_text("a comma can mean")
    expect(field(figure, "β")).to_have_value("10000")
    button(figure, "Reset").click()
    figure.get_by_label("basis", exact=True).select_option("sigmoid")
    button(figure, "More").click()
    button(figure, "New sample").click()
    expect_readout(figure, plate, N=10, basis="sigmoid", seed=1)
    link = figure.get_by_role("link", name="Full screen")
    expect(link).to_have_attribute("href", "live/3.18.html#N=10&basis=sigmoid&seed=1")
    for kind, start in ("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<?xml"):
        figure.get_by_label("as", exact=True).select_option(kind)
        with page.expect_download() as saved:
            button(figure, "Save").click()
        assert saved.value.suggested_filename == f"fig_3_18.{kind}"
        assert saved.value.path().read_bytes().startswith(start)

    page.locator(".theme-toggle:visible").click()
    until(lambda: browser.pixels(picture(figure))[0, 0].max() < 30)


def test_a_link_restores_a_view_with_an_edited_point(visit):
    page = visit(
        "live/classroom.html",
        permissions=["clipboard-read", "clipboard-write"],
        viewport={"width": 1280, "height": 720},
    )
    figure, plate = page.locator(site.FIGURE), PLATES["classroom"]
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    box = figure.locator("canvas").bounding_box()
    place = box["x"] + 0.35 * box["width"], box["y"] + 0.2 * box["height"]
    page.mouse.click(*place)  # before Python is there
    site.wait_until_live(figure)
    page.wait_for_timeout(500)  # or it would be a double-click
    drag(page, place, (0, 25))
    button(figure, "Maximize evidence").click()
    until(lambda: page.evaluate("location.hash.includes('alpha')"))
    button(figure, "Copy link").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    settings = read_link(plate, link.partition("#")[2])
    assert settings["N"] == 26 and settings["edits"][0][0] == "add"
    expect_readout(figure, plate, **settings)

    other = visit(link.partition(site.UNDER)[2], viewport=page.viewport_size)
    copy = site.wait_until_live(other.locator(site.FIGURE))
    expect_readout(copy, plate, **settings)
    assert picture(copy) == picture(figure) and other.url == link
    expect(slider(copy, "N")).to_have_value("26")

    other.goto(link.partition("#")[0] + "#basis=<img src=x onerror=alert(1)>&N=3")
    expect(copy.locator(".error")).to_contain_text("This link is damaged")
    expect(copy.locator(".error")).to_contain_text("<img src=x")
    expect_readout(copy, plate, N=3)
    assert not copy.locator(".error img").count()


def test_on_a_phone_with_a_lessons_own_data_and_moved_point(visit):
    page = visit("16_classroom.html", **PHONE)
    for number in 3, 4:
        figure = page.locator(site.FIGURE).nth(number)
        stored = figure.locator(".readout").text_content()
        track = figure.get_by_role("slider").first
        track.scroll_into_view_if_needed()
        x, y = thumb(figure, track.get_attribute("aria-label"))
        way = -1 if x > 200 else 1
        browser.touch(page, *([(x + way * step, y)] for step in (0, 20, 40)))
        expect(site.wait_until_live(figure).locator(".readout")).not_to_have_text(stored)
        button(figure, "Reset").tap()
        expect(figure.locator(".readout")).to_have_text(stored)
    canvas = page.locator(site.FIGURE).nth(4).locator("canvas")
    assert canvas.evaluate("canvas => canvas.height > canvas.width")  # its panels are stacked
    page.set_viewport_size({"width": 800, "height": 390})
    until(lambda: canvas.evaluate("canvas => canvas.height < canvas.width"))


@pytest.mark.parametrize("missing", ["script-", "wasm-", "numerics-", "figures-"])
def test_if_python_cannot_load_the_page_says_why_and_the_pictures_stay(missing, visit, server):
    server.withheld.append(missing)
    page = visit("09_model_comparison.html")
    for figure in page.locator(site.FIGURE).all()[:2]:
        figure.locator("canvas").click(position={"x": 3, "y": 3})
        expect(figure.locator(".waiting")).to_contain_text(re.compile(f"could not run.*{missing}"))
        expect(figure.locator(".still .day img")).to_be_visible()
    slider(figure, "N").press("End")
    expect_readout(figure, PLATES["3.26"], N=200)


def test_one_figures_failure_leaves_the_others_live(visit, server):
    server.withheld.append("tables-")
    first, *_, own_data, _ = visit("16_classroom.html").locator(site.FIGURE).all()
    slider(own_data, "N").press("Home")
    expect(own_data.locator(".waiting")).to_contain_text(re.compile("could not run.*tables-"))
    enter(first, "β", 3)
    expect_readout(site.wait_until_live(first), PLATES["classroom"], beta=3)
