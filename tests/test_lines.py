"""Wrapping text that has Chinese letters."""

import re
import textwrap

import pytest

from bayeslin.locale import lines

TEXT = (
    "真实模型生成了 2,000 个“数据集”，其中 38.5% 为负（PRML 式 3.113）。误差为−0.25，即 1e-3、2/3。"
)


@pytest.mark.parametrize("columns", range(11, 60, 3))
def test_lines_fit_and_keep_numbers_and_punctuation_in_place(columns):
    wrapped = lines.wrap(TEXT, columns)
    assert "".join(wrapped).replace(" ", "") == TEXT.replace(" ", "")
    assert max(map(lines.width, wrapped)) <= columns
    assert not any(line[0] in "，。、）” %" or line[-1] in "（“ " for line in wrapped)
    number = r"−?\d[\d.,e/%-]*"
    assert re.findall(number, "\n".join(wrapped)) == re.findall(number, TEXT)


def test_a_unit_stays_whole_and_a_word_that_is_too_long_does_not():
    assert lines.wrap("食品支出（法郎）", 14) == ["食品支出", "（法郎）"]
    assert lines.wrap("见 abcdefghij", 8) == ["见 abcde", "fghij"]


def test_a_line_ends_with_a_clause_if_that_leaves_it_half_full():
    assert lines.wrap("随机数据不同：权重的变化", 22) == ["随机数据不同：", "权重的变化"]
    assert lines.wrap("注：权重随参数个数的变化", 20) == ["注：权重随参数个数的", "变化"]


def test_text_without_wide_letters_wraps_as_usual():
    text = "A well-known β, which is 1e-3 or so"
    assert lines.wrap(text, 9) == textwrap.wrap(text, 9)
