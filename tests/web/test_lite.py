"""A lesson in JupyterLite, as a student reaches it."""

from playwright.sync_api import expect

from bayeslin import gallery
from bayeslin.plate.settings import describe

from .. import browser

RIGHT = """def variance_drop(S, phi, u, beta, count):
    return (phi @ S @ u) ** 2 / (1 / (count * beta) + u @ S @ u)
tasks["variance-drop"].check(variance_drop)"""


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

    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")  # by autosave
    page.reload()
    expect(cell).to_contain_text("count * beta")
    expect(cell).to_contain_text("Correct, on all")
