"""Lets a task's cell run before the lesson's first cell has run.

`bayeslin lab` and JupyterLite name this file in PYTHONSTARTUP. It runs in every kernel, which may
not have bayeslin, so it imports and defines nothing until a cell uses one of the course's tasks.
"""


def _start_bayeslin(variables: dict[str, object]) -> None:
    import os
    import re
    from importlib.util import find_spec
    from pathlib import Path
    from typing import Any

    def before_cell(info: Any) -> None:
        used = re.search(r"""\btasks\[["']([\w-]+)["']\]""", info.raw_cell or "")
        if used and "tasks" not in variables and find_spec("bayeslin"):
            from bayeslin.exercise.lesson_setup import variables_for
            from bayeslin.language import set_language

            if language := os.environ.get("BAYESLIN_LANGUAGE"):
                set_language(language)
            for name, value in variables_for(used[1]).items():
                variables.setdefault(name, value)

    get_ipython: Any = variables.get("get_ipython")
    if get_ipython:  # a plain Python prompt runs this file too
        get_ipython().events.register("pre_run_cell", before_cell)

    # PYTHONSTARTUP holds one path, so the file that it would have named is run from here.
    following = Path(os.environ.get("BAYESLIN_NEXT_STARTUP", ""))
    if following.is_file():
        exec(compile(following.read_bytes(), following, "exec"), variables)


_start_bayeslin(globals())
del _start_bayeslin
