"""The language in which text is shown. Each other language has a folder here, with its catalogues.

Text is written in English. `_` translates it now, and `N_` marks it to be translated when it is
shown, because the language can change after a module has been imported.
"""

import gettext
import io
import json
import re
from collections.abc import Iterable
from functools import cache, reduce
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
    messages(language)  # a damaged catalogue is reported now, and the language then stays
    _current = language


def full_code(language: str) -> str:
    """The code that its catalogues give, such as "zh_CN" for "zh"."""
    return messages(language).info().get("language", language)


@cache
def font_file(language: str) -> Path | None:
    """The font of a language whose letters matplotlib's own fonts lack."""
    return next((FOLDER / language).glob("*.ttf"), None)


def _(message: str, /, **values: Any) -> str:
    """The message in the current language, with its placeholders filled in."""
    if isinstance(message, Message):
        return _(message.template, **message.values | values)
    text = messages(_current).gettext(message) if message else ""
    return _filled(text, values)


def pgettext(context: str, message: str) -> str:
    """Like `_`, for a word that has another meaning elsewhere."""
    return messages(_current).pgettext(context, message)


def ngettext(singular: str, plural: str, count: int, /, **values: Any) -> str:
    """Like `_`, for a message that depends on a number. Its placeholder is {count}."""
    return _filled(messages(_current).ngettext(singular, plural, count), {"count": count} | values)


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


def paragraph(*texts: str) -> str:
    """The texts that are not empty, one after another, in a form that `shown` translates.

    Not every language puts a space between sentences.
    """
    said = [text for text in texts if text] or [""]
    return reduce(lambda first, second: N_("{first} {second}", first=first, second=second), said)


def sentences(*texts: str) -> str:
    """A `paragraph` in the current language."""
    return shown(paragraph(*texts))


def listed(items: Iterable[object]) -> str:
    """A list of labels or values, for use inside a sentence."""
    return _(", ").join(str(shown(item)) for item in items)


def reason(error: Exception) -> str:
    """What an error says to a reader. A program that catches it still gets the English."""
    match error.args:
        case [Message() as message]:
            return _(message)
    return str(error)


def translate_script(source: str) -> str:
    """JavaScript with its marked messages in the current language."""
    return IN_SCRIPT.sub(
        lambda found: found[1] + json.dumps(_(json.loads(found[2])), ensure_ascii=False), source
    )


def catalogues(language: str, *, lessons: bool = False) -> list[Path]:
    """A language's .po files. Those of the lessons are needed only to make their notebooks."""
    found = sorted((FOLDER / language).rglob("*.po"))
    return [path for path in found if lessons or path.parent.name != "lessons"]


@cache
def messages(language: str, *, lessons: bool = False) -> gettext.NullTranslations:
    """The translations in a language's `catalogues`."""
    if language == ENGLISH:
        return gettext.NullTranslations()
    path, sources = FOLDER / language / COMPILED, catalogues(language, lessons=lessons)
    if not sources:
        return gettext.GNUTranslations(io.BytesIO(path.read_bytes()))
    from . import po

    return gettext.GNUTranslations(io.BytesIO(po.compiled(sources)))


def _filled(text: str, values: dict[str, Any]) -> str:
    return text.format(**{name: shown(v) for name, v in values.items()}) if values else text
