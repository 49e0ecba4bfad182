"""The live layer in real JupyterLab and Voila, driven through Chromium."""

import os

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.ndimage import gaussian_filter

from bayeslin import gallery
from bayeslin.plate.settings import describe

from . import browser
from .browser import PRELUDE, handle, middle, picture, pixels, until

PLATES = gallery.plates()
CLASSROOM = 'e = explore(plates["classroom"]); e'
TOLERANCE = 25
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def chromium():
    if not browser.find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "Chromium is not on PATH or named in $CHROMIUM"
        )
    with browser.chromium() as running:
        yield running


@pytest.fixture(scope="module")
def lab(tmp_path_factory, chromium):
    folder = tmp_path_factory.mktemp("lab")
    with browser.serve(folder, "lab", str(folder)) as address:
        yield address, folder


@pytest.fixture
def open_notebook(chromium, lab, request):
    opened = []

    def start(*cells, name=None, **options):
        cells = None if name else [PRELUDE, *cells]
        name = name or f"{request.node.name}.ipynb"
        opened.append(browser.Notebook(chromium, *lab, name, cells, **options))
        return opened[-1]

    yield start
    for notebook in opened:
        notebook.close()


def drag(page, start, by, steps=4, release=True):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + by[0], start[1] + by[1], steps=steps)
    if release:
        page.mouse.up()


def place(notebook, view, x, t, name="e"):
    """Where the point (x, t) of the first panel is on the page."""
    figure = f"{name}._sheet.figure"
    u, v = notebook.ask(
        f"({figure}.axes[0].transData.transform([{x}, {t}]) / {figure}.bbox.size).tolist()"
    )
    box = view.locator("canvas").bounding_box()
    return box["x"] + u * box["width"], box["y"] + (1 - v) * box["height"]


def settled(notebook, view):
    """Wait until the readout is that of the kernel's settings, and the sliders are those too."""

    def agree():
        settings = notebook.ask("e.settings")
        alpha = handle(view, "α").evaluate("h => 10 ** h.closest('.noUi-target').noUiSlider.get()")
        wanted = notebook.ask("e.plate.readout(**e.settings)")
        same = view.locator(".readout").text_content() == describe(wanted)
        return same and alpha == pytest.approx(settings["alpha"], rel=1e-6) and settings

    return until(agree)


def test_a_lesson_shows_its_picture_then_runs_and_follows_a_held_slider(open_notebook):
    notebook = open_notebook(name="02_predictive.ipynb")
    expect(notebook.page.locator(".jp-OutputArea img").first).to_be_attached()
    assert "model not found" not in notebook.page.content()
    view = notebook.run_all().view()
    before = picture(view)
    drag(notebook.page, middle(handle(view, "N")), (30, 0), release=False)
    until(lambda: picture(view) != before)
    assert not notebook.page.errors


def test_settings_survive_the_browser_and_the_keyboard_works(open_notebook):
    notebook = open_notebook('e = explore(plates["classroom"], noise=0.3125); e').run_all()
    view = notebook.view()
    start = settled(notebook, view)
    names = "alpha", "beta", "width", "noise"
    assert [start[name] for name in names] == [0.45, 11.1, 0.125, 0.3125]
    handle(view, "N").press("ArrowRight")
    handle(view, "α").press("ArrowLeft")
    until(lambda: notebook.ask("e.settings['N'] == 26 and e.settings['alpha'] < 0.45"))
    assert settled(notebook, view)["alpha"] == pytest.approx(0.45 / 10**0.1)
    view.get_by_text("Maximize evidence").press("Enter")
    expect(view.locator(".note")).to_have_text("This is the maximum of the evidence.")
    settled(notebook, view)
    assert view.locator(".note").text_content()  # the sliders' echo must not wipe it
    expect(view.get_by_role("img")).to_have_attribute("aria-label", PLATES["classroom"].description)

    view.get_by_text("More").click()
    with notebook.page.expect_download() as download:
        view.get_by_text("Save").click()
    assert download.value.suggested_filename == "fig_classroom.png"
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    view.get_by_text("Copy as Python").click()
    expect(view.locator("input[type=text]")).to_have_value(notebook.ask("e.code"))


def test_adding_dragging_and_removing_a_point(open_notebook):
    notebook = open_notebook(CLASSROOM, 'k = explore(plates["3.24"]); k', has_touch=True).run_all()
    page, view = notebook.page, notebook.view()
    book, here, there = picture(view), place(notebook, view, 0.2, -1), place(notebook, view, 0.7, 1)

    page.mouse.click(*here)
    until(lambda: notebook.ask("e.settings['N']") == 26)
    page.wait_for_timeout(500)  # longer than a double click
    added = until(lambda: picture(view) != book and picture(view))
    drag(page, here, np.subtract(there, here), release=False)
    until(lambda: notebook.ask("e.settings['edits'][-1][2:]") == pytest.approx([0.7, 1], abs=0.02))
    until(lambda: picture(view) != added)  # while the button is still down
    page.mouse.up()
    page.mouse.dblclick(*there)
    until(lambda: picture(view) == book)

    page.touchscreen.tap(*here)
    until(lambda: notebook.ask("e.settings['N']") == 26)
    page.mouse.click(*here, button="right")
    until(lambda: notebook.ask("e.settings['N']") == 25)

    kernel = notebook.view(1)
    start, end = (place(notebook, kernel, x, 0, "k") for x in (0, 0.5))
    drag(page, start, np.subtract(end, start), steps=20)
    until(lambda: notebook.ask("k.settings['slice']") == pytest.approx(0.5, abs=0.01))


def test_a_fast_drag_ends_on_the_last_value_with_no_queue_and_no_blank(open_notebook):
    slow = """
import dataclasses, time
frames = []
def marks(axes, s):
    frames.append(s.alpha)
    time.sleep(0.1)
    return plates["classroom"].marks(axes, s)
e = explore(dataclasses.replace(plates["classroom"], marks=marks)); e"""
    notebook = open_notebook(slow).run_all()
    page, view = notebook.page, notebook.view()
    view.locator("canvas").evaluate("""canvas => {
        window.blank = 0;
        const small = new OffscreenCanvas(64, 32).getContext('2d');
        (function watch() {
            small.drawImage(canvas, 0, 0, 64, 32);
            const { data } = small.getImageData(0, 0, 64, 32);
            if (!data.some((red, i) => i % 4 == 0 && red > data[i + 1] + 20)) blank++;
            requestAnimationFrame(watch);
        })() }""")
    drag(page, middle(handle(view, "α")), (-200, 0), steps=90)
    drag(page, place(notebook, view, 0.2, -1), (200, -60), steps=90)
    page.wait_for_timeout(500)
    assert notebook.ask("len(frames)") < 120  # of 180 moves
    assert settled(notebook, view)["alpha"] == pytest.approx(1e-6)
    assert page.evaluate("blank") == 0


def test_two_explorers_are_independent_and_a_cell_can_run_again(open_notebook):
    notebook = open_notebook(CLASSROOM, 'other = explore(plates["classroom"]); other').run_all()
    page, second, first = notebook.page, notebook.view(1), notebook.view(0)
    book = picture(first)
    drag(page, middle(handle(first, "N")), (30, 0))
    until(lambda: picture(first) != book)
    assert picture(second) == book and notebook.ask("other.settings['N']") == 25

    notebook.start_cell(1)
    until(lambda: notebook.ask("e.settings['N']") == 25)
    expect(page.locator(browser.CANVAS)).to_have_count(2)
    first = notebook.view(0)
    until(lambda: picture(first) == book)
    drag(page, middle(handle(first, "β")), (-30, 0))
    until(lambda: picture(first) != book)
    assert picture(second) == book and not page.errors


def test_dragging_while_another_cell_plots_harms_neither(open_notebook, lab):
    plot = r"""
import io, pathlib
from matplotlib.figure import Figure
def plot(i):
    figure = Figure(figsize=(3, 2))
    figure.subplots().set_title(rf"$\sum_n x_n^{{{i}}}$")
    figure.savefig(buffer := io.BytesIO(), format="raw")
    return hash(buffer.getvalue())
stop, plots = pathlib.Path("stop"), []"""
    busy = "pathlib.Path('busy').touch()\nwhile not stop.exists(): plots.append(plot(len(plots)))"
    notebook = open_notebook(CLASSROOM, plot, busy)
    for cell in range(4):
        notebook.start_cell(cell)
    until((lab[1] / "busy").exists)
    view = notebook.view()
    book = picture(view)
    drag(notebook.page, middle(handle(view, "α")), (-200, 0), steps=60)
    (lab[1] / "stop").touch()
    assert settled(notebook, view)["alpha"] == pytest.approx(1e-6)
    assert picture(view) != book
    assert notebook.ask("plots and plots == [plot(i) for i in range(len(plots))]") is True


def test_the_canvas_is_sharp_and_fits_a_narrow_window(open_notebook):
    size = {"width": 520, "height": 900}
    notebook = open_notebook(CLASSROOM, viewport=size, device_scale_factor=2).run_all()
    view = notebook.view()
    canvas = view.locator("canvas")
    until(lambda: abs(canvas.evaluate("c => c.width - 2 * c.getBoundingClientRect().width")) <= 1)
    assert view.evaluate("v => v.scrollWidth <= v.clientWidth && v.clientWidth < 520")


def test_the_classroom_page_works_offline_on_one_screen(chromium, tmp_path):
    with browser.serve(tmp_path, "classroom") as address:
        page = browser.offline_page(chromium, viewport={"width": 1280, "height": 720})
        page.goto(address)
        view = page.locator(".bayeslin-view")
        expect(view.locator(".readout")).to_contain_text("γ = 7.291")
        assert "import" not in page.inner_text("body")
        assert page.evaluate("""[document.documentElement, ...document.querySelectorAll('body *')]
            .every(e => e.getBoundingClientRect().bottom <= 720.5
                     && e.getBoundingClientRect().right <= 1280.5)""")
        book = picture(view)
        drag(page, middle(handle(view, "N")), (40, 0))
        until(lambda: picture(view) != book)
        assert not page.errors
        page.context.close()


def difference(a, b):
    """The worst local difference in 255ths, once the two rasterizers' edges are blurred away."""
    return np.abs(gaussian_filter((a - b).astype("f4"), (6, 6, 0), truncate=2.5)).max()


def test_every_canvas_matches_matplotlibs_own_rendering(open_notebook):
    stage = """
import base64, ipywidgets
from bayeslin.plate.export import render
box = ipywidgets.Box()
def show(name):
    global e
    e = explore(plates[name])
    e.update(seed=1) if "seed" in e.widgets else e.update(N=20)  # a later frame, not the first
    e.box.layout.flex = f"0 0 {e._canvas.size[0]:.0f}px"
    e.box.layout.max_width = None
    box.children = [e.box.add_class("plate-" + name.replace(".", ""))]
    return base64.b64encode(render(e.plate.figure(**e.settings), "png")).decode()
box"""
    notebook = open_notebook(
        stage, viewport={"width": 1600, "height": 1000}, device_scale_factor=2
    ).run_all()
    found = {}
    for name in PLATES:
        wanted = pixels("data:image/png;base64," + notebook.ask(f"show({name!r})"))
        notebook.page.locator(".plate-" + name.replace(".", "")).wait_for()
        painted = pixels(picture(notebook.view()))
        assert painted.shape == wanted.shape, name
        found[name] = difference(painted, wanted)
        # The measure must notice a picture that is only three CSS pixels out of place.
        assert difference(np.roll(painted, 6, axis=0), wanted) > TOLERANCE, name
    assert max(found.values()) < TOLERANCE, found
