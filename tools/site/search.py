"""A Sphinx extension that lets the search find words in a script that has no spaces between them.

Each Chinese letter and each pair of neighbors is indexed, and a page must have all the pairs of a
query. Unlike a dictionary of words, this also finds 证据 within 模型证据.
"""

import re
from typing import Any

from sphinx.search.en import SearchEnglish

LANGUAGE = "pairs"
_UNSPACED = "[\u3040-\u30ff\u3400-\u9fff]"


class _Pairs(SearchEnglish):
    """Other words are treated as English, which the manual and the Python names are."""

    lang = LANGUAGE
    js_splitter_code = rf"""
var splitQuery = (query) => query.normalize("NFKC").split(/({_UNSPACED}+)/).flatMap((part, i) =>
  i % 2 == 0 ? part.match(/[\p{{L}}\p{{N}}_]+/gu) ?? []
  : part.length == 1 ? [part] : [...part.slice(1)].map((_, at) => part.slice(at, at + 2)));
"""

    def split(self, input: str) -> list[str]:
        pairs = re.findall(f"(?=({_UNSPACED}{{2}}))", input)
        return [
            *super().split(re.sub(_UNSPACED, " ", input)),
            *re.findall(_UNSPACED, input),
            *pairs,
        ]


def setup(app: Any) -> dict[str, bool]:
    app.add_search_language(_Pairs)
    return {"parallel_read_safe": True}
