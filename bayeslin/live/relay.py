"""Keep drawing on the thread that runs the cells.

ipykernel 7 calls widget callbacks on another thread while a cell runs. matplotlib's settings and
its math parser are shared by all threads, so drawing there could break the cell's own plot.
"""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

Task = Callable[[], None]


class Relay:
    """Collects tasks from any thread, and hands them in batches to `run` on its own."""

    def __init__(self, run: Callable[[Iterable[Task]], None]) -> None:
        self._run, self._home = run, threading.get_ident()
        self._tasks: deque[Task] = deque()
        self._muted = threading.local()
        try:
            self._loop: asyncio.AbstractEventLoop | None = asyncio.get_running_loop()
        except RuntimeError:  # a script, not a kernel
            self._loop = None

    def submit(self, task: Task) -> None:
        """Run `task` now if this is the home thread, or else when the home thread is free."""
        if getattr(self._muted, "on", False):
            return
        self._tasks.append(task)
        if self._loop is None or threading.get_ident() == self._home:
            self._drain()
        else:
            self._loop.call_soon_threadsafe(self._drain)

    @contextmanager
    def mute(self) -> Iterator[None]:
        """Drop this thread's tasks meanwhile: they only echo changes that it is making itself."""
        self._muted.on = True
        try:
            yield
        finally:
            self._muted.on = False

    def _drain(self) -> None:
        if self._tasks:
            self._run([self._tasks.popleft() for _ in range(len(self._tasks))])
