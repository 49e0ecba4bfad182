"""A model's summary and its plot in Chinese."""

import pickle
import re

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import bayeslin as bl
from bayeslin import data, terms
from bayeslin.data import real
from bayeslin.locale import lines, shown
from bayeslin.model import remarks
from bayeslin.model.inputs import Column
from bayeslin.model.names import axis_names
from tests.support import ROOT, legibility
from tests.support.english import english_words

pytestmark = pytest.mark.usefixtures("chinese_font_alone")

X = np.linspace(1, 2, 60)
NOISE = np.random.RandomState(0).standard_normal(60)
LINE = terms.polynomial(1)
DAYS = pd.Series(pd.date_range("2020-02-20", periods=60, freq="3D"))
FITS = {
    "one point": (([1], [2]), {}),
    "equal targets": (([1, 2, 3], [2, 2, 2], LINE), {}),
    "copies": ((np.tile(X, 2), np.tile(X + NOISE, 2), LINE), {}),
    "outliers": ((X, X + NOISE + 40 * np.isin(np.arange(60), [5, 30]), LINE), {"noise_sd": 0.3}),
    "growing noise": ((X, NOISE * (X - 1) ** 2, LINE), {"alpha": 1}),
    "dates": ((DAYS, np.sin(9 * X) + X, LINE), {}),
    "many terms": ((X, X + NOISE, terms.polynomial(14)), {}),
    "log scale": ((np.exp(9 * X), X + NOISE / 100), {}),
}
CODE = {"polynomial", "smooth", "alpha", "coefficients"}


def numbers(text):
    return sorted(re.findall(r"\d+(?:\.\d+)?", text))


@pytest.mark.parametrize("name", FITS)
def test_a_summary_is_chinese_with_the_same_numbers_and_the_same_pickle(name):
    arguments, options = FITS[name]
    model = bl.fit(*arguments, **options)
    stored, chinese = pickle.dumps(model), f"{model}\n{model.score(*arguments[:2])}"
    assert not english_words([chinese], CODE)
    bl.set_language("en")
    assert pickle.dumps(bl.fit(*arguments, **options)) == stored and b"locale" not in stored
    english = f"{model}\n{model.score(*arguments[:2])}"
    assert numbers(english) == numbers(chinese) and not lines.has_wide_letters(english)


def test_the_columns_line_up_and_a_users_names_stay():
    model = bl.fit({"year": X, "温度": NOISE}, pd.Series(X + NOISE[::-1], name="mean"), LINE)
    title, *rows = str(model).splitlines()
    assert title == "mean 对 year, 温度 的回归：60 个点"
    assert {lines.width(re.match(r" +\S+ +", row)[0]) for row in rows[:6]} == {13}
    table = [re.match(r" +(\S+) +\S+", row) for row in rows[6:10]]
    assert [found[1] for found in table] == ["系数", "截距", "year", "温度"]
    assert len({lines.width(found[0]) for found in table}) == 1
    assert list(model.coefficients().index) == ["intercept", "year", "温度"]


def test_every_remark_is_translated_when_it_is_shown():
    for kind in remarks.PEAK_REMARKS:
        each = [remarks.plug_in_remark(kind), remarks.averaged_remark(kind)]
        assert not english_words(map(shown, each)) and "。 " not in "".join(map(shown, each))
    summary = str(bl.fit([1], [2])).splitlines()
    assert summary[-2].startswith("点太少") and max(map(lines.width, summary)) <= 80


def test_a_model_that_an_earlier_release_stored_has_a_chinese_summary():
    for model in pickle.loads((ROOT / "tests/released/models.pickle").read_bytes()).values():
        assert not english_words([str(model)]) & {"against", "evidence", "The", "the", "mean"}


def drawn(model):
    with mpl.rc_context():
        mpl.rcdefaults()
        ax = model.plot(ax=Figure().subplots())
        return {text.get_text() for text in legibility.texts(ax.figure)}


def test_a_plot_is_chinese_even_after_the_user_resets_the_fonts():
    assert {"年份", "流量（10⁸ m³）", "均值"} < drawn(bl.fit(*data.nile(), LINE))
    assert {"氨损失", "预测值：氨损失"} < drawn(bl.fit(*data.stackloss(), LINE))
    texts = drawn(bl.fit(DAYS.rename("date"), pd.Series(X + NOISE, name="error"), LINE))
    assert "4 月" in texts and english_words(texts) == {"date", "error"}


@pytest.mark.parametrize("name", ["co2", "nile", "engel", "stackloss", "elnino"])
def test_the_names_of_every_bundled_set_are_known(name):
    x, t = getattr(data, name)()
    names = [*pd.DataFrame(x).columns, t.name]
    found = axis_names([Column(real.columns(name)[each], each, each) for each in names])
    assert found == names and all(lines.has_wide_letters(shown(each)) for each in found)
