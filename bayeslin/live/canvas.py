"""The widget that shows recordings, with the readout under them, and reports the pointer."""

from pathlib import Path

import anywidget
from traitlets import Bool, Bytes, Int, List, Unicode

HERE = Path(__file__).parent


class Canvas(anywidget.AnyWidget):
    """Everything that changes with a setting is on this one widget, so a frame is one message."""

    _esm = (HERE / "canvas.js").read_text(encoding="utf-8")
    _css = (HERE / "canvas.css").read_text(encoding="utf-8")

    size: List[float] = List().tag(sync=True)  # figure pixels
    description = Unicode().tag(sync=True)
    hint = Unicode().tag(sync=True)
    interactive = Bool().tag(sync=True)
    backdrop = Bytes().tag(sync=True)
    frame = Bytes().tag(sync=True)
    readout = Unicode().tag(sync=True)
    note = Unicode().tag(sync=True)
    error = Unicode().tag(sync=True)
    answered = Int().tag(sync=True)  # the last pointer event that this frame reflects
