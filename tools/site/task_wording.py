"""What the lessons say about doing tasks in a notebook, and what their pages say in its place."""

import nbformat

from bayeslin.exercise import replies
from bayeslin.locale import N_, _

_HOW_IT_WORKS = N_("""## How a task works

Each task has an editor, which starts with code like this. You replace the `...` with your own code,
and press **Check**.

```python
def combine_gaussians(prior_mean, prior_variance, reading, noise_variance):
    return ...
```

The check calls your function on several test cases. If a result is wrong, the reply often names the
mistake. It then shows the arguments, your result and the expected result. You can try as many times
as you like. You learn most if you use only numpy (`np`) and scipy's `stats`, and not the course's
own library, `bl`.

**Hint** suggests a first step, and **Solution** shows a worked solution with its code. To try your
function, call it below its definition and `print` the result. You can use the lesson's variables
there, and your functions from earlier tasks on the page. Your answers are saved in this browser as
you type, and [Your answers](answers.md) lets you download them.

The code after each "Your turn" task calls `.use()` and draws the result. On these pages it shows
the result of the course's solution. In a notebook, your own function makes the picture once it
passes.""")
_BUTTONS = {"`.hint()`": N_("Hint"), "`.solution()`": N_("Solution")}
_USING_REFERENCE = N_(
    "This page shows the result of the reference solution, not of your own function."
)


def reword(cell: nbformat.NotebookNode) -> None:
    if "task-guide" in cell.metadata.get("tags", []):
        cell.source = _(_HOW_IT_WORKS)
    elif cell.cell_type == "markdown":
        for call, button in _BUTTONS.items():
            cell.source = cell.source.replace(call, f"**{_(button)}**")
    for output in cell.get("outputs", []):
        if output.output_type == "stream":
            output.text = output.text.replace(_(replies.USING_REFERENCE), _(_USING_REFERENCE))
