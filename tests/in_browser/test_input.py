"""A mouse, a finger and a keyboard get what they meant."""

import numpy as np
import pytest
from playwright.sync_api import expect

from bayeslin import gallery
from tests.support.browser import drag, offline_page, picture, slider, swipe, thumb, touch, until

CLASSROOM = 'explore(plates["classroom"])'
ONE_POINT = 'explore(plates["3.18"], N=1, edits=[("move", 0, 0.4, 0.5)])'


def edits_after(stage, view):
    """The edits, once a slider step has followed the pointer's messages to the kernel."""
    beta = stage.ask("e.settings['beta']")
    slider(view, "β").press("ArrowLeft")
    until(lambda: stage.ask("e.settings['beta']") != beta)
    return stage.ask("e.settings.get('edits', [])")


def test_settings_survive_the_browser_and_sliders_take_keys(stage):
    view = stage.show('explore(plates["classroom"], noise=0.3125)')
    start = stage.settled(view)
    names = "alpha", "beta", "width", "noise"
    assert [start[name] for name in names] == [0.45, 11.1, 0.125, 0.3125]
    slider(view, "N").press("ArrowRight")
    slider(view, "α").press("ArrowLeft")
    until(lambda: stage.ask("e.settings['N'] == 26 and e.settings['alpha'] < 0.45"))
    assert stage.settled(view)["alpha"] == pytest.approx(10**-0.4, rel=2e-3)
    view.get_by_text("Maximize evidence").press("Enter")
    expect(view.locator(".note")).to_have_text("This is the maximum of the evidence.")
    stage.settled(view)
    assert view.locator(".note").text_content()  # no echo of the sliders has wiped it
    view.get_by_text("Reset").click()
    until(lambda: stage.settled(view) == start)
    description = gallery.plates()["classroom"].description
    expect(view.get_by_role("img")).to_have_attribute("aria-label", description)


def test_what_is_typed_replaces_the_number_or_is_refused_in_words(stage):
    view, keyboard = stage.show(CLASSROOM), stage.page.keyboard
    view.get_by_label("N, as a number").click()
    keyboard.type("4\n")
    until(lambda: stage.ask("e.settings['N']") == 4)
    view.get_by_label("β, as a number").click()
    keyboard.type("1,5\n")
    expect(view.locator(".error")).to_contain_text("a comma")
    expect(view.get_by_label("β, as a number")).to_have_value("11.1")
    assert stage.ask("e.settings['beta']") == 11.1
    view.get_by_label("β, as a number").click()
    keyboard.type("10,000\n")
    until(lambda: stage.ask("e.settings['beta']") == 10_000)


def test_enter_does_not_end_the_typing_while_an_input_method_is_composing(stage):
    field = stage.show(CLASSROOM).get_by_label("N, as a number")
    field.fill("4")
    for composing in {"isComposing": True}, {"keyCode": 229}:  # the second is Safari's
        field.dispatch_event("keydown", {"key": "Enter", **composing})
        expect(field).to_be_focused()
    field.press("Enter")
    until(lambda: stage.ask("e.settings['N']") == 4)


def test_adding_dragging_and_removing_a_point(stage):
    page, view = stage.page, stage.show(CLASSROOM)
    book, here, there = picture(view), stage.place(view, 0.2, -1), stage.place(view, 0.7, 1)
    page.mouse.click(*here)
    until(lambda: stage.ask("e.settings['N']") == 26)
    page.wait_for_timeout(500)  # longer than a double click
    added = until(lambda: picture(view) != book and picture(view))
    drag(page, here, there - here, release=False)
    until(lambda: stage.ask("e.settings['edits'][-1][2:]") == pytest.approx([0.7, 1], abs=0.02))
    until(lambda: picture(view) != added)  # while the button is still down
    page.mouse.up()
    page.mouse.dblclick(*there)
    until(lambda: picture(view) == book)

    for button, modifiers in ("right", []), ("left", ["Control"]):
        page.mouse.click(*here)
        until(lambda: stage.ask("e.settings['N']") == 26)
        box = view.locator("canvas").bounding_box()
        at = {"x": here[0] - box["x"], "y": here[1] - box["y"]}
        view.locator("canvas").click(position=at, button=button, modifiers=modifiers)
        until(lambda: stage.ask("e.settings['N']") == 25)

    view = stage.show('explore(plates["3.24"])')
    start, end = (stage.place(view, x, 0) for x in (0, 0.5))
    drag(page, start, end - start, steps=20)
    until(lambda: stage.ask("e.settings['slice']") == pytest.approx(0.5, abs=0.01))


def test_an_overshoot_leaves_the_point_at_the_edge_with_its_x(stage):
    view = stage.show(ONE_POINT)
    top = stage.ask("e._panel.view.figure.axes[0].get_ylim()[1]")
    start = stage.place(view, 0.4, 0.5) + np.array([6, 0])  # not quite on it
    drag(stage.page, start, (0, stage.place(view, 0.4, top)[1] - start[1] - 60))
    assert edits_after(stage, view) == [["move", 0, 0.4, pytest.approx(top)]]


def test_a_finger_drags_and_taps_and_a_pinch_changes_nothing(stage):
    page, view = stage.page, stage.show(ONE_POINT)
    here, there = stage.place(view, 0.4, 0.5), stage.place(view, 0.7, -0.8)
    touch(page, *([place] for place in np.linspace(here, there, 5)))
    moved = edits_after(stage, view)
    assert moved == [["move", 0, pytest.approx(0.7, abs=0.01), pytest.approx(-0.8, abs=0.02)]]

    touch(page, [here, here + 90], [here + 15, here + 75], [here + 30, here + 60])
    touch(page, [there], [there + 3])  # a tap with a wobble
    assert edits_after(stage, view) == moved

    page.wait_for_timeout(500)
    touch(page, [here])
    until(lambda: stage.ask("e.settings['N']") == 2)
    touch(page, [there], [there + 3])
    touch(page, [there + 3], [there])
    until(lambda: stage.ask("e.settings['edits'][-1]") == ["remove", 0])


def test_points_can_be_edited_from_the_keyboard(stage):
    page, view = stage.page, stage.show(ONE_POINT)
    cells = page.locator(".jp-Cell").count()
    slider(view, "N").press("Shift+Tab")
    expect(view.locator(".keys")).to_be_visible()
    for key in "n", "Shift+ArrowUp":
        page.keyboard.press(key)
    expect(view.locator(".note")).to_contain_text("Point 1 of 1: x = 0.4, t = 0.8")
    expect(view.locator(".ring")).to_be_visible()
    for key, N in ("a", 2), ("Delete", 1):
        page.keyboard.press(key)
        until(lambda N=N: stage.ask("e.settings['N']") == N)
    assert page.locator(".jp-Cell").count() == cells  # JupyterLab's own A adds a cell


def test_a_fast_drag_ends_on_the_last_value_with_no_queue_and_no_blank(stage):
    slow = "lambda *a: [frames.append(1), __import__('time').sleep(0.1), room.marks(*a)][2]"
    stage.ask("[frames := [], (room := plates['classroom']).name]")
    page = stage.page
    view = stage.show(f"explore(__import__('dataclasses').replace(room, marks={slow}))")
    view.locator("canvas").evaluate("""canvas => {
        window.blank = 0;
        const small = new OffscreenCanvas(64, 32).getContext('2d');
        (function watch() {
            small.drawImage(canvas, 0, 0, 64, 32);
            const { data } = small.getImageData(0, 0, 64, 32);
            if (!data.some((red, i) => i % 4 == 0 && red > data[i + 1] + 20)) blank++;
            if (canvas.isConnected) requestAnimationFrame(watch);
        })() }""")
    drag(page, thumb(view, "α"), (-200, 0), steps=90)
    drag(page, stage.place(view, 0.2, -1), (200, -60), steps=90)
    page.wait_for_timeout(500)
    assert stage.ask("len(frames)") < 120  # of 180 moves
    assert stage.settled(view)["alpha"] == pytest.approx(1e-6)
    assert page.evaluate("blank") == 0


def test_copy_says_how_it_went_and_the_line_stays_current(stage):
    page, view = stage.page, stage.show(CLASSROOM)
    confirmation, line = (
        view.locator(".bayeslin-confirmation"),
        view.get_by_label("This view as Python"),
    )
    view.get_by_text("More").click()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    view.get_by_text("Copy as Python").click()
    expect(confirmation).to_have_text("Copied:")
    assert page.evaluate("navigator.clipboard.readText()") == stage.ask("e.code")
    slider(view, "N").press("ArrowRight")
    expect(confirmation).to_contain_text("Changed since")
    assert line.input_value() == stage.ask("e.code") and "N=26" in line.input_value()
    page.context.clear_permissions()
    page.context.grant_permissions([])
    view.get_by_text("Copy as Python").click()
    expect(confirmation).to_contain_text("would not copy")


DELAY_THE_NEXT_MESSAGE = """() => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    kernel._sendMessage = (message) => {
        delete kernel._sendMessage;
        setTimeout(() => kernel._sendMessage(message), 300);
    } }"""


def test_save_downloads_only_in_the_tab_that_asked(stage, chromium):
    view = stage.show(CLASSROOM)
    stage.command("docmanager:save")
    other, downloads = offline_page(chromium), []
    other.on("download", downloads.append)
    other.goto(f"{stage.address}/lab/workspaces/other/tree/stage.ipynb?token=test")
    expect(other.locator(".readout")).to_contain_text("γ")

    view.get_by_text("More").click()
    view.locator(".bayeslin-format select").select_option("svg")
    stage.page.evaluate(DELAY_THE_NEXT_MESSAGE)  # messages of two widgets can overtake each other
    with stage.page.expect_download() as download:
        view.get_by_text("Save").click()
    assert b"<svg" in download.value.path().read_bytes()
    expect(view.get_by_role("link")).to_have_text("fig_classroom.svg")
    slider(view, "N").press("ArrowRight")
    expect(other.get_by_label("N, as a number")).to_have_value("26")  # it has heard everything
    assert not downloads and not other.locator(".bayeslin-confirmation a").count()
    other.context.close()


def test_a_click_with_no_data_leaves_a_point_under_the_pointer(stage):
    page, view = stage.page, stage.show('explore(plates["classroom"], N=0)')
    high, low = stage.place(view, 0.3, 2.4), stage.place(view, 0.7, -0.5)  # the axis is ±4.8
    page.mouse.click(*high)
    assert edits_after(stage, view) == [
        ["add", 0, *(pytest.approx(v, abs=0.05) for v in (0.3, 2.4))]
    ]
    assert stage.place(view, 0.3, 2.4) == pytest.approx(high, abs=1)
    drag(page, high, low - high)
    until(lambda: stage.ask("e.settings['edits'][-1][2:]") == pytest.approx([0.7, -0.5], abs=0.05))
    assert stage.place(view, 0.7, -0.5) == pytest.approx(low, abs=1)
    page.mouse.click(*low, button="right")
    until(lambda: stage.ask("e.settings['N']") == 0)


def test_the_cut_off_is_shown_and_typed_as_a_date(stage):
    view = stage.show('explore(plates["forecast"])')
    field = view.get_by_label("cut-off, as a date")
    expect(field).to_have_value("1995-01-01")
    field.fill("1990/6/1")
    field.press("Enter")
    expect(field).to_have_value("1990-06-01")
    assert stage.ask("e.settings['cutoff']") == pytest.approx(1990.414, abs=1e-3)
    slider(view, "cut-off").press("ArrowRight")
    expect(field).to_have_value("1990-08-08")
    assert field.evaluate("field => field.scrollWidth <= field.clientWidth + 1")

    hours = (
        "__import__('pandas').date_range('2024-03-30', periods=72, freq='h', tz='Europe/Berlin')"
    )
    view = stage.show(
        f"explore(plates['3.24'], data=({hours}, range(72)), slice='2024-04-01 09:30')"
    )
    expect(view.get_by_label("input x, as a date")).to_have_value("2024-04-01 09:30")


def test_a_figure_in_a_narrow_notebook_stacks_its_panels_and_a_swipe_adds_no_point(stage):
    page, size = stage.page, stage.page.viewport_size
    view = stage.show('explore(plates["classroom"], N=2)')
    wide = picture(view)
    try:
        page.set_viewport_size({"width": 390, "height": 844})
        until(lambda: view.locator("canvas").evaluate("c => c.height > c.width"))
        view.evaluate("view => view.scrollIntoView()")
        swipe(page, stage.place(view, 0.2, -1), (0, -60))
        assert edits_after(stage, view) == []
        view.evaluate("view => view.scrollIntoView()")
        touch(page, [stage.place(view, 0.2, -1)])
        assert edits_after(stage, view) == [
            ["add", 2, *(pytest.approx(v, abs=0.05) for v in (0.2, -1))]
        ]
    finally:
        page.set_viewport_size(size)
    stage.ask("e.update(N=2, beta=11.1, edits=[])")
    until(lambda: picture(view) == wide)
