"""Running a lesson, and keeping its outputs in a form that reads well without a kernel."""

import json
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from .course import FOLDER, Notebook


def run(lesson: Notebook, folder: Path = FOLDER) -> nbformat.NotebookNode:
    """The lesson with fresh outputs. It runs in `folder`, where it may read files."""
    notebook = nbformat.reads(json.dumps(lesson), as_version=4)
    NotebookClient(
        notebook,
        resources={"metadata": {"path": folder}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--IPKernelApp.log_level=ERROR"],  # its warnings would fill the terminal
    ).execute()
    notebook.metadata = lesson["metadata"] | {"language_info": {"name": "python"}}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            # Without a kernel a widget is an error, and GitHub shows a PNG where it drops HTML.
            data.pop("application/vnd.jupyter.widget-view+json", None)
            if "bayeslin-still" in data.get("text/html", ""):
                del data["text/html"]
    return notebook
