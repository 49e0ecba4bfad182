"""A plate made live: settings in, frames out."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from threadpoolctl import ThreadpoolController

from ..plate import Plate, Settings, export
from ..plate.settings import describe
from ..plate.style import styled
from .canvas import Canvas
from .layers import Layers
from .panel import Panel
from .pointer import Pointer
from .relay import Relay


def explore(plate: Plate, *, data: Any = None, **settings: Any) -> "Explorer":
    """Sliders under a live picture of `plate`. Leave it as the last expression of a cell."""
    if not isinstance(plate, Plate):
        raise TypeError(f'plate is {plate!r}; give a Plate, such as gallery.plates()["3.18"]')
    return Explorer(plate.with_data(data), settings)


class Explorer:
    """What `explore` returns.

    `widgets` has the ipywidget of each control, `buttons` each button by its label, and `box` the
    whole view, to place in a layout of your own.
    """

    def __init__(self, plate: Plate, settings: dict[str, Any]) -> None:
        self.plate = plate
        self._values, self._sheet = plate._resolve(settings), plate._sheet()
        self._sheet.draw(self._values)  # before any widget exists, so a failure leaves none
        self._layers, self._pointer = Layers(self._sheet), Pointer(plate, self._sheet.figure)
        hint = self._pointer.hint()
        self._canvas = Canvas(
            size=list(map(float, self._sheet.figure.bbox.size)),
            description=plate.description or plate.caption or plate.name,
            hint=hint,
            interactive=bool(hint),
            **self._frame(),
        )
        self._panel = Panel(plate, self._canvas)
        self.widgets, self.buttons = self._panel.widgets, self._panel.buttons
        self.box = self._panel.box
        self._panel.show(plate._edited(self._values)[0], self._values)
        self._drawn, self._note, self._closed = self._values, "", False
        # BLAS threads spin after even a tiny product, on the cores that the browser needs.
        self._blas = ThreadpoolController().select(user_api="blas")
        self._relay = Relay(self._catch_up)
        self._connect()

    @property
    def readout(self) -> dict[str, float]:
        """The numbers under the picture; empty while an error is shown."""
        return {} if self._canvas.error else dict(self._sheet.readout)

    @property
    def settings(self) -> dict[str, Any]:
        """The current settings, as `plate.figure` and `explore` take them."""
        edits = {"edits": self._values["edits"]} if self._values["edits"] else {}
        return {name: self._values[name] for name in self.widgets} | edits

    @property
    def code(self) -> str:
        """One line of Python that restores this view."""
        defaults, plate = self.plate._resolve({}), self.plate
        given = {name: value for name, value in self.settings.items() if value != defaults[name]}
        if plate.data is not None:
            given["data"] = plate.data.literal()
        arguments = "".join(f", {name}={value!r}" for name, value in given.items())
        imports = "from bayeslin import gallery; " if plate.source else ""
        call = f"explore({plate.source or 'plate'}{arguments})"
        return f"{imports}from bayeslin.live import explore; {call}"

    def update(self, **settings: Any) -> None:
        """Change some settings, and redraw once. A failure is raised."""
        if self._closed:
            raise RuntimeError("this explorer is closed; call explore again")
        self._set(settings)
        with self._showing_errors():
            self._redraw()

    def reset(self) -> None:
        """Return to the book's settings and points, or to the starting ones for your own data."""
        self.update(**self._defaults())

    def save(self, path: str | Path) -> None:
        """Write the current view as .png, .svg or .pdf."""
        self.plate.save(path, **self.settings)

    def sweep(
        self, control: str, path: str | Path, values: Iterable[Any] | None = None, *, fps: float = 5
    ) -> None:
        """Write a .gif or .html film of one control moving, with the others as they are now."""
        self.plate.sweep(control, path, values, fps=fps, **self.settings)

    def close(self) -> None:
        """Remove the view and free its widgets."""
        self._closed = True
        self._panel.close()

    def __repr__(self) -> str:
        return self._canvas.error or self._canvas.readout

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        """The live view, and for a reader without a kernel the picture and the readout."""
        bundle: dict[str, Any] = {"text/plain": repr(self)}
        bundle["image/png"] = self._sheet.figure._repr_png_()
        if not self._closed:
            view = {"model_id": self.box.model_id, "version_major": 2, "version_minor": 0}
            bundle["application/vnd.jupyter.widget-view+json"] = view
        return bundle

    def _connect(self) -> None:
        clicks: dict[str, Callable[[], None]] = {
            "Reset": lambda: self._set(self._defaults()),
            "New sample": self._new_sample,
            "Save": self._download,
            "Copy as Python": self._copy,
            **{label: partial(self._act, label) for label in self.plate.actions},
        }
        for label, button in self.buttons.items():
            button.on_click(lambda _, task=clicks[label]: self._relay.submit(task))
        for name, widget in self.widgets.items():
            widget.observe(partial(self._moved, name), "value")
        self._canvas.on_msg(lambda _, event, __: self._relay.submit(partial(self._point, event)))

    def _moved(self, name: str, change: Any) -> None:
        def follow() -> None:
            if self._panel.is_echo(name, change.new, self._values[name]):
                return
            if self._panel.is_late_echo(name, change.new):
                self._show()  # it has pulled the slider back
            else:
                self._set({name: change.new}, show=False)

        self._relay.submit(follow)

    def _point(self, event: dict[str, Any]) -> None:
        self._canvas.answered = event["id"]
        if changes := self._pointer.handle(event, self._values):
            self._set(changes)
        if event["type"] != "move":
            self._redraw()  # the next press must find the points where they now are

    def _defaults(self) -> dict[str, Any]:
        """The palette suits the viewer, not the lesson, so Reset leaves it."""
        values = self.plate._resolve({})
        return {name: values[name] for name in self.settings if name != "palette"}

    def _new_sample(self) -> None:
        seeds = {n: (self._values[n] + 1) % (self.widgets[n].max + 1) for n in self._panel.seeds}
        self._set(seeds)

    def _act(self, label: str) -> None:
        changes, note = self.plate.actions[label](Settings(self._values))
        self._set(dict(changes))
        self._note = note

    def _download(self) -> None:
        kind, figure = self._panel.format.value, self.plate.figure(**self.settings)
        name = f"{export.file_stem(self.plate.name)}.{kind}"
        self._canvas.send({"type": "download", "name": name}, [export.render(figure, kind)])

    def _copy(self) -> None:
        self._panel.code.value, self._panel.code.layout.display = self.code, None
        self._canvas.send({"type": "copy", "text": self.code})

    def _set(self, changes: dict[str, Any], *, show: bool = True) -> None:
        self._values, self._note = self.plate._resolve(self.settings | changes), ""
        if show:
            self._show()

    def _show(self) -> None:
        with self._relay.mute():
            self._panel.show(self.plate._edited(self._values)[0], self._values)

    def _frame(self, note: str = "") -> dict[str, Any]:
        with styled():
            backdrop, frame = self._layers.record()
        text = {"readout": describe(self._sheet.readout), "note": note or self._sheet.note}
        return {"backdrop": backdrop, "frame": frame, "error": "", **text}

    def _redraw(self) -> None:
        if self._drawn is not self._values:
            with self._blas.limit(limits=1):
                self._sheet.draw(self._values)
            for name, value in self._frame(self._note).items():
                setattr(self._canvas, name, value)
            self._drawn = self._values

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        """Send all changes to the canvas as one message, and put any error into it."""
        with self._canvas.hold_sync():
            try:
                yield
            except Exception as error:
                self._canvas.error = f"{type(error).__name__}: {error}"
                self._canvas.readout = self._canvas.note = ""
                raise

    def _catch_up(self, tasks: Iterable[Callable[[], None]]) -> None:
        """Do all that the browser asked, then draw only the outcome."""
        with self._canvas.hold_sync():
            for task in chain(tasks, [self._redraw]):
                # Nobody is calling, so the widget is the only place for an error.
                with suppress(Exception), self._showing_errors():
                    task()
