"""`lab` and `classroom` with --language zh, in a browser whose system has no Chinese font."""

import json

import pytest
from playwright.sync_api import expect

from bayeslin import course, translated
from tests.support import browser


@pytest.fixture(scope="module")
def bare(chromium, tmp_path_factory):
    with browser.without_chinese_fonts(chromium, tmp_path_factory.mktemp("fonts")) as running:
        yield running


def test_jupyterlab_has_chinese_menus_controls_and_replies(bare, tmp_path, chinese):
    (folder := tmp_path / "zh").mkdir()
    for path in course.lessons():  # so that the command need not run them all
        lesson = course.student_copy(path.name, translated.lesson(path))
        (folder / path.name).write_text(json.dumps(lesson))
    with browser.serve(tmp_path, "lab", ".", "--language=zh") as address:
        page = browser.Notebook(bare, address, folder, course.START_PAGE).run_all().page
        expect(page.get_by_role("menuitem", name="运行")).to_be_visible()
        expect(page.get_by_role("button", name="重置")).to_be_visible()
        expect(page.get_by_role("slider", name="截止时间")).to_be_visible()
        assert browser.boxes(page) == []

        cells = ['tasks["two-scales"].check(70.6)']  # with no first cell to choose the language
        page = browser.Notebook(bare, address, folder, "task.ipynb", cells).run_all().page
        expect(page.locator(".jp-OutputArea-output")).to_have_text("正确。")
    assert not list(tmp_path.glob(".jupyter/**/*translation*"))  # English stays the default


def test_the_classroom_is_in_chinese(bare, tmp_path):
    with browser.serve(tmp_path, "classroom", "--language=zh") as address:
        page = browser.offline_page(bare)
        page.goto(address)
        expect(page.get_by_role("button", name="最大化证据")).to_be_visible()
        expect(page.locator(".readout")).to_contain_text("对数证据")
        assert browser.boxes(page) == []
