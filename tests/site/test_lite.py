"""A lesson in JupyterLite, as a student reaches it."""

import json
import os
import shutil
import zipfile

import nbformat
import pytest
from playwright.sync_api import expect

from bayeslin import course, gallery
from tests.support import browser, releases, site

LESSON, NEWER = "06_predictive.ipynb", "06_predictive_edition_2.ipynb"
RIGHT = """def variance_drop(S, phi, u, beta, count):
    return np.square(phi @ S @ u) / (1 / (count * beta) + u @ S @ u)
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

# Autosave then never gets its turn, as if both tabs were typed in at the same moment.
PAUSE = """() => {
    const context = jupyterapp.shell.currentWidget.context, save = context.save;
    context.save = async () => {};
    window.resume = () => (context.save = save)() }"""
# This runs in the release, so it uses the names that the release had.
BUILD = """import sys, pathlib; from tools.site import lite, python
site = pathlib.Path(sys.argv[1])
lite.build(site, site.parent / "work", python.wheel("bayeslin", site / "assets"), local=True)"""


class Lite(browser.Notebook):
    def __init__(self, page):
        self.page = page
        self.idle()


def open_file(page, server, name=LESSON, app="notebooks"):
    """Open a file in this tab, without waiting for its Python."""
    page.set_default_timeout(180_000)
    page.context.set_default_timeout(180_000)  # for the tabs that it opens
    page.goto(f"{server.url}lite/{app}/index.html?path={name}")
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.context?.isReady")
    return page


def append(page, cell, text):
    page.bring_to_front()
    page.locator(".cm-content", has_text=cell).click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(text)


def stored(page, name):
    read = "async name => (await jupyterapp.serviceManager.contents.get(name, {content: true}))"
    return page.evaluate(read + ".content", name)


def wait_until_stored(page, name, *texts):
    browser.until(lambda: all(text in str(stored(page, name)) for text in texts), 180)


def listing(page):
    return {file["name"] for file in stored(page, "")}


def answer(page):
    cell = page.locator(".jp-CodeCell", has_text="def variance_drop")
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(RIGHT)
    page.keyboard.press("Shift+Enter")
    return cell


def test_a_task_is_passed_by_running_its_cell_alone(visit, server):
    page = visit("06_predictive.html")
    page.set_default_timeout(180_000)
    page.get_by_role("link", name="Open as notebook").last.click()
    page.locator(".cm-content", has_text="def variance_drop").wait_for()
    assert set(page.locator(".jp-CodeCell .jp-InputPrompt").all_inner_texts()) == {"[ ]:"}
    cell = answer(page)  # at once, while Python is still starting
    expect(cell).to_contain_text("Correct: your function", timeout=180_000)

    zone = "str(__import__('zoneinfo').ZoneInfo('Asia/Shanghai'))"
    assert Lite(page).ask(f"[{zone}]") == ["Asia/Shanghai"]
    for name in "favicon-busy-1.ico", "favicon-notebook.ico":
        assert browser.fetch(f"{server.url}lite/static/favicons/{name}").read()
    assert [path for path in server.missed if path.startswith(site.UNDER)] == []


def test_a_lesson_runs_a_task_is_passed_and_the_work_is_kept(visit):
    page = visit("06_predictive.html")
    page.set_default_timeout(180_000)
    page.get_by_role("link", name="Open as notebook").first.click()
    notebook = Lite(page).run_all()
    view, plate = notebook.view(), gallery.plates()["3.17"].styled(readout=["narrowest_sd"])
    site.expect_readout(view, plate)
    for label, exact in ("α", "0.45"), ("β", "11.1"):
        expect(view.get_by_label(f"{label}, as a number")).to_have_value(exact)
    browser.slider(view, "N").press("ArrowRight")
    site.expect_readout(view, plate, N=5)

    cell = answer(page)
    expect(cell).to_contain_text("Correct: your function")
    every = "[n for n, task in exercise.tasks().items() if not task.check(task.reference)]"
    assert notebook.ask(every) == []
    assert "def gain(" in notebook.ask("exercise.tasks()['gain'].solution()")

    page.wait_for_function(SAVED)  # by autosave
    page.reload()
    expect(cell).to_contain_text("count * beta")
    expect(cell).to_contain_text("Correct: your function")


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


def test_two_tabs_on_one_lesson_keep_both_answers(visit, server):
    first = open_file(visit("lite/tree/index.html"), server)
    second = open_file(first.context.new_page(), server)
    append(first, "def variance_drop", " # one")
    append(second, "def judge_a_band", " # two")
    wait_until_stored(first, LESSON, "# one", "# two")
    for page in first, second:
        for text in "# one", "# two":
            expect(page.locator(".jp-Notebook")).to_contain_text(text)

    # Both change the same cell before either saves. One also adds a cell, and one deletes a cell.
    count = len(stored(first, LESSON)["cells"])
    for page in first, second:
        page.evaluate(PAUSE)
    append(first, "def band_edges", " # three")
    first.evaluate("jupyterapp.commands.execute('notebook:insert-cell-below').then(() => 0)")
    append(second, "def band_edges", " # four")
    second.evaluate("jupyterapp.shell.currentWidget.model.sharedModel.deleteCell(0)")
    for page in first, second:
        page.evaluate("resume()")
    expect(second.get_by_text("Both versions are kept")).to_be_visible()

    append(first, "def predict_an_average", " # five")  # autosave still works
    wait_until_stored(first, LESSON, "# one", "# two", "# three", "# four", "# five")
    assert len(stored(first, LESSON)["cells"]) == count + 1
    assert first.get_by_role("dialog").count() == second.get_by_role("dialog").count() == 0


def test_two_tabs_on_a_text_file_keep_both_versions(visit, server):
    first = visit("lite/tree/index.html")
    first.get_by_text(LESSON).wait_for()
    first.evaluate(WRITE)
    tabs = [open_file(p, server, "notes.txt", "edit") for p in (first, first.context.new_page())]
    append(first, "def", " # shared")
    expect(tabs[1].locator(".cm-content")).to_contain_text("# shared")
    for page, text in zip(tabs, [" # one", " # two"], strict=True):
        page.evaluate(PAUSE)
        append(page, "def", text)
    for page in tabs:
        page.evaluate("resume()")
    expect(tabs[1].get_by_text("kept as notes_other_tab_1.txt")).to_be_visible()
    assert stored(first, "notes_other_tab_1.txt") == "def variance_drop # shared # one"
    assert stored(first, "notes.txt") == "def variance_drop # shared # two"


def test_an_open_lesson_is_saved_again_after_its_stored_copy_has_gone(visit, server):
    page = open_file(visit("lite/tree/index.html"), server)
    append(page, "def variance_drop", " # before")
    wait_until_stored(page, LESSON, "# before")
    page.evaluate("name => jupyterapp.serviceManager.contents.delete(name)", LESSON)
    append(page, "def judge_a_band", " # after")
    wait_until_stored(page, LESSON, "# before", "# after")


def test_one_click_on_a_phone_downloads_all_of_the_work(visit, server, tmp_path):
    page = visit("lite/tree/index.html", viewport={"width": 390, "height": 800})
    page.get_by_text(LESSON).wait_for()
    page.evaluate(
        """async () => {
            const files = jupyterapp.serviceManager.contents;
            const { path } = await files.newUntitled({type: 'directory'});
            await files.save(path + '/数据.png',
                {name: '数据.png', type: 'file', format: 'base64', content: 'AP+A'}) }"""
    )
    page.evaluate(WRITE)
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    open_file(page, server).evaluate(PAUSE)
    assert page.evaluate("window.asked")
    append(page, "def variance_drop", " # not saved yet: α")

    button = page.get_by_role("button", name="Download my work")
    expect(button).to_be_in_viewport(ratio=1)
    with page.expect_download() as download:
        button.click()
    download.value.save_as(tmp_path / "work.zip")
    with zipfile.ZipFile(tmp_path / "work.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    notebook = nbformat.reads(files.pop(LESSON).decode(), 4)
    assert any(cell.source.endswith("# not saved yet: α") for cell in notebook.cells)
    assert files == {"notes.txt": b"def variance_drop", "Untitled Folder/数据.png": b"\0\xff\x80"}
    # JupyterLite asks whether the site has files in the student's folder too.
    server.missed[:] = [path for path in server.missed if "Untitled" not in path]


def test_work_saved_by_the_last_release_is_kept_and_gets_a_newer_edition_beside_it(
    visit, server, tmp_path, monkeypatch
):
    release = releases.unpack(releases.SECOND, tmp_path / "release")
    releases.run(release, BUILD, old := tmp_path / "old")
    (old / "pyodide").symlink_to(site.FOLDER / "pyodide")
    new = shutil.copytree(site.FOLDER, tmp_path / "new", copy_function=os.symlink)
    (new / "assets").symlink_to(old / "assets")  # the old page's kernel may still be starting

    def publish(folder, page):
        monkeypatch.setattr(server, "folder", folder)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    def revise(words):
        lesson = course.read(release / "notebooks" / LESSON)
        lesson["cells"][0]["source"].append(words)
        (source := tmp_path / LESSON).write_text(json.dumps(lesson))
        (new / "lite/files" / LESSON).unlink()
        served = nbformat.reads(
            json.dumps(course.student_copy(source.name, course.read(source))), 4
        )
        (new / "lite/files" / LESSON).write_text(json.dumps(served))
        publish(new, page)

    def sources(name):
        return [course.source(cell) for cell in stored(page, name)["cells"]]

    monkeypatch.setattr(server, "folder", old)
    page = open_file(visit("lite/tree/index.html"), server)
    append(page, "def variance_drop", " # my answer")
    wait_until_stored(page, LESSON, "# my answer")
    work, before = sources(LESSON), listing(page)
    added = {p.name for p in course.lessons() if not (release / "notebooks" / p.name).exists()}
    page.on("dialog", lambda dialog: dialog.accept())  # a kernel's start may not be saved yet

    revise(" Revised.")
    open_file(page, server)
    expect(page.locator(".jp-Notebook")).to_contain_text("# my answer")
    expect(page.get_by_text(f"has a newer edition, {NEWER}")).to_be_visible()
    assert listing(page) - before == {NEWER, *added} and sources(LESSON) == work

    # The next visit announces and copies nothing, and still leads to the newer edition.
    button = open_file(page, server).get_by_role("button", name="Open the newer edition")
    expect(button).to_be_visible()
    assert not page.get_by_text("has a newer edition").count()
    with page.context.expect_page() as opened:
        button.click()
    append(opened.value, "def variance_drop", " # my second answer")
    expect(opened.value.locator(".jp-Notebook")).to_contain_text("Revised.")
    wait_until_stored(page, NEWER, "# my second answer")
    assert not opened.value.get_by_role("button", name="Open the newer edition").count()
    opened.value.close()
    assert listing(page) - before == {NEWER, *added}

    revise(" Revised again.")
    open_file(page, server)
    expect(page.get_by_text("06_predictive_edition_3.ipynb")).to_be_visible()
    assert sources(LESSON) == work and "# my second answer" in str(sources(NEWER))
