"""A Sphinx extension that amends the theme's pages, for screen readers and for other languages.

Furo's templates have no block or setting for these parts.
"""

import re
from html import escape
from pathlib import Path
from typing import Any

from bayeslin import locale
from bayeslin.locale import N_, _

from . import languages

_LABELS = {
    '<aside class="sidebar-drawer"': N_("Contents of the book"),
    '<aside class="toc-drawer"': N_("Contents of this page"),
    '<aside class="toc-drawer no-toc"': N_("Contents of this page"),
}
# The theme's words that Sphinx's own catalogues do not have.
_WORDS = [
    N_("Skip to content"),
    N_("Back to top"),
    N_("On this page"),
    N_("Previous"),
    N_("Next"),
    N_("Home"),
    N_("Please activate JavaScript to enable the search functionality."),
    N_("Toggle site navigation sidebar"),
    N_("Toggle table of contents sidebar"),
    N_("Toggle Light / Dark / Auto color theme"),
]
_BEFORE_SWITCH = (
    '<form class="sidebar-search-container"',
    '<div class="theme-toggle-container theme-toggle-header"',
)


def _amended(page: str, path: str) -> str:
    caption = '<p class="caption" role="heading"'
    page = page.replace(f"{caption}>", f'{caption} aria-level="2">')
    for start, label in _LABELS.items():
        page = page.replace(f"{start}>", f'{start} aria-label="{escape(_(label))}">')
    for start in _BEFORE_SWITCH:
        page = page.replace(start, languages.switch(path) + start, 1)
    for words in _WORDS:
        page = re.sub(rf'(?<=[>"])(\s*){re.escape(words)}(?=\s*[<"])', rf"\1{_(words)}", page)
    if path.startswith("docs/"):  # the manual is English, apart from a language's own page
        language = Path(path).stem if Path(path).stem in locale.languages() else locale.ENGLISH
        page = page.replace("<article ", f'<article lang="{languages.tag(language)}" ', 1)
    return page


def _amend(app: Any, error: Exception | None) -> None:
    for path in [] if error else Path(app.outdir).rglob("*.html"):
        page = _amended(path.read_text("utf-8"), path.relative_to(app.outdir).as_posix())
        path.write_text(page, "utf-8")


def setup(app: Any) -> dict[str, bool]:
    app.connect("build-finished", _amend)
    return {"parallel_read_safe": True}
