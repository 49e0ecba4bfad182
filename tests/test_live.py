import asyncio
import gc
import threading
import tracemalloc

import matplotlib as mpl
import matplotlib.style
import numpy as np
import pytest
from ipywidgets import Widget

from bayeslin import gallery
from bayeslin.live import explore
from bayeslin.plate import Plate, Slider

PLATES = gallery.plates()


def point(explorer, kind, x, t, panel=0, **more):
    px, py = explorer._sheet.figure.axes[panel].transData.transform([x, t])
    event = {"type": kind, "x": px, "y": py, "reach": 10, "id": 1, **more}
    explorer._canvas._handle_custom_msg(event, [])


def shown(explorer):
    (line,) = (line for line in explorer._sheet.figure.axes[0].lines if line.get_gid() == "points")
    return line.get_xydata()


def restore(code, **names):
    imports, call = code.rsplit("; ", 1)
    exec(imports, names)
    return eval(call, names)


def fragile_plate():
    def marks(ax, s):
        ax.plot([0, s.a])
        ax.set_title(f"a = {s.a}")
        return {"inverse": 1 / s.a}

    return Plate("fragile", {"a": Slider("a", 1, 0, 2)}, lambda figure, s: figure.subplots(), marks)


def test_sliders_update_and_reset_agree_with_the_plate():
    e = explore(PLATES["3.18"], N=4)
    e.widgets["alpha"].value = 2.0
    e.update(beta=3.0)
    assert e.widgets["beta"].value == 3.0
    assert e.readout == PLATES["3.18"].readout(N=4, alpha=2.0, beta=3.0)
    e.buttons["New sample"].click()
    assert e.settings["seed"] == 1
    e.buttons["Reset"].click()
    assert e.readout == PLATES["3.18"].readout()
    assert [e.widgets[name].value for name in ("N", "alpha", "beta")] == [25, 0.45, 11.1]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"gamma": 1}, "no setting 'gamma'; it has: N, alpha, beta, basis"),
        ({"N": 201}, "from 0 to 200"),
        ({"N": 2.5}, "whole number"),
        ({"alpha": 0}, "from 1e-06 to 10000"),
        ({"alpha": np.nan}, "from 1e-06 to 10000"),
        ({"beta": "high"}, "from 0.01 to 10000"),
        ({"basis": "fourier"}, "gaussian, polynomial, sigmoid"),
        ({"edits": [("remove", 200)]}, "among the 200 points"),
        ({"edits": [("move", 0, 0.5, np.nan)]}, "edits holds"),
    ],
)
def test_a_bad_setting_lists_what_is_allowed_and_changes_nothing(setting, message):
    e = explore(PLATES["3.15"])
    before = e.settings
    for call in e.update, e.plate.figure, e.plate.readout, lambda **s: explore(e.plate, **s):
        with pytest.raises((ValueError, TypeError), match=message):
            call(**setting)
    assert e.settings == before


def test_an_error_is_shown_for_a_slider_raised_for_python_and_then_forgotten():
    e = explore(fragile_plate())
    good = e._canvas.frame, e._canvas.backdrop
    e.widgets["a"].value = 0
    assert e._canvas.error.startswith("ZeroDivisionError") and e.readout == {}
    e.widgets["a"].value = 2
    assert not e._canvas.error and e.readout == {"inverse": 0.5}
    assert e._canvas.backdrop != good[1]  # it follows the new title and limits
    with pytest.raises(ZeroDivisionError):
        e.update(a=0)
    e.reset()
    assert (e._canvas.frame, e._canvas.backdrop) == good


def test_a_browsers_late_echo_does_not_undo_a_newer_value():
    e = explore(PLATES["3.24"])
    for name, old, echo, new in ("slice", 0.4751, 0.48, 0.5), ("alpha", 2.0, 2 + 1e-15, 3.0):
        e.update(**{name: old})
        e.update(**{name: new})
        e.widgets[name].value = echo
        assert e.settings[name] == e.widgets[name].value == new
        e.widgets[name].value = old  # a real return to it is obeyed
        assert e.settings[name] == old


def test_the_backdrop_holds_still_under_the_sliders():
    e = explore(PLATES["classroom"])
    backdrop = e._canvas.backdrop
    e.update(N=200, alpha=1e4, beta=1e4, basis="polynomial")
    assert e._canvas.backdrop == backdrop


def test_points_are_added_moved_and_removed_and_n_counts_them():
    e = explore(PLATES["3.16"])
    book = shown(e)
    point(e, "down", 0.1, 1.0)
    point(e, "down", 0.1, 1.0, again=True)  # a double click on empty space leaves one point
    point(e, "move", 0.2, -1.0)
    np.testing.assert_allclose(shown(e), [*book, [0.2, -1.0]])
    assert (e.widgets["N"].value, e.widgets["N"].max, len(e.settings["edits"])) == (3, 201, 1)
    e.update(N=4)
    np.testing.assert_allclose(shown(e)[2:, 0], [0.2, 0])  # then the book's third point
    point(e, "remove", *book[0])
    point(e, "down", *book[1])
    point(e, "down", *book[1], again=True)
    point(e, "down", 0.2, -1.0)
    point(e, "drop", 0.2, -3.0)
    assert shown(e)[:, 0].tolist() == [0] and e.settings["N"] == 1
    e.reset()
    np.testing.assert_array_equal(shown(e), book)
    assert e.widgets["N"].max == 200


@pytest.mark.parametrize(
    ("name", "panel", "to", "wanted"),
    [
        ("3.24", 0, (0.4, 0.02), {"slice": 0.4}),
        ("3.23", 1, (0.0, 0.8), {"slice_top": 0.8}),
        ("3.30", 0, (2.0, 5), {"alpha": np.exp(2)}),
        ("reestimation", 0, (3, -1), {"alpha": np.exp(3), "beta": np.exp(-1)}),
    ],
)
def test_a_mark_drags_its_controls(name, panel, to, wanted):
    e = explore(PLATES[name])
    point(e, "down", *to, panel=panel)
    assert {name: e.widgets[name].value for name in wanted} == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("settings", "words", "wanted"),
    [
        ({}, "This is the maximum", (3.525391, 13.280202)),
        ({"N": 1}, "too few", (0.45, 11.1)),
        ({"N": 2, "edits": [("move", 0, 0.5, 1), ("move", 1, 0.5, -1)]}, "α is infinite", (1e4, 1)),
        ({"noise": 0, "size": 15}, "off the slider", (None, 1e4)),
    ],
)
def test_maximize_evidence_says_what_it_found(settings, words, wanted):
    e = explore(PLATES["classroom"], **settings)
    e.buttons["Maximize evidence"].click()
    assert words in e._canvas.note
    for name, value in zip(("alpha", "beta"), wanted, strict=True):
        assert value is None or e.widgets[name].value == pytest.approx(value)


@pytest.mark.parametrize("data", [None, ([1990, 2000, 2020], [354.0, 369.5, 414.2])])
def test_one_line_of_python_restores_the_view(data):
    e = explore(PLATES["classroom"], data=data, basis="sigmoid", palette="colorblind")
    point(e, "down", *shown(e).mean(axis=0) + 0.13)
    e.buttons["Maximize evidence"].click()
    twin = restore(e.code)
    assert "\n" not in e.code and "edits" in e.code
    assert (twin.readout, twin._canvas.frame) == (e.readout, e._canvas.frame)


def test_a_notebook_gets_a_widget_a_picture_and_the_readout():
    bundle = explore(PLATES["3.18"])._repr_mimebundle_()
    assert bundle["image/png"].startswith(b"\x89PNG")
    assert bundle["text/plain"].startswith("γ = 7.291 · log evidence = −16.47")
    assert "application/vnd.jupyter.widget-view+json" in bundle


def test_the_users_style_is_neither_used_nor_changed():
    plain = explore(PLATES["3.18"], N=3)._canvas
    with mpl.style.context("dark_background"):
        before = dict(mpl.rcParams.copy())
        e = explore(PLATES["3.18"])
        e.update(N=3)
        assert dict(mpl.rcParams.copy()) == before
    assert (e._canvas.backdrop, e._canvas.frame) == (plain.backdrop, plain.frame)


def test_moves_from_another_thread_wait_for_the_cell_and_are_drawn_once():
    draws = []

    def marks(ax, s):
        draws.append((s.a, threading.current_thread()))

    async def cell():
        e = explore(Plate("p", {"a": Slider("a", 0, 0, 9)}, lambda f, s: f.subplots(), marks))
        hand = threading.Thread(
            target=lambda: [e.widgets["a"].set_trait("value", a) for a in (1, 5)]
        )
        hand.start()
        hand.join()
        assert len(draws) == 1
        await asyncio.sleep(0)

    asyncio.run(cell())
    assert draws == [(0, threading.current_thread()), (5, threading.current_thread())]


def live_widgets():
    gc.collect()
    return sum(isinstance(item, Widget) for item in gc.get_objects())


def test_memory_stays_flat():
    def work(updates, explorers):
        for i in range(updates):
            e.update(alpha=1 + i / 100, N=i % 50)
        for _ in range(explorers):
            explore(PLATES["3.15"]).close()
        return live_widgets(), len(gc.get_objects())

    e = explore(PLATES["classroom"])
    widgets, objects = work(100, 10)
    later_widgets, later_objects = work(2000, 100)
    assert later_widgets == widgets
    assert later_objects - objects < 1000  # one leaked explorer alone is several thousand
    tracemalloc.start()  # it is slow, so bytes are counted over a shorter stretch
    work(20, 1)
    before = tracemalloc.get_traced_memory()[0]
    work(100, 2)
    grown = tracemalloc.get_traced_memory()[0] - before
    tracemalloc.stop()
    assert grown < 10 * len(e._canvas.frame)
