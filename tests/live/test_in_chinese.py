"""An explorer in Chinese."""

import pytest

import bayeslin
from bayeslin import gallery
from bayeslin.live import explore, still
from bayeslin.locale import N_
from bayeslin.plate import Plate, Slider
from bayeslin.plate.definition import Action
from tests.support import user_plates
from tests.support.chinese import assert_chinese

pytestmark = pytest.mark.usefixtures("chinese")


def test_buttons_hints_and_scripts_are_in_the_language_in_use():
    chinese = explore(gallery.plates()["3.18"])
    canvas = chinese._panel.canvas
    canvas._handle_custom_msg({"type": "key", "key": "n", "id": 1}, [])
    bayeslin.set_language("en")
    english = explore(gallery.plates()["3.18"])

    for text in canvas.hint, canvas.key_help, canvas.no_answer, canvas.note:
        assert_chinese(text)
    assert list(chinese.buttons) == list(english.buttons)
    for name in "Reset", "New sample", "Save", "Copy as Python":
        assert_chinese(chinese.buttons[name].description)
        assert english.buttons[name].description == name
    assert '"已复制："' in canvas.get_state()["_esm"]
    assert "输入数值" in chinese.widgets["N"].get_state()["_esm"]
    assert '"Copied:"' in english._panel.canvas.get_state()["_esm"]
    assert "as a number" in english.widgets["N"].get_state()["_esm"]
    assert english._panel.canvas.hint.startswith("Click to add a point")


@pytest.mark.parametrize(("mark", "expected"), [(str, "Save"), (N_, "保存")])
def test_a_plates_texts_are_translated_only_if_they_are_marked(mark, expected):
    text = mark("Save")
    more = {"description": text, "actions": {"go": Action(text, lambda s: ({}, text))}}
    e = explore(Plate("p", {"a": Slider(text, 0, 0, 9)}, user_plates.fixed, lambda *_: {}, **more))
    e.buttons["go"].click()
    canvas = e._panel.canvas
    assert {canvas.description, canvas.note, e.buttons["go"].description} == {expected}
    assert e.widgets["a"].description == expected
    e.widgets["a"]._handle_custom_msg({"text": "10"}, [])
    assert canvas.error == f"{expected}：必须是 0 到 9 之间的数，不能是 10"


def test_what_is_typed_is_refused_in_chinese_but_a_program_gets_english():
    e = explore(gallery.plates()["3.18"])
    for text in "2.5", "999", "1,5", "1，5", "四":
        e.widgets["N"]._handle_custom_msg({"text": text}, [])
        assert_chinese(e._panel.canvas.error)
    e.widgets["alpha"]._handle_custom_msg({"text": "０。５"}, [])
    assert e.settings["alpha"] == 0.5
    with pytest.raises(ValueError, match="N must be a whole number"):
        e.update(N=2.5)


def test_the_still_picture_says_how_to_get_its_sliders():
    assert "运行 ▸ 运行所有单元格" in still.bundle(b"", "", "", "")["text/html"]
