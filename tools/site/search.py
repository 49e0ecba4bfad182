"""A Sphinx extension that lets the search find words in a script that has no spaces between them.

Each Chinese character and each pair of neighbors (a bigram) is indexed, and a page must have all
the pairs of a query. Unlike a dictionary of words, this also finds 证据 within 模型证据.
"""

import re
from typing import Any

from sphinx.search.en import SearchEnglish

LANGUAGE = "unspaced"
_UNSPACED = "[\u3040-\u30ff\u3400-\u9fff]"
_PADDING = "__"  # Sphinx does not require a page to have a term that is shorter than three letters


class _Unspaced(SearchEnglish):
    """Other words are treated as English, which the manual and the Python names are."""

    lang = LANGUAGE
    # A whole run of letters is a term too, so that it is highlighted. Its stem is its first pair.
    js_splitter_code = rf"""
var splitQuery = (query) => query.normalize("NFKC").split(/({_UNSPACED}+)/).flatMap((part, i) =>
  i % 2 ? [part, ...[...part.slice(1)].map((_, at) => part.slice(at, at + 2))]
  : part.match(/[\p{{L}}\p{{N}}_]+/gu) ?? []);
var Stemmer = function () {{
  const english = new EnglishStemmer();
  this.stemWord = (word) =>
    /{_UNSPACED}/.test(word) ? word.slice(0, 2) + "{_PADDING}" : english.stemWord(word);
}};
// A page with the longest typed term in its title comes first, and an excerpt shows that term.
const typed = splitQuery(new URLSearchParams(location.search).get("q") ?? "")
  .sort((a, b) => a.length - b.length);
Scorer.score = ([, title, , , score]) => score + 20 * title.includes(typed.at(-1));
const summary = Search.makeSearchSummary;
Search.makeSearchSummary = (page, terms, anchor) => summary(page, [...terms, ...typed], anchor);
"""

    def split(self, input: str) -> list[str]:
        runs = (run for n in (1, 2) for run in re.findall(f"(?=({_UNSPACED}{{{n}}}))", input))
        return [*super().split(re.sub(_UNSPACED, " ", input)), *runs]

    def stem(self, word: str) -> str:
        return word + _PADDING if re.match(_UNSPACED, word) else super().stem(word)


def setup(app: Any) -> dict[str, bool]:
    app.add_search_language(_Unspaced)
    return {"parallel_read_safe": True}
