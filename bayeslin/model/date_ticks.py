"""The labels of an axis of dates, in the current language."""

import datetime as dt
from typing import Any

from matplotlib.axis import Axis
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

from .. import fonts, locale
from ..locale import pgettext


def formatter(axis: Axis, locator: AutoDateLocator, zone: dt.tzinfo | None) -> ConciseDateFormatter:
    """A formatter for `axis`, whose ticks get any font that its labels will need."""
    if locale.current() == locale.ENGLISH:
        return ConciseDateFormatter(locator, zone)
    # Ticks are made while the figure is drawn, when the rcParams may lack the language's font.
    families = axis.majorTicks[0].label1.get_fontfamily()
    axis.set_tick_params(labelfontfamily=fonts.with_language(families))
    return _NumberedMonths(locator, zone)


class _NumberedMonths(ConciseDateFormatter):
    """strftime names the months in the system's language, and may refuse letters of another."""

    def __init__(self, locator: AutoDateLocator, zone: dt.tzinfo | None) -> None:
        super().__init__(  # type: ignore[no-untyped-call]
            locator,
            zone,
            formats=["%Y", "<%m>", "%d", "%H:%M", "%H:%M", "%S.%f"],
            zero_formats=["", "%Y", "<%m>", "%m-%d", "%H:%M", "%H:%M"],
            offset_formats=["", "%Y", "%Y-%m", "%Y-%m-%d", "%Y-%m-%d", "%Y-%m-%d %H:%M"],
        )
        month = pgettext("month", "{number}")
        self._months = {f"<{n:02}>": month.format(number=n) for n in range(1, 13)}

    def format_ticks(self, values: Any) -> list[str]:
        labels = super().format_ticks(values)  # type: ignore[no-untyped-call]
        return [self._months.get(label, label) for label in labels]
