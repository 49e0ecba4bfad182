"""Every control of every plate, at its extremes. pytest turns any warning into a failure."""

import itertools

import numpy as np
import pytest

from bayeslin import gallery
from bayeslin.live import explore

PLATES = gallery.plates()
FOUR = [f"3.{n}" for n in (*range(15, 26), 28, 30, 31, 32)] + ["classroom"]


def assert_finite(explorer):
    settings = explorer.settings
    assert explorer.readout and np.isfinite(list(explorer.readout.values())).all(), settings
    for ax in explorer._sheet.figure.axes:
        assert np.isfinite([ax.get_xlim(), ax.get_ylim()]).all(), settings
        for x, y in (line.get_xydata().T for line in ax.lines):
            gap = np.isnan(x) & np.isnan(y)  # this is how one line holds several curves
            assert np.isfinite([x[~gap], y[~gap]]).all(), settings
        for patch in ax.patches:
            assert np.isfinite(patch.get_path().vertices).all(), settings
        for image in ax.images:
            assert np.isfinite(np.ma.filled(image.get_array(), np.nan)).all(), settings


def sweep(explorer):
    controls, start = explorer.plate.controls, explorer.settings
    ends = {name: control.spread(2) for name, control in controls.items()}
    main = [name for name in ("N", "alpha", "beta") if name in controls]
    for basis in ends.pop("basis", [None]):
        base = start | ({"basis": basis} if basis else {})
        changes = [{name: value} for name, values in ends.items() for value in values]
        changes += [
            dict(zip(main, c, strict=True)) for c in itertools.product(*map(ends.get, main))
        ]
        for change in changes:
            explorer.update(**base | change)
            assert_finite(explorer)
    explorer.close()


@pytest.mark.parametrize("name", PLATES)
def test_extremes_are_finite_and_quiet(name):
    sweep(explore(PLATES[name]))


@pytest.mark.parametrize("name", FOUR)
def test_each_of_the_four_controls_changes_the_picture(name):
    explorer = explore(PLATES[name])
    controls, frame = explorer.plate.controls, explorer._canvas.frame
    assert (controls["alpha"].low, controls["alpha"].high) == (1e-6, 1e4)
    assert (controls["beta"].low, controls["beta"].high) == (1e-2, 1e4)
    other = "sigmoid" if controls["basis"].default != "sigmoid" else "gaussian"
    for control, value in {"N": 7, "alpha": 3.0, "beta": 70.0, "basis": other}.items():
        explorer.widgets[control].value = value
        assert explorer._canvas.frame != frame, control
        explorer.reset()
        assert explorer._canvas.frame == frame, control
    explorer.close()
