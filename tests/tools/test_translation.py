"""The check of a translation fails for each kind of fault, and an update loses no work."""

import shutil

import pytest
from babel.messages import Catalog

from bayeslin import locale
from bayeslin.locale import po
from tools.translation import catalogues, check, compare

ENGLISH = (
    "The **mean** $m_N$ is 0.25 in [lesson 5](05_posterior.ipynb), for `beta` and {name}.\n\n"
    r"$$\sigma^2 = \text{noise} + s. \tag{3.59}$$"
)
CHINESE = (
    "在[第 5 课](05_posterior.ipynb)中，对于 `beta` 和 {name}，**均值** $m_N$ 是 0.25。\n\n"
    r"$$\sigma^2 = \text{噪声} + s \tag{3.59}$$"
)


def templates(**messages):
    made = {name: Catalog() for name in messages}
    for name, listed in messages.items():
        for message in listed:
            made[name].add(message)
    return made


@pytest.fixture
def folder(tmp_path):
    return translate(tmp_path, CHINESE)


def translate(folder, text):
    catalogue = Catalog("zh_CN")
    catalogue.add(ENGLISH, text)
    catalogues.write(catalogue, folder / "a.po")
    return folder


def faults(folder, **messages):
    return list(check.problems(folder, templates(**messages)))


def test_a_right_translation_has_no_fault(folder):
    assert faults(folder, a=[ENGLISH]) == []


@pytest.mark.parametrize(
    ("messages", "fault"),
    [
        ({"a": [ENGLISH, "A new sentence."]}, "'A new sentence.' is missing"),
        ({"a": [ENGLISH], "b": ["A new lesson."]}, "b: 'A new lesson.' is missing"),
        ({"a": [ENGLISH.replace(" is ", " is not ")]}, "is stale"),
        ({"a": []}, "is unused"),
        ({}, "is unused"),
    ],
)
def test_a_change_of_the_english_fails_before_and_after_an_update(messages, fault, folder):
    for _ in range(2):
        (found,) = faults(folder, **messages)
        assert fault in found
        catalogues.update(folder, templates(**messages))
    assert "均值" in (folder / "a.po").read_text("utf-8")


def test_readers_get_the_english_of_a_stale_entry(folder):
    assert "均值".encode() in po.compiled([folder / "a.po"])
    catalogues.update(folder, templates(a=[ENGLISH + " More."]))
    assert "均值".encode() not in po.compiled([folder / "a.po"])


def test_a_message_that_moves_keeps_its_translation(folder):
    catalogues.update(folder, templates(a=[], b=[ENGLISH]))
    assert faults(folder, a=[], b=[ENGLISH]) == []


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ("$m_N$", "$m_0$", "lacks the formula"),
        (" + s", " - s", "lacks the formula"),
        ("3.59", "3.58", "lacks the formula"),
        ("0.25", "0.52", "lacks the number '0.25'"),
        ("0.25", "−0.25", "lacks the number '0.25'"),
        ("0.25", "0.25 或 7", "adds the number '7'"),
        ("05_posterior", "06_predictive", "lacks the link"),
        ("`beta`", "`alpha`", "lacks the code"),
        ("{name}", "{名称}", "lacks the placeholder"),
        ("\n\n", "\n", "has other paragraphs"),
        ("**均值** ", "**均值：**即 ", "has other bold phrases"),
        ("中，", "中,", "needs full-width punctuation"),
        ("$ 是", "$是", "needs a space"),
        ("中，", "中， ", "has a needless space"),
        ("是 0.25", "是-0.25", "lacks the number '0.25'"),
        ("{name}", "{name}}", "adds the unpaired sign '}'"),
        ("0.25", "0.25 `", "adds the unpaired sign '`'"),
        ("在[", "在", "has an unpaired square bracket"),
        (CHINESE, "", "is missing"),
    ],
)
def test_a_translation_that_differs_fails(right, wrong, fault, tmp_path):
    translate(tmp_path, CHINESE.replace(right, wrong))
    assert any(fault in line for line in faults(tmp_path, a=[ENGLISH]))


def test_a_symbol_may_be_repeated_but_not_dropped():
    assert not list(compare.differences("$w$ and its sd", "$w$ 和 $w$ 的标准差"))
    assert list(compare.differences("$w$ times $w$ is $v$", "$w$ 乘以 $v$ 等于 $v$"))


def test_a_large_number_may_be_counted_in_chinese_units():
    assert not list(compare.differences("It needs 729 million.", "需要 7.29 亿。"))
    assert list(compare.differences("It needs 729 million.", "需要 729 万。"))


def test_a_month_may_be_a_number_but_not_another_one():
    assert not list(compare.differences("in May 2002", "2002 年 5 月"))
    assert list(compare.differences("in May 2002", "2002 年 6 月"))


def test_a_letter_that_the_font_lacks_fails(folder):
    shutil.copy(locale.font_file("zh"), folder)
    assert faults(folder, a=[ENGLISH]) == []
    translate(folder, CHINESE.replace("均值", "龘值"))
    assert faults(folder, a=[ENGLISH]) == ["a: font.ttf lacks the letters '龘'"]


def test_a_sentence_that_is_left_in_english_fails(tmp_path):
    (catalogue := Catalog("zh_CN")).add(words := "This one is not translated.", words)
    catalogues.write(catalogue, tmp_path / "a.po")
    assert faults(tmp_path, a=[words]) == [f"a: {words!r} is still English"]


def test_a_corrected_entry_leaves_nothing_behind(folder):
    changed, path = templates(a=[ENGLISH + " More."]), folder / "a.po"
    catalogues.update(folder, changed)
    assert "#| msgid" in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace("#, fuzzy\n", ""), "utf-8")
    catalogues.update(folder, changed)
    assert "|" not in path.read_text("utf-8") and not list(check.problems(folder, changed))


def test_a_renamed_lesson_keeps_its_translations(tmp_path):
    (catalogue := Catalog("zh_CN")).add("mean", "均值", context="old")
    catalogues.write(catalogue, tmp_path / "old.po")
    (template := Catalog()).add("mean", context="new")
    catalogues.update(tmp_path, {"new": template})
    assert [path.name for path in tmp_path.iterdir()] == ["new.po"]
    assert po.read(tmp_path / "new.po").get("mean", "new").string == "均值"


@pytest.mark.parametrize(
    ("save", "cause"),
    [
        (lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"), None),
        (lambda text: text.encode("gbk"), "a.po is not in UTF-8"),
        (lambda text: text.encode("utf-16"), "a.po is not in UTF-8"),
        (lambda text: text.replace("中，", "中，\n").encode(), r"a.po, line \d+: a text must"),
        (lambda text: text.rstrip('"\n').encode(), r"a.po, line \d+: a text must"),
    ],
)
def test_a_file_from_an_editor_is_read_whole_or_refused_by_its_cause(save, cause, folder):
    path = folder / "a.po"
    path.write_bytes(save(path.read_text("utf-8")))
    if cause:
        with pytest.raises(ValueError, match=cause):
            po.read(path)
    else:
        assert po.read(path)[ENGLISH].string == CHINESE
