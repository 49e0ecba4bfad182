"""The stock ipywidgets for a plate's controls, and how they are laid out."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import ipywidgets as w

from ..plate import Choice, Integer, Plate, Seed
from ..plate.controls import Control
from ..plate.export import FORMATS


class Panel:
    """`widgets` by control name, `buttons` by label, and `box`, which holds them and the canvas."""

    def __init__(self, plate: Plate, canvas: w.DOMWidget) -> None:
        self.widgets = {name: _widget(control) for name, control in plate.controls.items()}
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
            widget.value = settings[name]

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
    common = {
        "description": control.label,
        "value": control.default,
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
    if control.log:
        return w.FloatLogSlider(min=math.log10(low), max=math.log10(high), step=0.05, **common)
    step = 10 ** math.floor(math.log10((high - low) / 50))
    return w.FloatSlider(min=low, max=high, step=step, readout_format=".4~g", **common)
