"""Use an installed bayeslin as a student would: python -m tools.try_install ENVIRONMENT."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests import browser


def slide(page, view) -> None:
    """Move N, and wait for the picture to change."""
    browser.until(lambda: view.locator(".readout").text_content())
    before, (x, y) = browser.picture(view), browser.middle(browser.handle(view, "N"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 30, y, steps=3)
    page.mouse.up()
    browser.until(lambda: browser.picture(view) != before)


def main(environment: Path) -> None:
    """Run the three commands in an empty folder, away from the checkout."""
    python, command = environment / "bin" / "python", environment / "bin" / "bayeslin"
    with tempfile.TemporaryDirectory() as folder, browser.chromium() as chromium:
        typed = "import bayeslin, pathlib; pathlib.Path(bayeslin.__path__[0], 'py.typed').stat()"
        for line in [command, "--version"], [command, "figures"], [python, "-c", typed]:
            subprocess.run(line, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        assert Path(folder, "figures", "fig_3_32.png").exists()
        with browser.serve(folder, "lab", python=python) as address:
            notebook = browser.Notebook(chromium, address, folder, "00_start.ipynb").run_all()
            slide(notebook.page, notebook.view())
            notebook.close()
        with browser.serve(folder, "classroom", python=python) as address:
            page = browser.offline_page(chromium)
            page.goto(address)
            slide(page, page.locator(".bayeslin-view"))
    print("figures, lab and classroom work from the installed package.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
