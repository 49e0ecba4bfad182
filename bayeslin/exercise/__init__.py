"""The course's tasks. A lesson states each one; its check, hint and solution are here."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from .task import Task, Text
from .value import check

__all__ = ["check", "tasks"]

_LESSONS = (
    "toolbox", "least_squares", "regularization", "bias_and_variance", "posterior", "predictive",
    "posterior_samples", "equivalent_kernel", "model_comparison", "evidence",
    "effective_parameters", "unknown_noise", "fully_bayesian", "limits", "project", "classroom",
)  # fmt: skip


def tasks(lesson: str | None = None) -> "Tasks":
    """Every task by its name, or those of one lesson, such as "posterior"."""
    if lesson is not None and lesson not in _LESSONS:
        raise ValueError(f"there is no lesson {lesson!r}; choose from {', '.join(_LESSONS)}")
    modules = (import_module(f".course.{n}", __name__) for n in ([lesson] if lesson else _LESSONS))
    return Tasks({task.name: task for module in modules for task in module.TASKS})


class Tasks(Mapping[str, Task]):
    """Tasks by name, in the course's order."""

    def __init__(self, by_name: Mapping[str, Task]) -> None:
        self._by_name = by_name

    def __getitem__(self, name: str) -> Task:
        if name not in self._by_name:
            raise KeyError(f"there is no task {name!r} here; choose from {', '.join(self)}")
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)

    def __repr__(self) -> str:
        return f"<Tasks: {', '.join(self)}>"

    def progress(self) -> Text:
        """Which tasks passed their latest check since Python started."""
        states = {name: "passed ✓" if task.passed else "to do" for name, task in self.items()}
        lines = [f"{n}. `{name}`: {state}" for n, (name, state) in enumerate(states.items(), 1)]
        count = sum(task.passed for task in self.values())
        return Text("\n".join([f"Passed {count} of {len(self)}.", "", *lines]))
