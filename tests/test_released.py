"""What people wrote or stored with a release still works.

The files in released/ came from that release. Add to them; never change them.
"""

import json
from pathlib import Path

import pytest

from bayeslin import gallery

from . import examples

FOLDER = Path(__file__).with_name("released")


def stored(name):
    return json.loads((FOLDER / f"{name}.json").read_text("utf-8"))


@pytest.mark.parametrize("page", ["readme", "api", "explorers"])
def test_the_manuals_examples(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    examples.run(FOLDER / f"{page}.txt", capsys)


@pytest.mark.parametrize("lesson", ["02_predictive", "10_classroom"])
def test_a_students_copy_of_a_lesson(lesson, capsys):
    space = {"display": lambda *_: None}
    for cell in stored(lesson):
        exec(cell["source"], space)
        assert capsys.readouterr().out == cell["printed"], cell["source"]


@pytest.mark.parametrize("copy", stored("copied"), ids=lambda copy: copy["line"].split('"')[1])
def test_a_copied_line(copy):
    imports, call = copy["line"].rsplit("; ", 1)
    exec(imports, space := {})
    explorer = eval(call, space)
    settings = json.loads(json.dumps(explorer.settings))
    assert {name: settings[name] for name in copy["settings"]} == copy["settings"]
    assert {name: explorer.readout[name] for name in copy["readout"]} == pytest.approx(
        copy["readout"]
    )
    explorer.close()


def test_every_plate_keeps_its_names():
    for name, had in stored("controls").items():
        plate = gallery.plates()[name]
        assert set(had["controls"]) <= set(plate.controls), name
        assert set(had["readout"]) <= set(plate.readout()), name
