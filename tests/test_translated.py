"""The Chinese lessons, and the commands' --language. tests/site compares the lessons' numbers."""

import ast
import json
import os
import re
import shutil
import subprocess

import matplotlib
import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure

import bayeslin as bl
from bayeslin import cli, course, exercise, locale, notebook_text, translated
from tests.support import ROOT


def without_words(code):
    """The statements, with each string replaced by the expressions in it."""

    class Blank(ast.NodeTransformer):
        def visit_Constant(self, node):
            return ast.Constant("") if isinstance(node.value, str) else node

        def visit_JoinedStr(self, node):
            fields = {ast.unparse(p) for p in node.values if isinstance(p, ast.FormattedValue)}
            return ast.Constant(str(sorted(fields)))

    return ast.dump(Blank().visit(ast.parse(code)))


@pytest.mark.parametrize("path", course.lessons(), ids=lambda path: path.stem)
def test_a_chinese_lesson_has_chinese_prose_and_the_english_statements(path, chinese):
    cells = zip(course.read(path)["cells"], translated.lesson(path)["cells"], strict=True)
    first = translated.first_lines()
    for english, ours in cells:
        assert english["metadata"] == ours["metadata"]
        if english["cell_type"] == "code":
            assert without_words(first + course.source(english)) == without_words(ours["source"])
            first = ""
        else:
            assert any("\u4e00" <= letter <= "\u9fff" for letter in ours["source"])


def test_the_start_page_says_who_translated_it_and_quotes_a_real_reply(chinese):
    cells = translated.lesson(course.lessons()[0])["cells"]
    assert all(words in cells[0]["source"] for words in ("语言模型", "母语", "bayeslin/locale/zh"))
    task = exercise.tasks()["combine-gaussians"]
    reply = task.check(lambda m, v, r, n: ((m + r) / 2, task.solve(m, v, r, n)[1])).reply
    assert f"> {reply.splitlines()[0]}" in "".join(cell["source"] for cell in cells)


@given(st.text("ab 中'\"\\#\n", min_size=1))
def test_any_translation_of_a_label_stays_text(words):
    code = 'é = "one label"; both = f"a {é!r:>3} b" "c d"\nplot(é, color="gray")  # a remark'
    changes = {"one label": words, "a {é!r:>3} bc d": words + "{é}", "a remark": "注释"}
    assert [phrase.text for phrase in notebook_text.phrases(code)] == list(changes)
    variables = {"plot": lambda label, color: None}
    exec(ours := notebook_text.translate_code(code, changes.get), variables)
    assert variables["both"] == 2 * words and ours.endswith('color="gray")  # 注释')


@pytest.fixture
def lab(tmp_path, monkeypatch, capsys):
    """Runs the command on a course of one page, and gives the file that it opened."""
    (small := tmp_path / "course").mkdir()
    shutil.copy(course.FOLDER / course.START_PAGE, small)
    monkeypatch.setattr(course, "FOLDER", small)
    monkeypatch.setattr(os, "environ", dict(os.environ))

    def run(*options):
        opened = []
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(cli, "lab", lambda page, _: opened.append(os.path.abspath(page)))
        try:
            assert cli.main(["lab", "mine", *options]) == 0
        finally:
            bl.set_language("en")
        return os.path.relpath(opened[0], tmp_path)

    return run


def test_chinese_lessons_go_beside_the_english_ones_and_have_their_pictures(lab, tmp_path):
    english, ours = tmp_path / "mine/00_start.ipynb", tmp_path / "mine/zh/00_start.ipynb"
    assert lab() == "mine/00_start.ipynb"
    before = english.read_bytes()
    assert lab("--language=zh") == "mine/zh/00_start.ipynb" and english.read_bytes() == before
    nbformat.validate(notebook := nbformat.read(ours, 4))
    assert "image/png" in str(notebook) and "覆盖率" in str(notebook.cells[1].outputs)

    notebook.cells[1].source += "\n# my work"
    ours.write_text(edited := json.dumps(notebook))
    english.unlink()
    assert (lab("--language=zh"), lab()) == ("mine/zh/00_start.ipynb", "mine/00_start.ipynb")
    assert ours.read_text() == edited and english.read_bytes() == before


def test_a_lesson_that_fails_is_named_and_still_opens(lab, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(translated, "first_lines", lambda: "import absent_package\n")
    nbformat.validate(nbformat.read(tmp_path / lab("--language=zh"), 4))
    assert re.search("00_start.ipynb\n.*No module named 'absent_package'", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ('x = ("first part "  # why\n "second part")', "FIRST PART SECOND PART"),
        (r'x = """the $\\beta$ "line\""""', r'THE $\BETA$ "LINE"'),
        ('x = f"count { {1: 2}[1] }"', "COUNT 2"),
    ],
)
def test_an_unusual_string_is_translated_whole(code, value):
    exec(notebook_text.translate_code(code, str.upper), variables := {})
    assert variables["x"] == value


def test_a_cell_with_a_command_of_ipython_stays_as_it_is():
    assert notebook_text.translate_code(code := '%timeit f("one word")', str.upper) == code


def test_chinese_figures_do_not_replace_the_english_ones(tmp_path, monkeypatch, chinese):
    monkeypatch.chdir(tmp_path)
    bl.set_language("en")
    for options in [], ["--language=zh"]:
        assert cli.main(["figures", "3.15", "--dpi=30", *options]) == 0
    assert len({path.read_bytes() for path in tmp_path.glob("figures*/fig_3_15.png")}) == 2


@pytest.mark.parametrize(
    ("typed", "system", "expected"),
    [
        (["LANGUAGE=zh"], "", True),
        ([], "zh", True),
        ([], "en_US:en", False),
        ([], "zh_CN:zh", False),
    ],
)
def test_make_passes_on_a_language_but_not_the_systems_list(typed, system, expected):
    command = ["make", "--dry-run", "lab", "class", "figures", *typed]
    environment = {"PATH": os.environ["PATH"], "LANGUAGE": system}
    said = subprocess.check_output(command, cwd=ROOT, env=environment, text=True)
    assert said.count('--language "zh"') == said.count("--language") == 4 * expected
    assert said.count("--out figures-zh") == 2 * expected


@pytest.mark.parametrize("language", ["zh_CN", "ZH", "", None, ["zh"], "__pycache__"])
def test_an_unknown_language_is_refused_with_the_choices(language):
    with pytest.raises(ValueError, match="give one of: en, zh"):
        bl.set_language(language)
    assert locale.current() == "en"


@pytest.mark.parametrize("kind", ["png", "pdf", "svg"])
def test_a_users_own_plot_can_mix_chinese_and_mathematics(kind, tmp_path, caplog, chinese):
    figure = Figure()
    figure.suptitle(r"我的模型：权重 $\mathbf{w}_1$ 与 CO₂，10⁸ m³，wᵀw")
    figure.savefig(tmp_path / f"mine.{kind}")  # a missing glyph is a warning, or else it is logged
    assert "glyph" not in caplog.text


def test_english_gives_back_the_users_own_fonts():
    with matplotlib.rc_context({"font.family": ["serif"]}):
        for language in "zh", "zh", "en":
            bl.set_language(language)
        assert matplotlib.rcParams["font.family"] == ["serif"]


def test_each_term_of_the_glossary_is_introduced_with_its_english_and_has_one_form(chinese):
    glossary = (ROOT / "docs/notation.md").read_text("utf-8").split("## Glossary")[1]
    column = "，".join(re.findall(r"^\| .*? \| (.*?) \|", glossary, re.M)[1:])
    cells = (cell for path in course.lessons() for cell in translated.lesson(path)["cells"])
    prose = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "markdown")
    terms = re.split("[，；]", re.sub("（.*?）", "", column))
    used = [term for term in terms if term in prose and not re.match("[A-Z]", term)]
    assert len(used) > 100
    assert [term for term in used if not re.search(rf"{term}\**（[A-Za-z]", prose)] == []
    other_forms = re.findall("（(.*?)）", column)
    assert [form for form in other_forms if prose.count(form) > 1] == []  # each may be mentioned
