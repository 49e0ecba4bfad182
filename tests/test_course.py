"""`bayeslin lab` on a new folder, a used one, and one from the first course."""

import pytest

from bayeslin import cli, course

COUNT = len(course.lessons())


@pytest.fixture
def lab(monkeypatch, capsys):
    """Runs the command, and gives the page that it opened and what it said."""

    def run(folder):
        opened = []
        monkeypatch.chdir(folder.parent)
        monkeypatch.setattr(cli, "lab", lambda page, options: opened.append(page))
        assert cli.main(["lab", folder.name]) == 0
        return folder / opened[0], capsys.readouterr().out

    return run


def contents(folder):
    return {p: (p.read_bytes(), p.stat().st_mtime_ns) for p in folder.rglob("*") if p.is_file()}


def test_a_new_folder_gets_the_course_and_keeps_the_students_work(lab, tmp_path):
    page, said = lab(folder := tmp_path / "mine")
    assert page == folder / "00_start.ipynb" and f"Copied {COUNT} of" in said
    page.write_text("my work")
    (folder / "05_posterior.ipynb").unlink()
    assert lab(folder)[1].startswith("Copied 1 of")
    assert page.read_text() == "my work" and len(contents(folder)) == COUNT


@pytest.mark.parametrize(
    "old",
    [
        ["00_start", "01_posterior", "02_predictive", "10_classroom"],
        ["00_start"],
        ["06_evidence", "notes"],
    ],
)
def test_a_folder_from_the_first_course_gets_the_new_one_beside_it(old, lab, tmp_path):
    (folder := tmp_path / "mine").mkdir()
    for name in old:
        (folder / f"{name}.ipynb").write_text(f"my work on {name}")
    before = contents(folder)
    page, said = lab(folder)
    assert page.parent != folder and page.read_bytes() == course.lessons()[0].read_bytes()
    assert page.parent.name in said and "earlier course" in said
    after = contents(folder)
    assert before.items() < after.items() and len(after) == len(before) + COUNT

    again, said = lab(folder)
    assert again == page and contents(folder) == after and "already" in said


def test_a_copy_that_was_cut_short_is_finished_in_place(lab, tmp_path, monkeypatch):
    copy, done = course.shutil.copyfile, []

    def once(*paths):
        if done:
            raise KeyboardInterrupt
        done.append(copy(*paths))

    with monkeypatch.context() as patch:
        patch.setattr(course.shutil, "copyfile", once)
        assert cli.main(["lab", str(tmp_path / "mine")]) == 130
    assert lab(tmp_path / "mine")[0] == tmp_path / "mine" / "00_start.ipynb"
