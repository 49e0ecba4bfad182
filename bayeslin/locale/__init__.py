"""The language in which text is shown. Each other language has a folder here, with its catalogues.

Text is written in English. `_` translates it now, and `N_` marks it to be translated when it is
shown, because the language can change after a module has been imported.
"""

import gettext
import io
import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Self

ENGLISH = "en"
FOLDER = Path(__file__).parent
COMPILED = "messages.mo"  # a browser's Python has no Babel, so the web book gives it this file
# The marker around a message in a script, as in _("Copied.") or _("{count} MB", { count }).
IN_SCRIPT = re.compile(r'(?<![\w$.])(_\(\s*)("(?:[^"\\\n]|\\.)*")')

_current = ENGLISH


def languages() -> list[str]:
    """The codes of English and of each translation."""
    found = (path.name for path in FOLDER.iterdir() if any(path.glob("*.[pm]o")))
    return [ENGLISH, *sorted(found)]


def current() -> str:
    """The code of the language in use."""
    return _current


def choose(language: str) -> None:
    """Change the language of messages. `bayeslin.set_language` also prepares its font."""
    global _current
    if not isinstance(language, str) or language not in languages():
        raise ValueError(f"language is {language!r}; give one of: {', '.join(languages())}")
    _current = language


@cache
def font_file(language: str) -> Path | None:
    """The font of a language whose letters matplotlib's own fonts lack."""
    return next((FOLDER / language).glob("*.ttf"), None)


def _(message: str, /, **values: Any) -> str:
    """The message in the current language, with its placeholders filled in."""
    if isinstance(message, Message):
        values, message = message.values | values, message.template
    text = _messages(_current).gettext(message) if message else ""
    return _filled(text, values)


def ngettext(singular: str, plural: str, count: int, /, **values: Any) -> str:
    """Like `_`, for a message that depends on a number. Its placeholder is {count}."""
    return _filled(_messages(_current).ngettext(singular, plural, count), {"count": count} | values)


class Message(str):
    """An English text that remembers how to be translated. A user's own text is a plain `str`."""

    template: str
    values: dict[str, Any]

    def __new__(cls, template: str, /, **values: Any) -> Self:
        message = super().__new__(cls, template.format(**values) if values else template)
        message.template, message.values = template, values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.template,), self.values


N_ = Message  # the name by which gettext's tools know such a marker


def shown(text: Any) -> Any:
    """A `Message` in the current language. Anything else stays as it is."""
    return _(text) if isinstance(text, Message) else text


def translate_script(source: str) -> str:
    """JavaScript with its marked messages in the current language."""
    return IN_SCRIPT.sub(
        lambda found: found[1] + json.dumps(_(json.loads(found[2])), ensure_ascii=False), source
    )


def compile_catalogues(paths: Iterable[Path]) -> bytes:
    """One .mo file with the entries of these .po files, apart from those marked as fuzzy."""
    from babel.messages import mofile, pofile

    merged, *others = (pofile.read_po(io.BytesIO(path.read_bytes())) for path in sorted(paths))
    for message in (message for other in others for message in other if message.id):
        merged[message.id] = message
    mofile.write_mo(compiled := io.BytesIO(), merged)
    return compiled.getvalue()


def program_catalogues(language: str) -> list[Path]:
    """All of a language's catalogues, except those that only the lessons' notebooks need."""
    return [path for path in (FOLDER / language).rglob("*.po") if path.parent.name != "lessons"]


@cache
def _messages(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    path = FOLDER / language / COMPILED
    data = path.read_bytes() if path.exists() else compile_catalogues(program_catalogues(language))
    return gettext.GNUTranslations(io.BytesIO(data))


def _filled(text: str, values: dict[str, Any]) -> str:
    return text.format(**{name: shown(v) for name, v in values.items()}) if values else text
