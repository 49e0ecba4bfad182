"""The README's animation: the classroom view as points arrive."""

from pathlib import Path

from bayeslin import gallery

PATH = Path(__file__).parents[1] / "docs" / "classroom.gif"


def draw(path: Path) -> None:
    """Write the animation."""
    gallery.plates()["classroom"].sweep("N", path, [1, 2, 3, 4, 6, 9, 14, 25, 50, 100], fps=1.5)


if __name__ == "__main__":
    draw(PATH)
