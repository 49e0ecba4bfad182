"""The words of a lesson: its Markdown cells, and the comments and labels in its code cells."""

import ast
import io
import re
import tokenize
from collections.abc import Callable, Iterator
from dataclasses import dataclass

# A string in one of these places is a name that a library reads, and is never shown.
_NAMED_BY = {"explore", "tasks", "plates", "book", "periodic", "set_aspect"}
_OPTIONS = {
    "align", "arrowprops", "aspect", "basefmt", "bbox", "cmap", "color", "colors", "fillstyle",
    "fmt", "ha", "histtype", "layout", "linestyles", "loc", "location", "orientation", "origin",
    "readout", "va",
}  # fmt: skip
_WORD = re.compile(r"[A-Za-z]{2}")
_NOT_WORDS = re.compile(r"\{[^{}]*\}|\$[^$]*\$")


@dataclass(frozen=True)
class Phrase:
    """A comment or a string of a code cell. An f-string keeps its fields, in braces."""

    text: str
    start: int
    end: int
    write: Callable[[str], str]  # from a translation to the Python that takes this place


def phrases(code: str) -> list[Phrase]:
    """The comments and the strings that have words, in order."""
    try:
        strings, comments = list(_strings(code)), list(_comments(code))
    except SyntaxError:  # a cell with one of IPython's own commands stays as it is
        return []
    # A comment may stand between the parts of one string.
    found = strings + [c for c in comments if not any(s.start < c.start < s.end for s in strings)]
    worded = (each for each in found if _WORD.search(_NOT_WORDS.sub("", each.text)))
    return sorted(worded, key=lambda phrase: phrase.start)


def translate_code(code: str, translate: Callable[[str], str]) -> str:
    """The same statements, with each phrase translated."""
    for phrase in reversed(phrases(code)):
        if (text := translate(phrase.text)) != phrase.text:
            code = code[: phrase.start] + phrase.write(text) + code[phrase.end :]
    return code


def _offset(code: str, line: int) -> int:
    return sum(len(each) + 1 for each in code.split("\n")[: line - 1])


def _comments(code: str) -> Iterator[Phrase]:
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type == tokenize.COMMENT and not token.string.startswith(("# noqa", "# fmt")):
            start = _offset(code, token.start[0]) + token.start[1]
            yield Phrase(token.string[1:].strip(), start, start + len(token.string), "# {}".format)


def _strings(code: str) -> Iterator[Phrase]:
    def place(line: int | None, column: int | None) -> int:
        start = _offset(code, line or 1)
        return start + len(code[start:].encode()[:column].decode())  # ast counts bytes

    for node in _shown_strings(ast.parse(code)):
        start, end = (
            place(node.lineno, node.col_offset),
            place(node.end_lineno, node.end_col_offset),
        )
        if isinstance(node, ast.JoinedStr):
            yield Phrase(_template(node), start, end, lambda text: f"f{_quoted(text)}")
        elif code.startswith('"""', start):
            yield Phrase(str(node.value), start, end, _docstring)
        else:
            yield Phrase(str(node.value), start, end, _quoted)


def _shown_strings(node: ast.AST) -> Iterator[ast.Constant | ast.JoinedStr]:
    match node:
        case ast.JoinedStr() | ast.Constant(str()):
            yield node
        case ast.keyword(name) if name in _OPTIONS:
            pass
        case ast.Call(owner) | ast.Subscript(owner) if _last_name(owner) in _NAMED_BY:
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _shown_strings(child)


def _last_name(node: ast.expr) -> str:
    return ast.unparse(node).removesuffix("()").rpartition(".")[2]


def _template(node: ast.JoinedStr) -> str:
    parts = []
    for part in node.values:
        if isinstance(part, ast.FormattedValue):
            conversion = f"!{chr(part.conversion)}" if part.conversion > 0 else ""
            spec = part.format_spec
            form = f":{_template(spec)}" if isinstance(spec, ast.JoinedStr) else ""
            value = re.sub("^{", " {", ast.unparse(part.value))  # two braces would be text
            parts.append(f"{{{value}{conversion}{form}}}")
        elif isinstance(part, ast.Constant):
            parts.append(str(part.value).replace("{", "{{").replace("}", "}}"))
    return "".join(parts)


def _docstring(text: str) -> str:
    return '"""{}"""'.format(text.replace("\\", "\\\\").replace('"', '\\"'))


def _quoted(text: str) -> str:
    return '"{}"'.format(text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n"))
