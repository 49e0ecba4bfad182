"""Where the lessons treat each numbered section, figure, equation and exercise of the book."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from nbformat import NotebookNode

from bayeslin import gallery
from bayeslin.gallery.prml import OURS
from bayeslin.locale import _
from bayeslin.plate.caption import uncited

Kind = Literal["section", "figure", "equation", "exercise", "our-figure"]
KINDS: tuple[Kind, ...] = "section", "figure", "equation", "exercise", "our-figure"

# A cell's metadata can say at which of its headings a section of the book begins:
# {"prml_sections": {"3.1.2": "The geometry of least squares"}}.
MARKS = "prml_sections"

_NUMBER = r"\d+(?:\.\d+)+"
_LIST = rf"{_NUMBER}(?:(?:,? and |, | to |[–-])§?{_NUMBER})*"
_TAG = re.compile(rf"\s*\\tag\{{({_NUMBER})\}}")
_EQUATIONS = re.compile(rf"PRML eqs?\. ({_LIST})")
_EXERCISES = re.compile(rf" \(after PRML exercises? ({_LIST})\)")
_SUBJECT = re.compile(rf"(?:lesson (?:covers|follows)[^.§]*|\. \()PRML §({_LIST})")
_NUMBERING_OR_SOURCE = re.compile(r"^\d+\. | ?[(（][^()（）]*PRML[^()（）]*[)）]$")
_HEADING = re.compile(r"#+ (.*)|<details><summary>(.*?)</summary>")
_EXPLORE = re.compile(r'^explore\(\s*(?:gallery\.)?(plates|book)(?:\(\))?\["(.+?)"\]', re.M)
# Of several places for one number, the lowest rank is taken, and then the first in the course.
_EXACT, _PARTIAL, _CHANGED = range(3)


@dataclass(frozen=True)
class Place:
    """A block of a cell, which is a paragraph, a heading, a formula or a live figure."""

    kind: Kind
    number: str
    page: str
    cell: int
    block: int
    words: str = ""  # Markdown that says what is there
    latex: str = ""  # of a tagged equation, without its tag and its punctuation
    lesson: str = ""  # its title, such as "6. The predictive distribution"

    @property
    def anchor(self) -> str:
        return f"{self.kind}-{self.number.replace('.', '-')}"

    @property
    def address(self) -> str:
        return f"{self.page}.html#{self.anchor}"


Places = dict[tuple[Kind, str], Place]


def find(lessons: Mapping[str, NotebookNode]) -> Places:
    """The best place for each number, in the book's order. `lessons` are named by their pages."""
    candidates = [found for page, lesson in lessons.items() for found in _scan(page, lesson)]
    best: Places = {}
    for _rank, place in sorted(candidates, key=lambda candidate: candidate[0]):
        best.setdefault((place.kind, place.number), place)
    order = sorted(best, key=lambda key: (KINDS.index(key[0]), [*map(int, key[1].split("."))]))
    return described({key: best[key] for key in order}, lessons)


def described(places: Places, lessons: Mapping[str, NotebookNode]) -> Places:
    """The same places, with the titles, words and formulas that `lessons` have there."""
    return {key: _described(place, lessons[place.page]) for key, place in places.items()}


def add_anchors(page: str, lesson: NotebookNode, places: Places) -> None:
    """Put a MyST target before each place, which gives its element an id."""
    here = [place for place in places.values() if place.page == page]
    for index in sorted({place.cell for place in here}, reverse=True):
        cell = lesson.cells[index]
        blocks = cell.source.split("\n\n") if cell.cell_type == "markdown" else [""]
        for place in here:
            if place.cell == index:
                indent = re.split(r"\S", blocks[place.block])[0]  # it may be in a list
                blocks[place.block] = f"{indent}({place.anchor})=\n{blocks[place.block]}"
        if cell.cell_type == "markdown":
            cell.source = "\n\n".join(blocks)
        else:
            targets = {"cell_type": "markdown", "id": f"targets-{index}", "source": blocks[0]}
            lesson.cells.insert(index, NotebookNode(targets, metadata=NotebookNode()))


def numbers_in(citation: str) -> list[str]:
    """All that a list such as "3.1, 3.4 to 3.6 and 3.9" names."""
    found: list[str] = []
    for is_range, number in re.findall(rf"( to |[–-])?§?({_NUMBER})", citation):
        if found and number.split(".")[0] != found[0].split(".")[0]:
            break  # the sentence has gone on to a quantity, as in "eq. 3.59, 0.3 is the noise"
        stem, last = number.rsplit(".", 1)
        if is_range and found[-1].rpartition(".")[0] == stem:
            found += [f"{stem}.{n}" for n in range(int(found[-1].split(".")[-1]) + 1, int(last))]
        found.append(number)
    return found


def _scan(page: str, lesson: NotebookNode) -> Iterator[tuple[int, Place]]:
    in_notes = False
    for index, cell in enumerate(lesson.cells):
        if cell.cell_type == "code":
            for rank, kind, number, caption in _figures(cell.source):
                yield rank, Place(kind, number, page, index, 0, caption)
            continue
        headings = {}
        for block, text in enumerate(cell.source.split("\n\n")):
            if heading := _HEADING.match(text):
                # A folded part has no element of its own, so its first paragraph is the place.
                headings[heading[1] or heading[2]] = block + bool(heading[2])
                in_notes |= text.startswith("## Notes for readers")
                for number in _cited(_EXERCISES, heading[0]):
                    yield _EXACT, Place("exercise", number, page, index, block)
            for number in _cited(_SUBJECT, text):
                yield _PARTIAL, Place("section", number, page, 0, 0)
            if in_notes:
                continue
            for number in _formulas(text):
                yield _EXACT, Place("equation", number, page, index, block)
            for number in _cited(_EQUATIONS, text):
                yield _PARTIAL, Place("equation", number, page, index, block)
        for number, name in cell.metadata.get(MARKS, {}).items():
            if name not in headings:
                raise ValueError(
                    f"{page} marks §{number} at the heading {name!r}, which its cell does not have"
                )
            yield _EXACT, Place("section", number, page, index, headings[name])


def _described(place: Place, lesson: NotebookNode) -> Place:
    """This reads no English word, because the lesson may be a translation."""
    place = replace(place, lesson=lesson.cells[0].source.partition("\n")[0].removeprefix("# "))
    blocks = lesson.cells[place.cell].source.split("\n\n")[: place.block + 1]
    if place.kind == "equation":
        latex = _formulas(blocks[-1]).get(place.number, "")
        return replace(
            place, latex=latex, words="" if latex else _sentence(blocks[-1], place.number)
        )
    if place.kind in ("section", "exercise"):
        heading = next(filter(None, map(_HEADING.match, reversed(blocks))))
        words = _NUMBERING_OR_SOURCE.sub("", heading[1] or heading[2]).removeprefix(_("Optional: "))
        return replace(place, words=words[0].upper() + words[1:])
    return place


def _formulas(text: str) -> dict[str, str]:
    """The tagged displays by their numbers, without their tags and their punctuation."""
    displays = re.findall(r"\$\$(.*?)\$\$", text, re.S)
    return {
        n: _TAG.sub("", each).strip().rstrip(".,;") for each in displays for n in _TAG.findall(each)
    }


def _cited(pattern: re.Pattern[str], text: str) -> list[str]:
    return [number for listed in pattern.findall(text) for number in numbers_in(listed)]


def _sentence(text: str, number: str) -> str:
    """The sentence that cites an equation, with an ellipsis if it leads into a formula."""
    sentences = re.split(r"(?<!eq\.)(?<!eqs\.)(?<=\.) (?=[A-Z(*])|\n|(?<=。)", text)
    citing = [each for each in sentences if "PRML" in each] or sentences
    # A number inside a range is not written, so the sentence with the nearest one is taken.
    found = min(citing, key=lambda each: _distance(number, each))
    found = found.lstrip("> (-（）").replace("**", "").rstrip(":：")
    if found.count(")") > found.count("("):
        found = found.removesuffix(")")
    return found if found.endswith((".", "。")) else f"{found} …"


def _distance(number: str, sentence: str) -> int:
    chapter, last = number.split(".", 1)
    written = re.findall(rf"(?<![\d.]){chapter}\.(\d+)", sentence)
    return min((abs(int(each) - int(last)) for each in written), default=1000)


def _figures(code: str) -> Iterator[tuple[int, Kind, str, str]]:
    """The figures that a cell shows, as a whole or as one of their panels."""
    if not (call := _EXPLORE.search(code)):
        return
    name, book, plates = call[2], gallery.book(), gallery.plates()
    # With settings of its own, it is no longer the picture that has the number.
    changed = bool(re.search(r",\s*\w+=", re.sub(r"\.styled\(.*?\)", "", code[call.end() :])))
    whole, part = (_CHANGED, _CHANGED) if changed else (_EXACT, _PARTIAL)
    if call[1] == "book":
        yield whole, "figure", name, uncited(book[name].caption)
    for number, panels in OURS.items():
        if call[1] == "plates" and name == panels[0]:
            yield part, "figure", number, uncited(book[number].caption)
        for panel in panels:
            if panel[0].isdigit() and name == (number if call[1] == "book" else panel):
                rank = part if call[1] == "book" else whole
                yield rank, "our-figure", panel, uncited(plates[panel].caption)
