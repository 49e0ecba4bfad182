"""The widgets that carry the view's scripts: the canvas, and a slider of each kind."""

import os
from typing import Any

import ipywidgets as w
from anywidget import AnyWidget
from traitlets import Bool, Bytes, Dict, List, Unicode

from .. import locale
from ..locale import N_, shown, translate_script
from ..plate import Choice, Integer, Seed
from ..plate.controls import Control
from ..view import sliders, source

_NO_ANSWER = N_("This picture is not following the controls: Python is busy or has stopped.")
_REMEDY = (
    N_("Reload the page; if that fails, start the server again.")
    if os.environ.get("SERVER_SOFTWARE", "").startswith("voila")
    else N_("Wait for any running cell; if there is none, choose Run ▸ Run All Cells.")
)


class _Translated(AnyWidget):
    """A widget whose script is in the language that was in use when the widget was made."""

    _script: str

    def __init__(self, *values: Any, **traits: Any) -> None:
        self._esm = translate_script(self._script)  # anywidget makes a trait of what it finds here
        super().__init__(*values, **traits)


class Canvas(_Translated):
    """Every entry of a view's frame is on this one widget, so a frame is one message."""

    _script, _css = source("canvas.js"), source("canvas.css")

    size: Any = List().tag(sync=True)  # figure pixels
    backdrop = Bytes().tag(sync=True)
    frame = Bytes().tag(sync=True)
    dark = Bool().tag(sync=True)
    narrow = Bool().tag(sync=True)  # whether the panels are laid out for a narrow window
    drag_targets: Any = List(default_value=None, allow_none=True).tag(
        sync=True
    )  # for a touch screen only
    stale = Bool().tag(sync=True)
    cursor: Any = List().tag(sync=True)
    description = Unicode().tag(sync=True)
    hint = Unicode().tag(sync=True)
    key_help = Unicode().tag(sync=True)
    readout = Unicode().tag(sync=True)
    note = Unicode().tag(sync=True)
    error = Unicode().tag(sync=True)
    code = Unicode().tag(sync=True)
    code_end = Unicode().tag(sync=True)  # a user's data are long, and are sent once
    answered: Any = List().tag(sync=True)  # the ids of the messages that this frame reflects
    still = Unicode().tag(sync=True)  # the class of the picture that is shown without a kernel
    no_answer = Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(no_answer=locale.sentences(_NO_ANSWER, _REMEDY), **traits)


class _Native(_Translated):
    """To Python an ordinary ipywidgets slider; on the page, slider.js."""

    _script = source("slider.js")


class IntSlider(_Native, w.IntSlider):
    integer = Bool(True).tag(sync=True)


class FloatSlider(_Native, w.FloatSlider):
    calendar: Any = Dict(default_value=None, allow_none=True).tag(sync=True)


class FloatLogSlider(_Native, w.FloatLogSlider):
    pass


def for_control(control: Control, value: Any) -> w.DOMWidget:
    """The widget that suits a control."""
    common = {"description": shown(control.label), "value": value}
    stock = {"style": {"description_width": "initial"}, **common}
    if isinstance(control, Choice):
        options = [(control.text(choice), choice) for choice in control.choices]
        layout = {"flex": "0 1 220px", "width": "auto"}
        return w.Dropdown(options=options, layout=layout, **stock)
    if isinstance(control, Seed):
        return w.BoundedIntText(layout={"width": "170px"}, **sliders.scale(control), **stock)
    real = FloatLogSlider if control.log else FloatSlider
    kind = IntSlider if isinstance(control, Integer) else real
    layout = {"flex": "1 1 290px", "width": "auto", "max_width": "440px"}
    return kind(layout=layout, **sliders.scale(control), **common)
