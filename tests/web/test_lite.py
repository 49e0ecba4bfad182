"""A lesson in JupyterLite, as a student reaches it."""

import pytest
from playwright.sync_api import expect

from bayeslin import gallery
from bayeslin.plate.settings import describe

from .. import browser

RIGHT = """def variance_drop(S, phi, u, beta, count):
    return (phi @ S @ u) ** 2 / (1 / (count * beta) + u @ S @ u)
tasks["variance-drop"].check(variance_drop)"""
SAVED = "!jupyterapp.shell.currentWidget.context.model.dirty"
WRITE = """() => jupyterapp.serviceManager.contents.save(
    'notes.txt', {type: 'file', format: 'text', content: 'def variance_drop'})"""
# The next save stops between its write and its end, until `release` is called.
HOLD = """() => {
    const files = jupyterapp.serviceManager.contents, save = files.save;
    files.save = async (...given) => {
        files.save = save;
        const written = await files.save(...given);
        await new Promise(go => { window.release = go });
        return written } }"""


class Lite(browser.Notebook):
    def __init__(self, page):
        self.page = page
        self.idle()


def test_a_lesson_runs_a_task_is_passed_and_the_work_is_kept(visit):
    page = visit("06_predictive.html")
    page.set_default_timeout(180_000)
    page.get_by_role("link", name="Open as notebook").first.click()
    notebook = Lite(page).run_all()
    view, plate = notebook.view(), gallery.plates()["3.17"]
    expect(view.locator(".readout")).to_have_text(describe(plate.readout()))
    for label, exact in ("α", "0.45"), ("β", "11.1"):
        expect(view.get_by_label(f"{label}, as a number")).to_have_value(exact)
    browser.slider(view, "N").press("ArrowRight")
    expect(view.locator(".readout")).to_have_text(describe(plate.readout(N=5)))

    cell = page.locator(".jp-CodeCell", has_text="def variance_drop")
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(RIGHT)
    page.keyboard.press("Shift+Enter")
    expect(cell).to_contain_text("Correct, on all")
    every = "[n for n, task in exercise.tasks().items() if not task.check(task.reference)]"
    assert notebook.ask(every) == []
    assert "def gain(" in notebook.ask("exercise.tasks()['gain'].solution()")

    page.wait_for_function(SAVED)  # by autosave
    page.reload()
    expect(cell).to_contain_text("count * beta")
    expect(cell).to_contain_text("Correct, on all")


def type_during_a_save(visit, app, name):
    """The page, with a save held open, its editor, and its address."""
    page = visit("lite/tree/index.html")
    page.set_default_timeout(180_000)
    page.get_by_text("06_predictive.ipynb").wait_for()
    page.evaluate(WRITE)
    address = f"{page.url.partition('lite/')[0]}lite/{app}/index.html?path={name}"
    page.goto(address)
    if app != "edit":
        Lite(page)  # a kernel that starts later changes the notebook, and so saves it again
    editor = page.locator(".cm-content", has_text="def variance_drop")
    editor.click()
    page.keyboard.press("Control+End")
    page.wait_for_function(SAVED)
    page.evaluate(HOLD)
    page.keyboard.insert_text("  # before")
    page.wait_for_function("window.release !== undefined")
    page.keyboard.insert_text(" and during")
    return page, editor, address


@pytest.mark.parametrize(
    ("app", "name"),
    [("notebooks", "06_predictive.ipynb"), ("lab", "06_predictive.ipynb"), ("edit", "notes.txt")],
)
def test_what_is_typed_during_a_save_is_kept(visit, app, name):
    page, editor, address = type_during_a_save(visit, app, name)
    page.evaluate("release()")
    page.wait_for_function(SAVED)
    page.goto(address)
    assert "# before and during" in editor.inner_text()


def test_saving_during_an_autosave_is_no_conflict(visit):
    page, editor, address = type_during_a_save(visit, "edit", "notes.txt")
    page.keyboard.press("Control+s")
    page.wait_for_timeout(1000)  # time for the second save to overtake the first
    page.evaluate("release()")
    page.wait_for_function(SAVED)
    assert page.get_by_role("dialog").all_inner_texts() == []
    page.goto(address)
    assert "# before and during" in editor.inner_text()


def test_a_real_conflict_is_asked_about_until_it_is_settled(visit):
    page, editor, address = type_during_a_save(visit, "edit", "notes.txt")
    page.evaluate("release()")
    page.wait_for_function(SAVED)
    page.wait_for_timeout(1000)  # writes within half a second of each other count as one
    page.evaluate(WRITE)  # as another tab would
    page.keyboard.insert_text(" and after")
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Overwrite").click()
    page.wait_for_function(SAVED)
    page.goto(address)
    assert "# before and during and after" in editor.inner_text()
