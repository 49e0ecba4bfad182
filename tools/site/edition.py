"""The book in the current language: its lessons, figures, scripts, pages and JupyterLite."""

import json
import logging
import shutil
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from bayeslin import course, files, locale, translated
from bayeslin.locale import _

from . import (
    HERE,
    ROOT,
    archives,
    cache,
    figures,
    languages,
    lite,
    lookup,
    mathml,
    pages,
    paper,
    reference,
    search,
    tasks,
    wheels,
)
from .places import Places


def write(site: Path, work: Path, english: Places | None) -> Places:
    """Write it into its folder of `site`, beside the Python and the fonts that editions share.

    Gives the places of the book's numbers. A translation takes those of the `english` edition.
    """
    language = locale.current()
    home, inputs = site / languages.folder(language), wheels.translation_files()
    # The folder's name changes with the code, so that no browser mixes two versions from its cache.
    sources = [*wheels.package_files(), *HERE.glob("*.*"), *inputs]
    sources += locale.catalogues(language, lessons=True)  # their letters are in the figures' font
    packed = sorted(path.name for path in (site / "python").iterdir())  # each has its own hash
    assets = f"assets-{cache.name_for(f'{cache.fingerprint(sources)} {packed}')}"
    lessons = _lessons()

    print(f"Recording the figures ({language}); the first time takes a few minutes.", flush=True)
    recorded = cache.folder(f"figures-{language}", [*figures.sources(), *inputs])
    specs = figures.record_all(pages.all_recipes(lessons), recorded)
    (home / assets / "figures").mkdir(parents=True)
    for stem in {spec["stem"] for spec in specs.values()}:
        for path in recorded.glob(f"{stem}-*"):
            shutil.copy(path, home / assets / "figures")
    wheel = wheels.wheel("bayeslin", home / assets)
    _write_scripts(home / assets, site, wheel)

    def markup(path: str, own_page: bool, recipe: str) -> str:
        return figures.markup(specs[recipe], path, own_page=own_page)

    print(f"Writing the pages ({language}).", flush=True)
    pages.write_sources(work / "source", lessons, partial(markup, assets, False))
    places = lookup.write_pages(work / "source", english)
    _sphinx(work / "source", home, work / "doctrees", assets)
    pages.write_full_screen(home / "live", partial(markup, f"../{assets}", True), f"../{assets}")
    mathml.write_font(home, home / assets / "math.woff")
    print(f"Building JupyterLite ({language}).", flush=True)
    lite.build(site, work / "lite", lessons, wheel)
    return places


def _lessons() -> dict[str, course.Notebook]:
    """The lessons by their file names, with their outputs."""
    if locale.current() == locale.ENGLISH:
        return {path.name: course.read(path) for path in course.lessons()}
    inputs = [*wheels.package_files(), *wheels.translation_files()]
    folder = cache.folder(f"lessons-{locale.current()}", inputs)
    folder.mkdir(exist_ok=True)
    lessons = {path.name: translated.lesson(path) for path in course.lessons()}
    stored = {name: folder / cache.name_for(json.dumps(lessons[name])) for name in lessons}
    if missing := [name for name, path in stored.items() if not path.exists()]:
        logging.getLogger("traitlets").setLevel(logging.WARNING)  # the theme turns all logs on
        print(f"Running the translated lessons ({locale.current()}).", flush=True)
    results = translated.with_outputs([lessons[name] for name in missing])
    for name, (ran, failure) in zip(missing, results, strict=True):
        if failure:
            raise ValueError(f"{name} does not run in the language {locale.current()}: {failure}")
        with files.atomic_write(stored[name]) as draft:
            nbformat.write(ran, draft)
    return {name: course.read(path) for name, path in stored.items()}


def _write_scripts(assets: Path, site: Path, wheel: Path) -> None:
    for name in "view", "web":
        ignore = shutil.ignore_patterns("*.py", "__pycache__")
        shutil.copytree(ROOT / "bayeslin" / name, assets / name, ignore=ignore)
    for path in [*HERE.glob("*.css"), HERE / "switch.js"]:
        shutil.copy(path, assets)
    for path in assets.rglob("*.js"):
        path.write_text(locale.translate_script(path.read_text("utf-8")), "utf-8")
    tasks.bundle_editor(assets)
    listing = json.dumps(archives.listing(site / "python", wheel, archives.write_language(assets)))
    (assets / "python-files.js").write_text(f"export default {listing};\n", "utf-8")
    paper.write_light_colors(assets)
    languages.write_style_sheet(assets / "fonts.css", site)


def _sphinx(source: Path, home: Path, doctrees: Path, assets: str) -> None:
    night = {"color-background-primary": "#111111"}  # the dark figures' own
    sheets = ["fonts.css", "view/canvas.css", "web/web.css", "web/tasks/tasks.css"]
    sheets += ["book.css", "lookup.css", "paper.css"]
    names = "web/page.js", "web/folds.js", "web/number_search.js", "switch.js"
    scripts = [(f"../{assets}/{name}", {"type": "module"}) for name in names]
    extensions = "mathml", "paper", "reference", "search", "theme"
    config: dict[str, Any] = {
        "project": "bayeslin",
        "language": locale.full_code(locale.current()),
        "html_title": _("Bayesian linear regression"),
        "extensions": ["myst_nb", *(f"tools.site.{name}" for name in extensions)],
        "nb_execution_mode": "off",
        "myst_enable_extensions": ["dollarmath", "html_image"],
        "myst_dmath_double_inline": True,
        "myst_heading_anchors": 3,
        "html_math_renderer": "mathml",
        "html_search_language": "en" if locale.current() == locale.ENGLISH else search.LANGUAGE,
        "html_theme": "furo",
        "html_favicon": str(HERE / "icon.svg"),
        "html_theme_options": {"dark_css_variables": night, "top_of_page_buttons": []},
        "html_css_files": [f"../{assets}/{sheet}" for sheet in sheets],
        "html_js_files": [*scripts, tasks.script(assets)],
        "html_show_copyright": False,
        "html_copy_source": False,
        "html_use_index": False,
        "html_domain_indices": False,
        **reference.CONFIG,
    }
    with docutils_namespace():
        app = Sphinx(source, None, home, doctrees, "html", config, status=None, warningiserror=True)
        app.build()
    if app.statuscode:
        raise ValueError("Sphinx found the faults above")
