"""A Sphinx extension that lets the search find words in a script that has no spaces between them.

Every run of up to three Chinese letters is indexed. A query is cut into runs of two or three, and a
page must have them all. Unlike a dictionary of words, this finds 证据 within 模型证据.
"""

import re
from typing import Any

from sphinx.search.en import SearchEnglish

LANGUAGE = "unspaced"
_UNSPACED = "[\u3040-\u30ff\u3400-\u9fff]"


class _Unspaced(SearchEnglish):
    """Other words are treated as English, which the manual and the Python names are."""

    lang = LANGUAGE
    js_splitter_code = rf"""
var splitQuery = (query) => query.normalize("NFKC").split(/({_UNSPACED}+)/).flatMap((part, i) =>
  part.match(i % 2 ? /...$|..?/g : /[\p{{L}}\p{{N}}_]+/gu) ?? []);
"""

    def split(self, input: str) -> list[str]:
        runs = (run for n in (1, 2, 3) for run in re.findall(f"(?=({_UNSPACED}{{{n}}}))", input))
        return [*super().split(re.sub(_UNSPACED, " ", input)), *runs]


def setup(app: Any) -> dict[str, bool]:
    app.add_search_language(_Unspaced)
    return {"parallel_read_safe": True}
