import re
from pathlib import Path

import matplotlib
import pytest

import bayeslin as bl
from bayeslin import gallery
from tools.fresh import same_picture

from . import examples
from .examples import blocks

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_the_examples_run_and_print_what_they_say(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(matplotlib.rcParams, "backend", "agg")
    examples.run(page, capsys)


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_an_example_that_makes_an_explorer_ends_on_it(page):
    for block in blocks(page):
        if re.search(r"\bexplore\(", re.sub("#.*", "", block)):
            assert re.match(r"explore\(|(e|mine)\b(?! =|\.)", block.splitlines()[-1]), block


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(encoding="utf-8"), flags=re.S)
    for link in re.findall(r'(?:\]\(|src=")([^)#"]+)', prose):
        assert (page.parent / link).exists(), link


def test_the_manual_names_every_function_and_plate():
    api, pictures = ((ROOT / "docs" / name).read_text("utf-8") for name in ("api.md", "gallery.md"))
    assert not [name for name in bl.__all__ if not re.search(rf"`{name}[(`]", api)]
    assert not [
        name for name in gallery.plates() if f"fig_{name.replace('.', '_')}" not in pictures
    ]


def test_the_staleness_check_sees_a_small_change(tmp_path):
    for name, alpha in ("a.png", 0.45), ("b.png", 0.5):
        gallery.plates()["3.17"].save(tmp_path / name, alpha=alpha)
    assert not same_picture((tmp_path / "a.png").read_bytes(), (tmp_path / "b.png").read_bytes())
