"""Real servers on loopback and a real Chromium, for the browser tests and the benchmark."""

import io
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import matplotlib
import nbformat
import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from bayeslin.plate.readout import describe

from . import ROOT

PRELUDE = (
    "from bayeslin import gallery\nfrom bayeslin.live import explore\nplates = gallery.plates()"
)
CANVAS = ".bayeslin canvas"
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]


def find_chromium():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def launch_options():
    return {"executable_path": find_chromium(), "args": QUIET + OFFLINE}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        yield browser
        browser.close()


@contextmanager
def without_chinese_fonts(chromium, folder):
    """Another Chromium, whose system has only matplotlib's fonts."""
    fonts, config = Path(matplotlib.get_data_path(), "fonts/ttf"), Path(folder, "fonts.conf")
    for path in fonts.glob("DejaVu*"):
        shutil.copy(path, folder)
    config.write_text(f"<fontconfig><dir>{folder}</dir><cachedir>{folder}</cachedir></fontconfig>")
    environment = os.environ | {"FONTCONFIG_FILE": str(config)}
    browser = chromium.browser_type.launch(**launch_options(), env=environment)
    yield browser
    browser.close()


def boxes(page):
    """In such a browser, each Chinese text that is drawn with none of the page's own fonts."""
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    tools = page.context.new_cdp_session(page)
    nodes, found = [tools.send("DOM.getDocument", {"depth": -1})["root"]], []
    tools.send("CSS.enable")
    for node in nodes:
        nodes += (children := node.get("children", []))
        text = "".join(child["nodeValue"] for child in children if child["nodeName"] == "#text")
        if re.search("[\u4e00-\u9fff]", text):
            fonts = tools.send("CSS.getPlatformFontsForNode", {"nodeId": node["nodeId"]})["fonts"]
            if fonts and not any("Bayeslin" in font["familyName"] for font in fonts):
                found.append(text)
    return found


@contextmanager
def serve(folder, *command, python=sys.executable, subshells=True):
    """Run `bayeslin COMMAND` with its own Jupyter settings, and give its address."""
    home = Path(folder, ".jupyter")
    settings = {
        "notebook-extension/tracker": {"windowingMode": "none"},
        # Widget callbacks then come on another thread, as they do by default in some versions.
        "apputils-extension/kernels-settings": {
            "commsOverSubshells": "perCommTarget" if subshells else "disabled"
        },
        "extensionmanager-extension/plugin": {"enabled": False},
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    }
    for name, values in settings.items():
        path = home / "lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    app = {"expose_app_in_browser": True}
    config = {"LabApp": app}
    (home / "jupyter_config.json").write_text(json.dumps(config))
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    places = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    places.append("TMPDIR")  # where Voila keeps its kernels' connection files
    env = os.environ | dict.fromkeys(places, str(home)) | {"JUPYTER_TOKEN": "test"}
    env["JUPYTER_PREFER_ENV_PATH"] = "0"
    arguments = [python, "-m", "bayeslin", *command, "--no-browser", f"--port={port}"]
    with (home / "log").open("w") as log:
        server = subprocess.Popen(arguments, cwd=folder, env=env, stdout=log, stderr=log)
    try:

        def listening():
            assert server.poll() is None, (home / "log").read_text()
            with socket.socket() as client:
                return client.connect_ex(("127.0.0.1", port)) == 0

        until(listening)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait(30)


def fetch(url, **options):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    return direct.open(urllib.request.Request(url, **options))


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.03)
    return result


def offline_page(browser, **options):
    """A page that can reach loopback only. Its `errors` collects uncaught exceptions."""
    page = browser.new_context(
        **{"viewport": {"width": 1400, "height": 1000}, **options}
    ).new_page()
    page.set_default_timeout(60_000)
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    return page


class Notebook:
    """One notebook, open in JupyterLab. With `cells`, it is written first."""

    def __init__(self, browser, address, folder, name, cells=None, **options):
        if cells is not None:
            notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
            notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(notebook, Path(folder, name))
        self.address, self.page = address, offline_page(browser, **options)
        workspace = f"w{time.monotonic_ns()}"
        self.page.goto(f"{address}/lab/workspaces/{workspace}/tree/{name}?token=test")
        self.idle()
        self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def idle(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"
        )

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        errors = self.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        assert not errors.count(), errors.all_inner_texts()
        return self

    def start_cell(self, index):
        """Start a cell without waiting for it."""
        self.page.evaluate(
            """i => { jupyterapp.shell.currentWidget.content.activeCellIndex = i;
                      jupyterapp.commands.execute('notebook:run-cell') }""",
            index,
        )

    def ask(self, expression):
        """The value of a Python expression in the kernel, by way of JSON."""
        text = self.page.evaluate(
            """async code => {
                const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
                const future = kernel.requestExecute({code, store_history: false});
                let text = '';
                future.onIOPub = m => { text += m.content.text ?? m.content.evalue ?? '' };
                await future.done;
                return text }""",
            f"print(__import__('json').dumps({expression}))",
        )
        assert text[:1] in '[{"-0123456789tfn', text  # otherwise it is an error's message
        return json.loads(text)

    def view(self, index=0):
        view = self.page.locator(".bayeslin-view").nth(index)
        until(lambda: view.locator(".readout").text_content())
        view.evaluate("view => view.scrollIntoView({block: 'center'})")
        self.page.wait_for_timeout(200)  # JupyterLab may still be scrolling to the last cell run
        view.evaluate("view => view.scrollIntoView({block: 'center'})")
        return view

    def place(self, view, x, t, name="e"):
        """Where the point (x, t) of an explorer's first panel is on the page."""
        figure = f"{name}._panel.view.figure"
        u, v = self.ask(
            f"({figure}.axes[0].transData.transform([{x}, {t}]) / {figure}.bbox.size).tolist()"
        )
        box = view.locator("canvas").bounding_box()
        return np.array([box["x"] + u * box["width"], box["y"] + (1 - v) * box["height"]])

    def settled(self, view):
        """Wait until the readout and α's slider are those of the kernel's settings."""

        def agree():
            asked = "[e.settings, e.plate.readout(**e.settings), e.plate.labels]"
            settings, readout, labels = self.ask(asked)
            alpha = 10 ** float(slider(view, "α").input_value())
            same = view.locator(".readout").text_content() == describe(readout, labels)
            return same and np.isclose(alpha, settings["alpha"], 1e-6, 0) and settings

        return until(agree)

    def close(self):
        sessions = self.page.evaluate(
            """() => { const open = jupyterapp.shell.widgets('main'), ids = [];
                for (let w; (w = open.next()) && !w.done; )  // JupyterLab 3 has its own iterators
                    ids.push((w.value ?? w).sessionContext?.session?.id);
                return ids.filter(Boolean) }"""
        )
        self.page.context.close()
        for session in sessions:
            fetch(f"{self.address}/api/sessions/{session}?token=test", method="DELETE").close()


class Stage(Notebook):
    """A notebook that shows one explorer at a time, under the name `e`."""

    def __init__(self, browser, address, folder, *cells, **options):
        root = f"import sys; sys.path.append({str(ROOT)!r})"
        stage = f"{PRELUDE}\n{root}\nimport ipywidgets as w\ne, box = None, w.Box()\nbox"
        super().__init__(browser, address, folder, "stage.ipynb", [stage, *cells], **options)
        self.run_all()

    def show(self, explorer, then="None"):
        """Replace the explorer with the value of an expression, and give its view."""
        tag = f"shown-{time.monotonic_ns()}"
        place = f"setattr(box, 'children', [(e := {explorer}).box.add_class({tag!r})])"
        self.ask(f"[e and e.close(), {place}, {then}]")
        view = self.page.locator(f".{tag}")
        until(lambda: view.locator("canvas").evaluate("c => c.width != 300"))  # painted
        view.evaluate("view => view.scrollIntoView({block: 'center'})")
        return view


def slider(view, label):
    return view.get_by_role("slider", name=label, exact=True)


def thumb(view, label):
    """Where a slider's handle is on the page. Chromium's is 16 pixels wide."""
    return slider(view, label).evaluate("""range => {
        const box = range.getBoundingClientRect();
        const share = (range.value - range.min) / (range.max - range.min);
        return [box.x + 8 + share * (box.width - 16), box.y + box.height / 2] }""")


def drag(page, start, by, steps=4, release=True):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + by[0], start[1] + by[1], steps=steps)
    if release:
        page.mouse.up()


def touch(page, *moments):
    """Put fingers down at the first list of places, move them through the rest, and lift them."""
    session = page.context.new_cdp_session(page)
    kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
    for kind, places in zip(kinds, [*moments, []], strict=True):
        fingers = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(places)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    session.detach()


def swipe(page, start, by, rest=0.0, stop=0.2):
    """Put a finger down, keep it still for `rest` seconds, move it, and lift it `stop` later.

    Each event carries its own time, so a busy machine cannot turn a quick swipe into a rest.
    """
    session = page.context.new_cdp_session(page)
    places = np.linspace(start, np.add(start, by), 7).tolist()
    kinds = ["touchStart", *["touchMove"] * 6, "touchEnd"]
    times = np.cumsum([0, rest + 0.02, *[0.02] * 5, stop])
    times += time.time() - times[-1]
    fingers = [[{"x": x, "y": y}] for x, y in places] + [[]]
    for kind, points, at in zip(kinds, fingers, times, strict=True):
        event = {"type": kind, "touchPoints": points, "timestamp": at}
        session.send("Input.dispatchTouchEvent", event)
    session.detach()


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def picture(view):
    return view.locator("canvas").evaluate("canvas => canvas.toDataURL()")


def pixels(source, size=None):
    """RGB values from a data URL."""
    with urllib.request.urlopen(source) as stream:
        image = Image.open(io.BytesIO(stream.read())).convert("RGB")
    return np.asarray(image.resize(size) if size else image, dtype="f4")
