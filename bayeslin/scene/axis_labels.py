"""Naming the x and t axes, with a user's own names and dates."""

import datetime as dt
import textwrap

import numpy as np
from matplotlib.axis import Axis, XAxis
from matplotlib.dates import AutoDateLocator, date2num
from matplotlib.ticker import ScalarFormatter

from ..locale import _, lines, shown
from ..model import date_ticks, dates
from ..plate.layout import em
from .user_data import UserData


def inputs(axis: Axis, user: UserData | None, *, prime: bool = False) -> None:
    """Make `axis`, whose limits are set, that of x."""
    name = shown(user.names[0]) if user else None
    shared = ticks(axis, user)
    if name or shared:
        _name(axis, (name or "x") + "′" * prime, shared)
    else:
        axis.set_label_text(r"$x\prime$" if prime else "$x$")


def targets(axis: Axis, user: UserData | None) -> None:
    """Make `axis` that of t."""
    if user and user.columns[1].name:
        _name(axis, shown(user.names[1]))
    else:
        axis.set_label_text("$t$")


def ticks(axis: Axis, user: UserData | None) -> str:
    """Tick an axis of dates as a calendar, and give what its labels share, such as their day."""
    if not (user and user.columns[0].dated):
        if user and np.ptp(user.x) < 1e-4 * np.abs(user.x).max():  # or the labels would touch
            axis.set_major_formatter(ScalarFormatter(useOffset=True))
        return ""
    zone, limits = user.columns[0].zone or dt.UTC, axis.get_view_interval()
    ends = dates.after(dates.EPOCH, (np.clip(limits, 2, 9998) - 1970) * dates.YEAR).tolist()
    locator = AutoDateLocator(zone, minticks=2, maxticks=6)
    found = np.asarray(
        locator.tick_values(*(end.replace(tzinfo=dt.UTC).astimezone(zone) for end in ends))
    )
    years = 1970 + (found - date2num(dates.EPOCH)) / dates.YEAR
    inside = np.flatnonzero((limits[0] <= years) & (years <= limits[1]))
    inside = inside[:: 1 + (len(inside) > 0.29 * _inches(axis) / em())]
    formatter = date_ticks.formatter(axis, locator, zone)
    axis.set_ticks(
        years[inside], formatter.format_ticks(found[inside].tolist()) if len(inside) else []
    )
    return formatter.get_offset()


def fitted(axis: Axis, name: str) -> str:
    """The name on at most two lines that fit the axis, with … if it needs more."""
    name, wide = " ".join(name.split()), lines.has_wide_letters(name)
    room = max(int(_inches(axis) * (0.72 if wide else 1.36) / em()), 4)
    if not wide:
        return "\n".join(textwrap.wrap(name, room, max_lines=2, placeholder="…"))
    first, *rest = lines.wrap(name, 2 * room)
    if len(rest) > 1:
        rest = [lines.wrap(rest[0], 2 * room - 2)[0] + "…"]
    return "\n".join([first, *rest])


def _name(axis: Axis, name: str, shared: str = "") -> None:
    """A user's name is never math. `shared` is the part of a date that all the ticks share."""
    text = fitted(axis, name)
    text = _("{name} ({date})", name=text, date=shared) if shared else text
    axis.label.set(text=text, parse_math=False, linespacing=lines.tight_spacing(text))


def _inches(axis: Axis) -> float:
    """Before the layout, so only roughly."""
    box = axis.axes.bbox
    return (box.width if isinstance(axis, XAxis) else box.height) / axis.axes.figure.dpi
