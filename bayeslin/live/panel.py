"""The stock ipywidgets for a plate's controls, and how they are laid out."""

import math
import time
from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any

import ipywidgets as w

from ..plate import Choice, Integer, Plate, Seed, Slider
from ..plate.controls import Control
from ..plate.export import FORMATS


class Panel:
    """`widgets` by control name, `buttons` by label, and `box`, which holds them and the canvas."""

    def __init__(self, plate: Plate, canvas: w.DOMWidget) -> None:
        self.widgets = {name: _widget(control) for name, control in plate.controls.items()}
        self._given: dict[str, Any] = {}
        self._replaced: deque[tuple[float, str, Any]] = deque(maxlen=256)
        self.seeds = [name for name, control in plate.controls.items() if isinstance(control, Seed)]
        front = [*plate.actions, "Reset"]
        back = [*["New sample"] * bool(self.seeds), "Save", "Copy as Python"]
        self.buttons = {
            label: w.Button(description=label, layout={"width": "auto"}) for label in front + back
        }
        self.more = w.ToggleButton(description="More", layout={"width": "auto"})
        self.format = w.Dropdown(options=list(FORMATS), layout={"width": "auto"})
        self.code = w.Text(layout={"width": "98%", "display": "none"})

        def controls(folded: bool) -> list[w.DOMWidget]:
            return [self.widgets[n] for n, c in plate.controls.items() if c.folded == folded]

        *sample, save, copy = (self.buttons[label] for label in back)
        folded = _row([*controls(True), _row([*sample, save, self.format, copy]), self.code])
        folded.layout.display = "none"
        self.more.observe(
            lambda change: setattr(folded.layout, "display", None if change.new else "none"),
            "value",
        )
        buttons = _row([*(self.buttons[label] for label in front), self.more])
        self.box = w.VBox(
            [canvas, _row([*controls(False), buttons]), folded],
            layout={"max_width": f"{max(100 * plate.size[0], 700):.0f}px"},
        )
        self.box.add_class("bayeslin-view")

    def show(self, controls: Mapping[str, Control], settings: Mapping[str, Any]) -> None:
        """Move the widgets to the settings."""
        if isinstance(N := controls.get("N"), Integer):
            self.widgets["N"].max = N.high
        for name, widget in self.widgets.items():
            control, value = controls[name], settings[name]
            old, self._given[name] = self._given.get(name, widget.value), value
            if widget.value == value or (old == value and self.is_echo(name, widget.value, value)):
                continue
            self._replaced.append((time.monotonic(), name, old))
            if isinstance(control, Slider) and not isinstance(control, Integer):
                widget.step = _step(control, value)
            widget.value = value

    def is_late_echo(self, name: str, value: Any) -> bool:
        """The echo of a value that Python has just replaced. An exact repeat is never echoed."""
        return any(
            which == name
            and time.monotonic() - when < 3
            and value != old
            and self.is_echo(name, value, old)
            for when, which, old in self._replaced
        )

    def is_echo(self, name: str, value: Any, held: Any) -> bool:
        """A browser sends back each value that it is given, with its own rounding errors."""
        widget = self.widgets[name]
        if isinstance(widget, w.FloatSlider):
            # A slider already on screen keeps its step, and snaps the value to that too.
            snapped = held - math.remainder(
                held - widget.min, 10.0 ** -_places(widget.min, widget.max)
            )
            return min(abs(value - held), abs(value - snapped)) <= 1e-10 * (widget.max - widget.min)
        return (
            math.isclose(value, held, rel_tol=1e-10) if isinstance(value, float) else value == held
        )

    def close(self) -> None:
        """Widgets live until closed, and so do their layouts and styles."""
        for widget in list(_parts(self.box)):
            widget.close()


def _parts(widget: w.Widget) -> Iterator[w.Widget]:
    yield widget
    for child in getattr(widget, "children", ()):
        yield from _parts(child)
    yield from (getattr(widget, part) for part in ("layout", "style") if hasattr(widget, part))


def _row(children: list[w.DOMWidget]) -> w.Box:
    return w.Box(children, layout={"flex_flow": "row wrap"})


def _widget(control: Control) -> w.DOMWidget:
    common: dict[str, Any] = {
        "description": control.label,
        "value": control.default,
        "style": {"description_width": "initial"},
        "layout": {"flex": "1 1 290px", "width": "auto", "max_width": "440px"},
    }
    if isinstance(control, Choice):
        common["layout"] = {"flex": "0 1 220px", "width": "auto"}
        return w.Dropdown(options=control.choices, **common)
    low, high = control.low, control.high
    if isinstance(control, Seed):
        common["layout"] = {"width": "170px"}
        return w.BoundedIntText(min=low, max=high, **common)
    if isinstance(control, Integer):
        return w.IntSlider(min=low, max=high, **common)
    common["step"] = _step(control, control.default)
    if control.log:
        return w.FloatLogSlider(min=math.log10(low), max=math.log10(high), **common)
    places = _places(low, high)
    shown = f".{max(places, 0)}f" if abs(places) < 6 else ".4g"
    return w.FloatSlider(min=low, max=high, readout_format=shown, **common)


def _places(low: float, high: float) -> int:
    return -math.floor(math.log10((high - low) / 50))


def _step(control: Slider, value: float) -> float | None:
    """A round step, or none if the browser would snap `value` to it."""
    step = 10.0 ** -_places(control.low, control.high)
    if not control.log and abs(math.remainder(value - control.low, step)) < 1e-9 * step:
        return step
    if w.FloatSlider.step.allow_none:
        return None
    return 1e-4 if control.log else 1e-2 * step  # ipywidgets 7 insists on a step
