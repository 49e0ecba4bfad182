"""Telling whether a text has been translated."""

import re

# Code, and the lines of a reply that quote values or Python's own errors, are English anyway.
_QUOTED = re.compile(r"```.*?```|`[^`]*`|^(?: |\w+Error: )[^\n]*", re.M | re.S)


def assert_chinese(text):
    assert re.search("[\u4e00-\u9fff]", text), text
    words = _QUOTED.sub("…", text)
    assert not re.search(r"[A-Za-z]{2,} [a-z]{2,}|[。：] |[a-z]\.(\s|$)", words), text
