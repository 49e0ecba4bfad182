"""What a translation must have in common with its English, and how Chinese is punctuated."""

import re
from collections import Counter
from collections.abc import Iterator

from markdown_it import MarkdownIt

# Each kind is taken out of the text before the next is looked for.
_KEPT = {
    "code": r"(?s)```.*?```|`[^`\n]+`",
    "formula": r"(?s)\$\$.+?\$\$|\$[^$]+\$",
    "link": r"(?<=\])\([^)\s]*\)|https?://[\w./#-]+",
    "placeholder": r"\{(?:[^{}]|\{[^{}]*\})*\}",
    "HTML tag": r"</?[a-z][^<>]*>",
    "number": r"(?:(?<![A-Za-z0-9\u0391-\u03c9)])[−-])?\d+(?:[.,]\d+)*%?",
    "unpaired sign": r"[{}$`]",
}
_WORDS_IN_FORMULA = re.compile(r"\\text\{[^{}]*\}")
_MONTHS = "January February March April May June July August September October November December"
# Chinese writes a month, and often the value one or zero, in digits.
_IN_DIGITS = {month: str(n) for n, month in enumerate(_MONTHS.split(), 1)} | {
    "zero": "0",
    "one": "1",
    "ones": "1",
}
_LANGUAGE_OPTION = re.compile(r" LANGUAGE=\w+")  # a translated page starts its own edition
_POWERS_OF_TEN = {"million": 6, "万": 4, "亿": 8}  # 729 million is 7.29 亿
_LARGE_NUMBER = re.compile(rf"(\d+(?:\.\d+)?) ({'|'.join(_POWERS_OF_TEN)})")
_HAN = "[\u4e00-\u9fff]"
_WESTERN = "[A-Za-z0-9\u0391-\u03c9\ue000]"
_TYPOGRAPHY = {
    rf"{_HAN}[,;:?!.()]|[(,;:]{_HAN}": "needs full-width punctuation",
    rf"{_HAN}\**{_WESTERN}|{_WESTERN}\**{_HAN}": "needs a space between Chinese and other letters",
    r"[，。；：？！、（] +(?![ |])|(?<![ |#>.-]) +[，。；：？！、）]": "has a needless space",
}
_MARKDOWN = MarkdownIt("commonmark").enable("table")


def differences(english: str, translation: str) -> Iterator[str]:
    """A translation may repeat a symbol where English has a pronoun, but adds and drops nothing."""
    ours, theirs = _parts(english), _parts(_LANGUAGE_OPTION.sub("", translation))
    spelled = {_IN_DIGITS.get(word) for word in re.findall(r"\w+", english)}
    for kind in _KEPT:
        for item in ours[kind] - theirs[kind]:
            yield f"lacks the {kind} {item!r}"
        for item in theirs[kind].keys() - ours[kind].keys() - spelled:
            yield f"adds the {kind} {item!r}"
    if english.count("[") - english.count("]") != translation.count("[") - translation.count("]"):
        yield "has an unpaired square bracket"
    if _structure(english) != _structure(translation):
        yield "has other paragraphs, headings, list items or table cells"
    if _emphasis(english) != _emphasis(translation):
        yield "has other bold phrases; one cannot end on punctuation that a letter follows"


def typography(translation: str) -> Iterator[str]:
    """Faults of punctuation and spacing. Text without Chinese characters has none."""
    text = re.sub(_KEPT["link"], "", _without_formulas(translation))
    for pattern, fault in _TYPOGRAPHY.items():
        for found in re.finditer(pattern, text):
            around = text[max(found.start() - 8, 0) : found.end() + 8].replace("\ue000", "…")
            yield f"{fault} at {around!r}"


def _parts(text: str) -> dict[str, Counter[str]]:
    parts = {}
    text = _LARGE_NUMBER.sub(lambda n: f"{float(n[1]) * 10 ** _POWERS_OF_TEN[n[2]]:.0f}", text)
    for kind, pattern in _KEPT.items():
        found = re.findall(pattern, text)
        parts[kind] = Counter(map(_mathematics, found) if kind == "formula" else found)
        text = re.sub(pattern, " ", text)
    return parts


def _mathematics(formula: str) -> str:
    """The words in a formula are translated, and its last punctuation belongs to the sentence."""
    formula = _WORDS_IN_FORMULA.sub(lambda _: r"\text{…}", formula)
    return re.sub(r"[.,;](?=\s*(\\tag\{.*\})?\s*\$\$$)", "", formula)


def _without_formulas(text: str) -> str:
    return re.sub(_KEPT["formula"], "\ue000", re.sub(_KEPT["code"], "\ue000", text))


def _structure(text: str) -> tuple[int, list[str]]:
    """The web book finds a place in a translated lesson by counting blocks."""
    return text.count("\n\n"), [token.tag for token in _MARKDOWN.parse(_without_formulas(text))]


def _emphasis(text: str) -> tuple[int, int]:
    """How many phrases are bold, and how many asterisks Markdown leaves on the page."""
    html = _MARKDOWN.render(_without_formulas(text))
    return html.count("<strong>"), html.count("*")
