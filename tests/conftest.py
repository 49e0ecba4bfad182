import logging

import pytest
from hypothesis import settings

import bayeslin

pytest.register_assert_rewrite("tests.support")

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def chinese():
    bayeslin.set_language("zh")
    yield
    bayeslin.set_language("en")


class FailOnRecord(logging.Handler):
    def emit(self, record):
        pytest.fail(record.getMessage())


@pytest.fixture
def chinese_font_alone(chinese, monkeypatch):
    """Chinese on a machine with no Chinese font installed, where a missing glyph fails the test.

    matplotlib warns about one in plain text, but only logs one in a line with mathematics.
    """
    from matplotlib.font_manager import fontManager

    from bayeslin import fonts

    ours = fonts.language_fonts()
    shipped = [f for f in fontManager.ttflist if "mpl-data" in f.fname or f.name in ours]
    monkeypatch.setattr(fontManager, "ttflist", shipped)
    monkeypatch.setattr(fonts, "_family_for", lambda *_: None)
    monkeypatch.setattr(logging.getLogger("matplotlib"), "handlers", [FailOnRecord("WARNING")])
