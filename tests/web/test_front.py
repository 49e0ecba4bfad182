"""The web page's front end and its links, without a browser."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayeslin import gallery
from bayeslin.plate.definition import resolve
from bayeslin.web import address
from bayeslin.web.front import FrontEnd
from tests.support.chinese import assert_chinese
from tests.support.links import read_link

PLATE = gallery.plates()["3.17"]
RECIPE = 'from bayeslin import gallery\nexplore(gallery.plates()["3.17"])'


@pytest.fixture(scope="module")
def front():
    return FrontEnd(RECIPE)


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
def test_a_link_gives_back_exactly_its_settings(settings):
    whole = resolve(PLATE, settings)
    assert resolve(PLATE, read_link(PLATE, address.write(PLATE, whole))) == whole


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("N=4.5", "whole number"),
        ("N=1e999", "from 0 to 200"),
        ("alpha=nan", "alpha must be"),
        ("N=", "N must be"),
        ("beta=4", "twice"),
        ("data=1", "no setting 'data'"),
        ("N=__import__('os').getpid()", "N must be"),
        ("edits=move,0,0.5", "an edit must be"),
        ("edits=remove,999", "an edit must be"),
        ("edits=move,0,inf,0", "finite"),
        ("edits=move,0,0.5,1e200", "“edits=move,0,0.5,1e200” was left out"),
        ("alhpa=2", "“alhpa=2” was left out"),
        ("alpha=1,5", "“alpha=1,5” was left out"),
        ("%ff%00", "no setting"),
        ("basis=" + "x" * 9000, "basis must be"),
    ],
    ids=lambda text: text[:20],
)
def test_a_damaged_part_of_a_link_is_named_and_the_rest_is_shown(link, cause, front):
    send(front, {"type": "address", "text": "N=9&edits=remove,0"})
    state = send(front, {"type": "address", "text": f"beta=3&{link}&edits=move,1,0.5,1.0"})
    assert "damaged" in state["error"] and cause in state["error"] and len(state["error"]) < 320
    assert state["address"] == "beta=3.0&edits=move,1,0.5,1.0" and not state["stale"]
    assert front.view.readout == PLATE.readout(beta=3, edits=[("move", 1, 0.5, 1)])


def test_a_link_keeps_the_edits_around_a_damaged_one_and_the_range_that_they_give(front):
    edits = "add,200,0.5,1.0;move,0,0.5,1e200;add,201,0.25,1.0"
    state = send(front, {"type": "address", "text": f"N=202&a=1&edits={edits}&b=2&c=3"})
    assert state["address"] == "N=202&edits=add,200,0.5,1.0;add,201,0.25,1.0"
    assert state["error"].endswith("Other parts left out: 2.")
    assert "out of range" not in state["error"]  # the words of an OverflowError
    send(front, {"type": "set", "name": "N", "value": 2})
    assert send(front, {"type": "press", "name": "Reset"})["address"] == state["address"]


def test_an_overlong_link_gives_a_message_and_the_usual_view(front):
    send(front, {"type": "address", "text": "N=9"})
    state = send(front, {"type": "address", "text": "edits=" + "move,0,0,0;" * 9000})
    assert "longer than 30,000" in state["error"] and state["address"] == ""


def test_buttons_and_a_damaged_link_in_chinese(chinese):
    front = FrontEnd(RECIPE)
    assert ("Reset", "重置", False) in front.describe()["buttons"]
    links = ["N=4.5", "N=", "N=1&N=2", "a=1&b=2&c=3", "basis=x", "edits=remove,999", "x" * 40_000]
    for link in links:
        assert_chinese(send(front, {"type": "address", "text": link})["error"])
    assert_chinese(send(front, {"type": "typed", "name": "N", "text": "2.5"})["error"])


def test_a_finger_can_hold_only_what_moves_vertically():
    def drag_targets(name, **settings):
        front = FrontEnd(f"from bayeslin import gallery\nexplore(gallery.{name}, **{settings})")
        return front.state()["drag_targets"], front.view.figure.axes

    found, axes = drag_targets("plates()['classroom']", N=1, edits=[("move", 0, 0.4, 0.5)])
    places = [ax.transData.transform([0.4, 0.5]).round().tolist() for ax in axes]
    assert len(found) == 2 and all(p in places for p in found)  # two panels show the point
    assert (
        len(drag_targets("plates()['reestimation']")[0]) == 25 + 1
    )  # the points, and the path's start
    row, _ = drag_targets("book()['3.10']")
    assert len(row) > 3 * 10 and len({y for _, y in row}) == 3  # three horizontal lines


def test_a_damaged_links_message_outlasts_what_was_set_while_waiting(front):
    state = send(
        front, {"type": "address", "text": "alhpa=2"}, {"type": "set", "name": "N", "value": 2}
    )
    assert "damaged" in state["error"] and state["address"] == "N=2"


def test_reset_returns_to_a_links_view_even_after_the_phone_is_turned():
    front = FrontEnd(RECIPE)
    wide = send(front, {"type": "address", "text": "N=9&palette=gray"})
    narrow = send(
        front, {"type": "set", "name": "N", "value": 2}, {"type": "shape", "narrow": True}
    )
    assert narrow["size"][0] < wide["size"][0] and narrow["settings"]["N"] == 2
    assert send(front, {"type": "press", "name": "Reset"})["address"] == "N=9&palette=gray"


def test_a_backdrop_is_sent_only_when_it_changes():
    front = FrontEnd(RECIPE)
    assert [bool(front.handle("[]")[2]) for _ in range(2)] == [True, False]
    assert front.handle('[{"type": "page", "dark": true}]')[2]
