"""What an explorer does, with no widget library. A front end sends events and shows frames."""

import re
from pathlib import Path

from .view import View

__all__ = ["View", "source"]

_IMPORT = re.compile(r'^import .* from "\./(.+)";$', re.M)


def source(name: str) -> str:
    """One of this package's scripts or style sheets, with the scripts that it imports put in."""
    included: set[str] = set()

    def whole(name: str) -> str:
        if name in included:  # a second copy would declare its names again
            return ""
        included.add(name)
        text = Path(__file__).with_name(name).read_text(encoding="utf-8")
        return _IMPORT.sub(lambda line: whole(line[1]), text)

    return whole(name)
