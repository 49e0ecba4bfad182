"""The gallery in Chinese: every word is translated, and nothing else changes."""

import io
import re

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

import bayeslin as bl
from bayeslin import data, gallery
from bayeslin.locale import lines, shown
from bayeslin.plate import Choice, Plate, Settings, Slider, export, layout
from bayeslin.plate.caption import uncited
from bayeslin.plate.definition import resolve
from bayeslin.plate.drawing import ReusableFigure
from bayeslin.plate.readout import describe
from bayeslin.plate.static import descendants
from tests.support import legibility
from tests.support.english import english_words
from tests.support.plates import DISTINCT, PLATES

pytestmark = pytest.mark.usefixtures("chinese_font_alone")

BOOK = gallery.book()
EVERY = PLATES | {plate.name: plate for plate in BOOK.values()}
# The other figures of the book are one of our plates under another caption.
COMPOSED = [f"PRML {n}" for n in ("3.1", "3.3", "3.4", "3.5", "3.7", "3.8", "3.9", "3.11", "3.16")]
DAYS = pd.Series(pd.date_range("2020-02-20", periods=30, freq="5D")), np.sin(np.arange(30.0))
# Settings that bring out a remark or a note, besides the choices of the menus.
UNUSUAL = {
    "3.30": [{"N": 0}],
    "lms": [{"rate": 2.5}],
    "process_evidence": [{"N": 1}],
    "reestimation": [{"N": 2}, {"noise": 0}],
    "sequential": [{"N": 0, "noise": 1}, {"noise": 1, "N": 20}],
}


def written(figure):
    """The texts of a figure, apart from its ticks."""
    texts = (part.get_text() for part in descendants(figure) if isinstance(part, Text))
    return [text for text in texts if text]


def show(drawing, plate, settings):
    drawing.draw(resolve(plate, settings), arrange=False)
    below = describe(drawing.readout, plate.labels), shown(drawing.note)
    return [*written(drawing.figure), *filter(None, below)], drawing.readout


def labels(plate):
    """All that is shown around the picture."""
    menus = [control for control in plate.controls.values() if isinstance(control, Choice)]
    parts = [*plate.controls.values(), *plate.actions.values()]
    texts = [plate.caption, uncited(plate.caption), plate.description, *plate.labels.values()]
    choices = [menu.text(choice) for menu in menus for choice in menu.choices]
    return [*map(shown, texts + [part.label for part in parts]), *choices]


def cases(plate):
    """Settings that show other words than the defaults do."""
    yield from UNUSUAL.get(plate.name, [])
    for name, menu in plate.controls.items():
        if isinstance(menu, Choice) and name != "palette":
            yield from ({name: choice} for choice in menu.choices if choice != menu.default)


def test_no_label_of_any_plate_is_english():
    for name, plate in EVERY.items():
        assert not english_words(labels(plate)), name


@pytest.mark.parametrize("name", DISTINCT + COMPOSED)
def test_no_english_is_drawn_and_the_numbers_are_the_same(name):
    plate = EVERY[name]
    drawing = ReusableFigure(plate)
    for settings in [] if name in COMPOSED else cases(plate):
        assert not english_words(show(drawing, plate, settings)[0]), settings
    texts, numbers = show(drawing, plate, {})
    assert not english_words(texts)

    bl.set_language("en")
    english, english_numbers = show(drawing, plate, {})
    assert numbers == english_numbers
    # Two entries of a legend would become one if they had the same translation.
    assert len(texts) == len(english) and not lines.has_wide_letters("".join(english))


@pytest.mark.parametrize("name", ["3.28", "3.31", "calibration", "forecast", "model_averaging"])
def test_no_english_is_added_for_a_users_data(name):
    plate = PLATES[name].with_data(data.nile())
    assert not english_words(labels(plate) + show(ReusableFigure(plate), plate, {})[0])


def test_the_notes_of_a_button_and_of_dated_inputs_are_chinese():
    plate = PLATES["classroom"]
    for settings in {}, {"N": 0}, {"N": 2}, {"noise": 0}:
        _, note = plate.actions["Maximize evidence"].run(Settings(resolve(plate, settings)))
        assert english_words([note]) and not english_words([shown(note)])
    plate = PLATES["sequential"].with_data(DAYS)
    assert "。斜率以年为单位" in show(ReusableFigure(plate), plate, {})[0][-1]


def test_a_caption_loses_its_citation_in_either_language():
    caption = BOOK["3.8"].caption
    assert caption == "PRML 3.8 (our 3.15–3.18). The predictive distribution"
    assert shown(caption) == "PRML 图 3.8（本课程图 3.15–3.18）：预测分布"
    assert uncited(caption) == "The predictive distribution"
    assert shown(uncited(caption)) == "预测分布"


@pytest.mark.parametrize("name", ["calibration", "forecast"])
def test_the_credit_for_the_data_stays_until_the_data_are_replaced(name):
    assert "数据：" in shown(uncited(PLATES[name].caption))
    assert "数据：" not in shown(PLATES[name].with_data(DAYS).caption)


def test_a_bundled_set_has_chinese_axes_and_keeps_its_english_names():
    x, t = data.engel()
    top, bottom = PLATES["forecast"].figure(data=(x[x < 2000], t[x < 2000])).axes
    assert (top.get_ylabel(), bottom.get_ylabel()) == ("食品支出（法郎）", "误差（法郎）")
    assert bottom.get_xlabel() == "收入（法郎）"
    assert type(x.name) is str and x.name == "income (francs)"


def test_dates_have_no_english_months_even_after_the_user_resets_the_fonts():
    with mpl.rc_context():
        mpl.rcdefaults()
        PLATES["3.18"].draw(ax := Figure().subplots(), data=DAYS)
        PLATES["3.28"].draw(other := Figure().subplots())  # its legend has mathematics
        PLATES["kalman"].draw(whole := Figure())  # and so has its y label
        figures = ax.figure, other.figure, whole
        found = [text.get_text() for figure in figures for text in legibility.texts(figure)]
    assert "4 月" in found and not english_words(found)


def test_a_users_own_words_are_left_alone():
    def axes(figure, s):
        layout.legend(figure, s.ink, {"prior": "truth"})
        return figure.add_subplot(xlabel="density", xticks=[0], xticklabels=["第 $n$ 个"])

    controls = {"a": Slider("width", 1, 0, 2), "b": Choice("rule", "shown", ["shown", "greedy"])}
    words = {"caption": "posterior", "description": "data", "labels": {"m": "mean"}}
    mine = Plate("mine", controls, axes, lambda ax, s: {"m": 1, "note": "no data"}, **words)
    texts = labels(mine) + show(ReusableFigure(mine), mine, {})[0]
    assert {"prior", "density", "width", "rule", "shown", "greedy", "posterior"} < set(texts)
    assert {"data", "mean = 1", "no data"} < set(texts)
    legibility.texts(mine.figure())

    table = pd.DataFrame({"year": [1, 2, 4], "flow": [2, 3, 1]})
    figure = PLATES["3.18"].styled(caption="prior").figure(data=(table["year"], table["flow"]))
    assert {"year", "flow", "prior"} < set(written(figure))


def test_english_comes_back_as_it_was():
    plate = PLATES["3.28"]
    drawing, pictures = ReusableFigure(plate), []
    for language in "en", "zh", "en":
        bl.set_language(language)
        drawing.draw(resolve(plate, {}))
        pictures.append((export.render(drawing.figure, "svg"), labels(plate)))
        assert bool(english_words(written(drawing.figure))) == (language == "en")
    assert pictures[0] == pictures[2] != pictures[1]


def test_vector_files_hold_the_chinese_letters():
    figure = PLATES["3.28"].figure()
    assert figure.rc["font.family"] == ["STIXGeneral", "DejaVu Sans", "Bayeslin Sans ZH"]
    bl.set_language("en")  # a figure keeps its fonts
    assert b"BayeslinSansZH" in export.render(figure, "pdf")
    svg = export.render(figure, "svg").decode()
    assert "对数证据" in svg and "BayeslinSansZH" in svg and "LastResort" not in svg


def test_a_sweep_has_chinese_labels_and_a_chinese_player(tmp_path, monkeypatch):
    seen, save = [], Figure.savefig

    def record(figure, *args, **kwargs):
        seen.append(figure.texts[-1].get_text())
        save(figure, *args, **kwargs)

    monkeypatch.setattr(Figure, "savefig", record)
    PLATES["3.18"].sweep("basis", tmp_path / "a.html", ["polynomial"])
    PLATES["3.18"].sweep("width", tmp_path / "a.gif", [0.5])
    assert seen == ["基函数 = 多项式", "宽度 = 0.5"]
    page = re.sub(
        r"(?s)<(script|style|title).*?</\1>", "", (tmp_path / "a.html").read_text("utf-8")
    )
    words = [*re.findall(r'(?:title|aria-label)="(.*?)"', page), re.sub(r"<[^>]*>", " ", page)]
    assert "第一帧" in words and not english_words(words)


def test_long_captions_wrap_inside_a_narrow_figure():
    for number in "3.6", "3.17":
        figure = BOOK[number].styled("print", caption=True).figure()
        figure.savefig(io.BytesIO(), format="raw", dpi=figure.dpi)
        caption, page = figure.texts[0], figure.bbox
        assert "\n" in caption.get_text()
        assert not legibility.problems({caption: caption.get_window_extent()}, page)
