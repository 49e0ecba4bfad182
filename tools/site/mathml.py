"""A Sphinx extension that typesets mathematics at build time, as MathML that can wrap."""

import html
import logging
import re
from importlib.resources import files
from pathlib import Path
from typing import Any
from xml.etree import ElementTree as xml

from docutils import nodes
from fontTools import subset
from math_core import LatexToMathML

_CONVERTER = LatexToMathML()
_RELATIONS, _SUMS = set("=∝≈∼≤≥←"), set("+−")
_OPERATORS = "ln", "exp", "tr", "∫", "∬", "∑", "∏", "⋅", ","
_TAG = re.compile(r"\\tag\{([^{}]*)\}")
_TAIL = re.compile(
    r"[^\s\u3040-\u9fff]+"
)  # up to a space, or to a letter of a script that has none
Parts = list[xml.Element]


def typeset(latex: str, *, display: bool, tail: str = "") -> str:
    """Browsers break no line inside <math>, so a formula is cut into several at its joints.

    A line breaks between terms if it can. Within a product it breaks at a soft hyphen, which the
    style sheet shows as ×.
    """
    # The converter allows a tag only in an environment that cannot wrap, so it is set as text.
    tags = "".join(f'<span class="tag">({html.escape(tag)})</span>' for tag in _TAG.findall(latex))
    latex = _TAG.sub("", latex)
    whole = _CONVERTER.convert_with_local_state(latex, displaystyle=display)
    whole = re.sub(r"&(?!lt;|gt;|amp;)\w+;", lambda entity: html.unescape(entity[0]), whole)
    formula = xml.fromstring(whole)
    for under in formula.iter("munder"):
        if under[1].text == "⏟":  # Chromium leaves out parts of a long brace, so a border draws it
            under.remove(under[1])
            under.tag, under.attrib = "mrow", {"class": "braced"}

    def math(parts: Parts) -> str:
        inside = "".join(xml.tostring(p, "unicode", short_empty_elements=False) for p in parts)
        return f'<math displaystyle="{str(display).lower()}">{inside}</math>'

    clauses = [
        ["&shy;".join(map(math, factors)) for factors in terms]
        for terms in _cut(formula, display)
        if terms[0][0]
    ]
    if tail:
        clauses[-1][-1] = f'<span class="unbroken">{clauses[-1][-1]}{html.escape(tail)}</span>'
    term = '<span class="term">{}</span>' if display else "{}"
    spans = (f"<span>{'<wbr>'.join(map(term.format, terms))}</span>" for terms in clauses)
    return "".join(spans) + tags


def _cut(formula: xml.Element, display: bool) -> list[list[list[Parts]]]:
    """Its clauses, their terms, and those terms' factors."""
    # In a sentence, "a = b" at a line's end would read as complete though "− c" follows.
    signs = _RELATIONS | _SUMS if display or _size([formula]) > 30 else _RELATIONS
    clauses: list[list[list[Parts]]] = [[[[]]]]
    depth = 0
    for i, part in enumerate(formula):
        if display and part.get("width") in ("1em", "2em"):
            clauses.append([[[]]])
            continue
        term = clauses[-1][-1]
        if part.tag == "mo" and "lspace" not in part.attrib and part.text in signs:
            if not depth and sum(map(_size, term)) > 6:
                clauses[-1].append([[]])
                part.set("form", "infix")
        elif display and not depth and _size(term[-1]) > 6 and _begins_factor(formula, i):
            term.append([])
        clauses[-1][-1][-1].append(part)
        if (fence := next(part.iter("mo"), None)) is not None and fence.get("stretchy") == "false":
            inner = part is fence or (part.tag.startswith(("msup", "msub")) and part[0] is fence)
            depth += inner * ((fence.text in ("(", "[")) - (fence.text in (")", "]")))
    return clauses


def _size(parts: Parts) -> int:
    return sum(len(list(part.iter())) for part in parts)


def _begins_factor(formula: xml.Element, i: int) -> bool:
    """At a thin space or a large bracket, where a × would be true."""
    part, signs = formula[i], (*_RELATIONS, *_SUMS)
    before, after = _letters(formula[:i]), _letters(formula[i:])
    if before.endswith((*signs, *_OPERATORS)) or after.startswith((*signs, "d")):
        return False
    return part.tag == "mspace" or (part.tag in ("mrow", "munder") and _size([part]) > 6)


def _letters(parts: Parts) -> str:
    return "".join(text for part in parts for text in part.itertext()).replace("\u2061", "")


def write_font(site: Path, path: Path) -> None:
    """STIX Two Math, cut down to the signs on the site's pages. Few systems have a math font."""
    pages = "".join(page.read_text("utf-8") for page in site.rglob("*.html"))
    used = set(html.unescape("".join(re.findall("<math.*?</math>", pages, re.S))))
    # A browser sets a lone letter in the italic alphabets of Unicode's mathematical block.
    italics = [*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C), 0x210E, 0x221A]
    logging.getLogger("fontTools").setLevel(logging.WARNING)
    options = subset.Options(layout_features=["*"], name_IDs=["*"], flavor="woff")
    font = subset.load_font(str(files("ziamath") / "fonts/STIXTwoMath-Regular.ttf"), options)
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=[*map(ord, used), *italics])
    cutter.subset(font)
    subset.save_font(font, path, options)


def _take_tails(_: Any, tree: nodes.document, __: str) -> None:
    """Or a line could begin with the comma that follows a formula."""
    for node in list(tree.findall(nodes.math)):
        after = node.next_node(descend=False, siblings=True)
        if isinstance(after, nodes.Text) and (tail := _TAIL.match(after)):
            node["tail"] = tail[0]
            node.parent.replace(after, nodes.Text(after[tail.end() :]))


def _visit(writer: Any, node: nodes.Element) -> None:
    display = isinstance(node, nodes.math_block)
    formula = typeset(node.astext(), display=display, tail=node.get("tail", ""))
    writer.body.append(f'<span class="formula{" display" * display}">{formula}</span>')
    raise nodes.SkipNode


def setup(app: Any) -> dict[str, bool]:
    app.add_html_math_renderer("mathml", (_visit, None), (_visit, None))
    app.connect("doctree-resolved", _take_tails)
    return {"parallel_read_safe": True}
