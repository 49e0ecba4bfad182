"""`bayeslin classroom`, as a lecturer uses it."""

import urllib.error

import pytest
from playwright.sync_api import expect

from .. import browser
from ..browser import drag, picture, thumb, until

OFF_SCREEN = """[document.documentElement, ...document.querySelectorAll('body *')]
    .filter(e => e.getBoundingClientRect().bottom > 720.5
              || e.getBoundingClientRect().right > 1280.5).map(e => e.className || e.tagName)"""


def expect_on_screen(page):
    page.wait_for_timeout(300)  # the picture takes the room that the words leave
    assert page.evaluate(OFF_SCREEN) == []


def test_a_lecture_from_start_to_end(chromium, tmp_path):
    def kernels():
        """A kernel has a connection file for as long as it runs."""
        return set(tmp_path.rglob("kernel-*.json"))

    page = browser.offline_page(chromium, viewport={"width": 1280, "height": 720})
    view = page.locator(".bayeslin-view")
    with browser.serve(tmp_path, "classroom") as address:
        # Only the header is foreign; the request goes to our own server.
        with pytest.raises(urllib.error.HTTPError, match="403"):
            browser.fetch(address, headers={"Host": "elsewhere.example"})
        assert not kernels()

        assert "frame-ancestors 'self'" in page.goto(address).headers["content-security-policy"]
        expect(view.locator(".readout")).to_contain_text("γ = 7.291")
        assert "import" not in page.inner_text("body")
        expect_on_screen(page)
        view.get_by_text("More").click()
        view.get_by_text("Copy as Python").click()
        expect(view.get_by_label("This view as Python")).to_be_visible()
        expect_on_screen(page)

        (first,) = kernels()
        page.reload()
        expect(view.locator(".readout")).to_contain_text("γ = 7.291")
        until(lambda: not first.exists(), 20)
        assert len(kernels()) == 1

        book = picture(view)
        drag(page, thumb(view, "N"), (40, 0))
        until(lambda: picture(view) != book)
        assert not page.errors and not view.get_by_role("alert").count()

    drag(page, thumb(view, "N"), (40, 0))
    expect(view.get_by_role("alert")).to_contain_text("start the server again")
    assert "DeprecationWarning" not in (tmp_path / ".jupyter/log").read_text()
    page.context.close()
