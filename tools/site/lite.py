"""The lessons in JupyterLite, with every package loaded before the first cell runs."""

import json
import subprocess
import sys
from collections.abc import Mapping
from importlib import resources
from pathlib import Path

import nbformat

from bayeslin import course, jupyter_language, locale

from . import HERE, ROOT, cache, languages, wheels

_EXTENSIONS = [
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
]
_WHEELS = ["ipywidgets", "anywidget", "psygnal", "typing_extensions", "comm", "tzdata"]
_SETTINGS = {
    # Nobody expects to save a web page, and the usual two minutes would lose their work.
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
    # A figure that is taken off the page when out of sight makes the page jump when it returns.
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}
_PACKAGE = "/lib/python3.12/site-packages/bayeslin"
_STARTUP = {
    "PYTHONSTARTUP": f"{_PACKAGE}/exercise/startup.py",
    "BAYESLIN_NEXT_STARTUP": f"{_PACKAGE}/web/startup.py",
}
# A notebook's tab shows these as its kernel works and rests, but JupyterLite does not ship them.
_FAVICONS = ["favicon-busy-1.ico", "favicon-notebook.ico"]
# Pyodide looks for a wheel from its worker's script, which lies this far down its edition.
_FROM_WORKER = "../../../../../"


def build(site: Path, work: Path, lessons: Mapping[str, course.Notebook], wheel: Path) -> None:
    """Write lite/ into the current language's folder of `site`. `wheel` is bayeslin's."""
    language = locale.current()
    home, is_translated = site / languages.folder(language), language != locale.ENGLISH
    (work / "files").mkdir(parents=True)
    for name, lesson in lessons.items():
        # JupyterLite's table of contents fails on an output that is stored as a list of lines.
        notebook = nbformat.reads(json.dumps(course.student_copy(name, lesson)), 4)
        (work / "files" / name).write_text(json.dumps(notebook), "utf-8")
    paths = [wheel, *(wheels.wheel(name, wheel.parent) for name in _WHEELS)]
    packages = [_FROM_WORKER + path.relative_to(home).as_posix() for path in paths]
    kernel = {
        "pyodideUrl": f"./../{languages.to_root()}pyodide/pyodide.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            "packages": wheels.SCIENCE + wheels.KERNEL + packages,
            "env": _STARTUP | ({jupyter_language.VARIABLE: language} if is_translated else {}),
        },
    }
    plugins = {"@jupyterlite/pyodide-kernel-extension:kernel": kernel}
    config = {"appName": "bayeslin", "exposeAppInBrowser": True, "litePluginSettings": plugins}
    installed = Path(sys.prefix, "share/jupyter/labextensions")
    extensions = [*(installed / name for name in _EXTENSIONS), _saving_extension(work, site)]
    # Of all that is installed here, only a translation's language pack may go into the site.
    ignored = ["federated_extensions", "icons", *["translation"] * (not is_translated)]
    build = {"federated_extensions": list(map(str, extensions)), "ignore_sys_prefix": ignored}
    for name, content in {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": config},
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "overrides.json": _SETTINGS | jupyter_language.settings(),
    }.items():
        (work / name).write_text(json.dumps(content), "utf-8")
    # Unlike the lab, the page of one notebook keeps its name in the address, and so reopens it.
    options = [
        "--apps=notebooks",
        "--apps=tree",
        "--apps=edit",
        "--apps=lab",
        "--no-sourcemaps",
        "--no-unused-shared-packages",
    ]
    command = [sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={home / 'lite'}"]
    done = subprocess.run(command + options, cwd=work, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(
            f"JupyterLite's build failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
        )
    (icons := home / "lite/static/favicons").mkdir(parents=True)
    for name in _FAVICONS:
        icon = resources.files("jupyter_server") / "static" / "favicons" / name
        (icons / name).write_bytes(icon.read_bytes())
    _protect_ipads(home / "lite/extensions/@jupyterlite/pyodide-kernel-extension/static")


def _protect_ipads(kernel: Path) -> None:
    """Add ipad.js to JupyterLite's workers, which have no setting for a script to run first."""
    scripts = {path: path.read_text("utf-8") for path in kernel.glob("*.js")}
    workers = [path for path, text in scripts.items() if "self.loadPyodide" in text]
    if not workers:
        raise ValueError(f"no script in {kernel} starts Pyodide, so ipad.js could not be added")
    workaround = (ROOT / "bayeslin/web/ipad.js").read_text("utf-8")
    for path in workers:  # a worker starts Pyodide only after its whole script has run
        path.write_text(f"{scripts[path]}\n;{workaround}", "utf-8")


def _saving_extension(work: Path, site: Path) -> Path:
    """saving/ as an extension. Its path changes with its code, so no browser uses a cached copy."""
    sources = [*sorted((HERE / "saving").iterdir()), ROOT / "bayeslin/view/words.js"]
    texts = {path.name: locale.translate_script(path.read_text("utf-8")) for path in sources}
    texts["languages.js"] = f"export default {json.dumps(languages.switch('lite/'))};\n"
    sheet = site / languages.folder(locale.current()) / "lite/extensions/saving/static/bar.css"
    texts["bar.css"] += languages.font_faces(sheet, site)
    texts["bar.css"] += jupyter_language.style_sheet(languages.families())
    scripts = f"static-{cache.name_for(json.dumps(texts))}"
    (work / "saving" / scripts).mkdir(parents=True)
    for name, text in texts.items():
        (work / "saving" / scripts / name).write_text(text, "utf-8")
    entry = {"load": f"{scripts}/index.js", "extension": "./extension"}
    package = {"name": "bayeslin-saving", "version": "1.0.0", "jupyterlab": {"_build": entry}}
    (work / "saving" / "package.json").write_text(json.dumps(package), "utf-8")
    return work / "saving"
