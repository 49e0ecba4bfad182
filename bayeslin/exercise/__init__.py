"""The course's tasks. A lesson states each task, and its check, hint and solution are here."""

import pkgutil
from collections.abc import Iterator, Mapping
from importlib import import_module

from ..locale import _
from . import lessons, replies
from .checker import Markdown, Task
from .custom import task
from .value import check

__all__ = ["check", "task", "tasks"]


def _lesson_modules() -> dict[str, str]:
    """The module of each lesson, in the course's order: {"toolbox": "01_toolbox", ...}."""
    modules = sorted(module.name for module in pkgutil.iter_modules(lessons.__path__))
    return {module[3:]: module for module in modules if module[:2].isdigit()}


def tasks(lesson: str | None = None) -> "Tasks":
    """Get the tasks of one lesson, or of the whole course.

    Parameters
    ----------
    lesson : str, optional
        The name of a lesson's notebook without its number, such as ``"posterior"``.

    Returns
    -------
    Tasks
        A mapping from each task's name to the task, in the course's order.

    Examples
    --------
    >>> from bayeslin import exercise
    >>> tasks = exercise.tasks("posterior")
    >>> tasks["gain"].book  # the PRML exercise that this task is based on
    '3.9'
    """
    modules = _lesson_modules()
    if lesson is not None and lesson not in modules:
        raise ValueError(f"there is no lesson {lesson!r}; choose from {', '.join(modules)}")
    chosen = [modules[lesson]] if lesson else modules.values()
    found = (import_module(f".lessons.{module}", __name__).TASKS for module in chosen)
    return Tasks({each.name: each for listed in found for each in listed})


class Tasks(Mapping[str, Task]):
    """A mapping from names to tasks, in the course's order."""

    def __init__(self, by_name: Mapping[str, Task]) -> None:
        self._by_name = by_name

    def __getitem__(self, name: str) -> Task:
        # A student's older copy of a lesson may ask for a task that is now in another lesson.
        found = self._by_name.get(name) or tasks()._by_name.get(name)
        if found is None:
            raise KeyError(f"there is no task {name!r} here; choose from {', '.join(self)}")
        return found

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)

    def __repr__(self) -> str:
        return f"<Tasks: {', '.join(self)}>"

    def progress(self) -> Markdown:
        """List which tasks passed their latest check since Python started.

        Returns
        -------
        str
            A count and a list, which a notebook renders as Markdown.

        Examples
        --------
        >>> from bayeslin import exercise
        >>> tasks = exercise.tasks("toolbox")
        >>> tasks["two-scales"].check(70.6)
        Correct.
        >>> "`two-scales`: passed" in tasks.progress()
        True
        """
        passed = sum(each.passed for each in self.values())
        lines = [_(replies.PROGRESS, passed=passed, count=len(self)), ""]
        for each in self.values():
            line = replies.TASK_PASSED if each.passed else replies.TASK_NOT_PASSED
            lines.append(_(line, name=each.name))
        return Markdown("\n".join(lines))
