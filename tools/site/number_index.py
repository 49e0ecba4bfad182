"""The page that lists every number of the book. The search box reads its entries."""

from bayeslin.gallery.prml import OURS
from bayeslin.locale import N_, _, listed, shown

from .places import KINDS, Kind, Place, Places

# For each kind: its heading, the name of one entry, and the name of a range of them.
_NAMES: dict[Kind, tuple[str, str, str]] = {
    "section": (N_("Sections"), N_("PRML §{number}"), N_("sections {first} to {last}")),
    "figure": (
        N_("The book's figures"),
        N_("PRML figure {number}"),
        N_("the book's figures {first} to {last}"),
    ),
    "equation": (N_("Equations"), N_("PRML eq. {number}"), N_("equations {first} to {last}")),
    "exercise": (N_("Exercises"), N_("PRML exercise {number}"), N_("exercises {first} to {last}")),
    "our-figure": (
        N_("Our figures"),
        N_("Our figure {number}"),
        N_("our figures {first} to {last}"),
    ),
}
_OPENING = N_("""# Index of numbers

Each entry leads to the place in the lessons that treats a section, figure, equation or exercise of
Bishop's book (PRML). You can also type a number into the search box, such as `3.59`, `figure 3.8`
or `§3.1.4`. An exercise leads to the matching task, which is usually a changed form of it.""")


def page(places: Places) -> str:
    blocks = ["---\nnosearch: true\n---", _(_OPENING), f'<p id="coverage">{_coverage(places)}</p>']
    for kind in KINDS:
        blocks.append(f"## {_(_NAMES[kind][0])}")
        blocks += [_entry(place, places) for place in places.values() if place.kind == kind]
    return "\n\n".join(blocks) + "\n"


def _coverage(places: Places) -> str:
    """A lecturer's copy of the book may have fewer lessons, and so none of some kind."""
    runs = []
    for kind in KINDS:
        numbers = [n for n in range(1, 100) if (kind, f"3.{n}") in places]
        if numbers:  # the first ones that follow each other with no gap
            last = next(n for n in numbers if n + 1 not in numbers)
            runs.append(_(_NAMES[kind][2], first=f"3.{numbers[0]}", last=f"3.{last}"))
    if not runs:
        return ""
    return _(
        "The course covers these numbers of PRML chapter 3: {ranges}. "
        "A few other numbers are listed because a lesson uses them.",
        ranges=listed(runs),
    )


def _entry(place: Place, places: Places) -> str:
    label = _(_NAMES[place.kind][1], number=place.number)
    where = " · ".join([_("Lesson {title}", title=place.lesson), *_related(place, places)])
    return "\n\n".join(
        [
            f'<div class="entry" data-kind="{place.kind}" data-number="{place.number}">'
            f'<a href="{place.address}">{label}</a><div>',
            f"$${place.latex}$$" if place.latex else shown(place.words),
            f'<p class="where">{where}</p></div></div>',
        ]
    )


def _related(place: Place, places: Places) -> list[str]:
    if place.kind == "our-figure":
        number = next(number for number, panels in OURS.items() if place.number in panels)
        panels = OURS[number]
        panel = panels.index(place.number) + 1
        whole = _("PRML figure {number}", number=number)
        part = _("panel {panel} of PRML figure {number}", panel=panel, number=number)
        link = f'<a href="live/{place.number}.html">{_("full screen")}</a>'
        return [part if len(panels) > 1 else whole, link]
    if place.kind != "figure":
        return []
    words = _("full screen, in the book’s layout")
    links = [f'<a href="live/prml-{place.number}.html">{words}</a>']
    # A lesson may show the two panels of a figure one after the other.
    panels = OURS[place.number]
    second = places.get(("our-figure", panels[1])) if len(panels) == 2 else None
    if second and second.cell != place.cell:
        links.insert(0, f'<a href="{second.address}">{_("second panel")}</a>')
    return links
