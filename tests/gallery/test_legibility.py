"""No text of a plate is cut off, covered or too small, in any style or language."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from bayeslin import gallery
from bayeslin.plate.style import styled
from tests.support import legibility
from tests.support.plates import PLATES

BOOK = gallery.book()
# A figure of the book that is one of our plates under another caption is tried as that plate.
LAYOUTS = {p.name: p for p in BOOK.values() if p.axes not in {q.axes for q in PLATES.values()}}


@pytest.fixture(params=["en", "zh"])
def language(request):
    if request.param == "zh":
        request.getfixturevalue("chinese_font_alone")


@pytest.mark.parametrize("name", PLATES | LAYOUTS)
def test_no_text_is_cut_off_or_covered_in_a_subfigure_on_a_slide_or_in_print(name, language):
    plate = (PLATES | LAYOUTS)[name]
    figure = Figure(np.multiply(plate.size, [1.6, 0.8]), layout="constrained")
    mine, theirs = figure.subfigures(1, 2)
    assert plate.draw(theirs) and not mine.axes
    assert not legibility.problems(legibility.texts(figure), theirs.bbox)

    for style, smallest, width in (
        ("slide", 18, 13.33),
        ("print", 7, 3.4),
        (None, 11, plate.size[0]),
    ):
        figure = plate.styled(style).figure()
        with styled(figure.rc):
            found = legibility.texts(figure)
        assert not legibility.problems(found, figure.bbox), style
        assert min(text.get_size() for text in found) >= smallest
        assert figure.get_figwidth() == width


@pytest.mark.parametrize("alpha", [0.03, 1e-6])
def test_the_two_peaks_labels_stay_apart_as_the_peaks_meet(alpha):
    figure = PLATES["3.29"].figure(alpha=alpha)
    with styled(figure.rc):
        assert not legibility.problems(legibility.texts(figure), figure.bbox)


def test_the_check_sees_covered_and_cut_text():
    figure = Figure()
    for x, word in (0.5, "one"), (0.51, "two"), (0.99, "three"):
        figure.text(x, 0.5, word)
    found = legibility.problems(legibility.texts(figure), figure.bbox)
    assert found == ["'three' is cut off", "'one' covers 'two'"]
