"""The web page's front and the site's tools, without a browser. tests/web drives the built site."""

import json

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayeslin import course, gallery
from bayeslin.plate.resolve import resolve
from bayeslin.web import address
from bayeslin.web.front import Front
from tools.site import pages, python, recipes

PLATE = gallery.plates()["3.17"]
RECIPE = 'from bayeslin import gallery\nexplore(gallery.plates()["3.17"])'


@pytest.fixture(scope="module")
def front():
    return Front(RECIPE)


def send(front, *events):
    return json.loads(front.handle(json.dumps(events))[0])


places = st.floats(-1e6, 1e6)


@given(
    st.fixed_dictionaries(
        {},
        optional={
            "N": st.integers(0, 199),
            "alpha": st.floats(1e-6, 1e4),
            "basis": st.sampled_from(PLATE.controls["basis"].choices),
            "edits": st.tuples(
                st.tuples(st.just("add"), st.just(0), places, places), st.just(("remove", 3))
            ),
        },
    )
)
def test_an_address_gives_back_exactly_its_settings(settings):
    whole = resolve(PLATE, settings)
    assert resolve(PLATE, address.read(PLATE, address.write(PLATE, whole))) == whole


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("N=4.5", "whole number"),
        ("N=1e999", "from 0 to 200"),
        ("alpha=nan", "alpha must be"),
        ("N=", "N must be"),
        ("N=3&N=4", "twice"),
        ("data=1", "no setting 'data'"),
        ("N=__import__('os').getpid()", "N must be"),
        ("edits=move,0,0.5", "edits holds"),
        ("edits=remove,999", "edits holds"),
        ("edits=move,0,inf,0", "finite"),
        ("basis=polynomial&edits=move,0,1e300,0", ""),
        ("%ff%00", "no setting"),
        ("edits=" + "move,0,0,0;" * 9000, "longer than"),
        ("basis=" + "x" * 9000, "basis must be"),
    ],
    ids=lambda text: text[:20],
)
def test_a_damaged_link_gives_a_message_and_the_usual_view(link, cause, front):
    send(front, {"type": "address", "text": "N=9&edits=remove,0"})
    state = send(front, {"type": "address", "text": link})
    assert "damaged" in state["error"] and cause in state["error"] and len(state["error"]) < 320
    assert state["address"] == "" and not state["stale"] and front.view.readout == PLATE.readout()


def test_a_damaged_links_message_outlasts_what_was_set_while_waiting(front):
    state = send(
        front, {"type": "address", "text": "alhpa=2"}, {"type": "set", "name": "N", "value": 2}
    )
    assert "damaged" in state["error"] and state["address"] == "N=2"


def test_reset_returns_to_a_links_view_even_after_the_phone_is_turned():
    front = Front(RECIPE)
    wide = send(front, {"type": "address", "text": "N=9&palette=gray"})
    narrow = send(
        front, {"type": "set", "name": "N", "value": 2}, {"type": "shape", "narrow": True}
    )
    assert narrow["size"][0] < wide["size"][0] and narrow["settings"]["N"] == 2
    assert send(front, {"type": "press", "label": "Reset"})["address"] == "N=9&palette=gray"


def test_a_backdrop_is_sent_only_when_it_changes():
    front = Front(RECIPE)
    assert [bool(front.handle("[]")[2]) for _ in range(2)] == [True, False]
    assert front.handle('[{"type": "page", "dark": true}]')[2]


def test_a_recipe_holds_what_its_figure_needs_and_no_more():
    cells = [
        "from a import b, c, explore\nx, y = 1, 2",
        "x = b(y)\nslow = c()",
        "def f(slow): return x + slow",
    ]
    lines = recipes.recipe([*cells, "print(x)\nexplore(f)"]).split("\n")
    assert lines == [
        "from a import b",
        "x, y = (1, 2)",
        "x = b(y)",
        "def f(slow):",
        "    return x + slow",
        "explore(f)",
    ]


def test_every_explorer_in_the_course_is_found():
    for path in course.lessons():
        notebook = nbformat.read(path, 4)
        calls = sum(cell.source.count("explore(") for cell in notebook.cells if "outputs" in cell)
        assert len(list(pages.explorers(notebook))) == calls


@pytest.mark.parametrize(
    ("lock", "cause"),
    [
        (None, "has no pyodide-lock.json"),
        ({"info": {"version": "0.26.4"}}, "holds Pyodide 0.26.4"),
        ({"info": {"version": "0.27.7"}, "packages": {}}, "does not list numpy"),
    ],
)
def test_a_wrong_pyodide_folder_is_refused_by_its_cause(lock, cause, tmp_path):
    if lock:
        (tmp_path / "pyodide-lock.json").write_text(json.dumps(lock))
    with pytest.raises(ValueError, match=cause):
        python.needed_files(tmp_path)
