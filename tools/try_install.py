"""Use an installed bayeslin as a student would: python -m tools.try_install ENVIRONMENT."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support import browser


def slide(page, view, label: str = "N") -> None:
    """Move a slider, and wait for the picture to change."""
    browser.until(lambda: view.locator(".readout").text_content())
    before = browser.picture(view)
    browser.drag(page, browser.thumb(view, label), (30, 0))
    browser.until(lambda: browser.picture(view) != before)


def figures(environment: Path, folder: str) -> None:
    """Write every figure."""
    python, command = environment / "bin" / "python", environment / "bin" / "bayeslin"
    typed = "import bayeslin, pathlib; pathlib.Path(bayeslin.__path__[0], 'py.typed').stat()"
    for line in [command, "--version"], [command, "figures"], [python, "-c", typed]:
        subprocess.run(line, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    assert Path(folder, "figures", "fig_3_32.png").exists()
    chinese = [command, "figures", "3.28", "--language=zh", "--format=pdf"]
    subprocess.run(chinese, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    assert b"BayeslinSansZH" in Path(folder, "figures-zh", "fig_3_28.pdf").read_bytes()


def lab(environment: Path, folder: str) -> None:
    """Run the start page, and move a slider."""
    python = environment / "bin" / "python"
    with browser.chromium() as chromium, browser.serve(folder, "lab", python=python) as address:
        notebook = browser.Notebook(chromium, address, folder, "00_start.ipynb").run_all()
        slide(notebook.page, notebook.view(), "trend degree")
        notebook.close()


def classroom(environment: Path, folder: str) -> None:
    """Open the page, and move a slider."""
    python = environment / "bin" / "python"
    with browser.chromium() as chromium, browser.serve(folder, "classroom", python=python) as url:
        page = browser.offline_page(chromium)
        page.goto(url)
        slide(page, page.locator(".bayeslin-view"))


if __name__ == "__main__":
    for trial in figures, lab, classroom:
        with tempfile.TemporaryDirectory() as empty:  # away from the checkout
            trial(Path(sys.argv[1]).absolute(), empty)
        print(f"{trial.__name__} works from the installed package.", flush=True)
