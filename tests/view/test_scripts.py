"""Every sentence of the scripts can be translated."""

import re

import pytest

from bayeslin import locale
from bayeslin.view import source
from tests.support import ROOT

SCRIPTS = sorted(p for part in ("view", "web") for p in (ROOT / "bayeslin" / part).rglob("*.js"))
STRING = r'"(?:[^"\\\n]|\\.)*"'
PARTS = re.compile(rf"//.*|_\({STRING}|(?P<plain>{STRING}|'[^'\n]*'|`[^`]*`)")
WORDS = re.compile(r"([A-Za-z]{2}|\})[,:]? [a-z]{2}|(^|[✓}] ?)[A-Z][a-z]+([ .:?…]|$)")
KEY_NAMES = {"Backspace", "Ctrl", "Delete", "Enter", "Escape"}
# Selectors, media queries, styles and Python.
CODE = re.compile(r"^(\.|\(|article |input, |import |border: )|display: ")


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.name)
def test_a_script_has_no_unmarked_english(path):
    text = path.read_text("utf-8")
    plain = [found["plain"][1:-1] for found in PARTS.finditer(text) if found["plain"]]
    literal = (re.sub(r"\$\{.*?\}", "{}", each) for each in plain)
    worded = [each for each in literal if WORDS.search(each) and not CODE.search(each)]
    assert set(worded) - KEY_NAMES == set()
    # Python finds a message only if it is one literal, and the script must know the marker.
    calls = re.findall(rf"\b_\(({STRING}[,)])?", text)
    assert all(calls)
    assert not calls or re.search(r"^(import \{ _\b|(export )?const _ =)", text, re.M)


def test_every_message_of_the_scripts_has_a_translation(chinese):
    for path in SCRIPTS:
        text = path.read_text("utf-8")
        english, translated = map(locale.IN_SCRIPT.findall, (text, locale.translate_script(text)))
        assert not set(english) & set(translated), path.name


@pytest.mark.parametrize("name", ["canvas.js", "slider.js"])
def test_a_widgets_script_declares_the_marker_once_and_before_its_use(name):
    text = source(name)
    assert text.count("const _ =") == 1 and text.index("const _ =") < text.index('_("')
