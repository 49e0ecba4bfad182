"""The Chinese edition, mostly in a browser whose system has no Chinese font."""

import re
import zipfile
from collections import Counter
from html import unescape

import pytest
from fontTools.ttLib import TTFont
from playwright.sync_api import expect

from bayeslin import course, gallery
from bayeslin.plate.readout import describe
from tests.support import browser, site
from tests.support.page_tasks import PageTask

ZH = site.FOLDER / "zh"
LESSON = "06_predictive.html"
RIGHT = """def band_edges(m, S, phi, beta, z):
    reach = z * np.sqrt(1 / beta + phi @ S @ phi)
    return phi @ m - reach, phi @ m + reach"""


@pytest.fixture(scope="module")
def chromium(chromium, tmp_path_factory):
    with browser.without_chinese_fonts(chromium, tmp_path_factory.mktemp("fonts")) as bare:
        yield bare


def results(cell):
    """The numbers that a cell prints, the kinds of its outputs, and how many pictures it shows."""
    outputs = cell.get("outputs", [])
    pictures = sum("image/png" in output.get("data", {}) for output in outputs)
    text = "".join("".join(o.get("text") or o["data"].get("text/plain", "")) for o in outputs)
    kinds = [(o["output_type"], o.get("name")) for o in outputs]
    return Counter(re.findall(r"[-−]?\d+(?:\.\d+)?(?:e[-+]?\d+)?", text)), kinds, pictures


@pytest.mark.parametrize("path", course.lessons(), ids=lambda path: path.stem)
def test_a_generated_notebook_has_run_and_gives_the_english_numbers(path):
    """The kinds of output are equal too, so no cell warns about a missing glyph."""
    ours = course.read(ZH / "lite/files" / path.name)
    for english, chinese in zip(course.read(path)["cells"], ours["cells"], strict=True):
        assert results(chinese) == results(english), chinese["source"]


def test_every_page_links_to_itself_in_the_other_language():
    pages = [p.relative_to(ZH) for p in ZH.rglob("*.html") if "lite" not in p.relative_to(ZH).parts]
    assert len(pages) > 100
    for page in pages:
        for here, there in (ZH, site.FOLDER), (site.FOLDER, ZH):
            links = re.findall(r'class="language" href="(.*?)"', (here / page).read_text("utf-8"))
            assert {((here / page).parent / link).resolve() for link in links} == {there / page}


def test_the_browsers_font_is_a_subset_with_every_letter_of_the_pages():
    font = site.FOLDER / "fonts/zh.woff"
    assert font.stat().st_size < 1e6
    assert "SIL Open Font License" in (site.FOLDER / "fonts/zh-license.txt").read_text("utf-8")
    text = "".join(unescape(path.read_text("utf-8")) for path in ZH.rglob("*.html"))
    used = set(re.findall("[\u3000-\u9fff\uff00-\uffef]", text))
    assert used - set(map(chr, TTFont(font).getBestCmap())) == set()


def test_a_lesson_wakes_a_figure_and_checks_a_task_and_shares_the_answer(visit, chinese):
    page = visit(f"zh/{LESSON}")
    figure = page.locator(site.FIGURE).last
    figure.scroll_into_view_if_needed()
    site.wait_until_live(figure)
    figure.get_by_role("slider", name="名义覆盖率").press("ArrowLeft")
    level = float(figure.get_by_role("slider", name="名义覆盖率").input_value())
    plate = gallery.plates()["calibration"]
    numbers = plate.readout(level=level)
    shown = {key: numbers[key] for key in ("coverage", "coverage_left", "coverage_right")}
    assert level < 0.95 and "覆盖率" in describe(shown, plate.labels)
    expect(figure.locator(".readout")).to_have_text(describe(shown, plate.labels))

    task = PageTask(page, "band-edges")
    for code, start in (RIGHT.replace("1 / beta + ", ""), "还不正确。这"), (RIGHT, "正确"):
        task.write(code)
        task.press("检查")
        assert task.outcome().startswith(start)
    assert browser.boxes(page) == []

    page.locator("a.language:visible").click()
    page.wait_for_url(f"**{site.UNDER}{LESSON}*")
    task = PageTask(page, "band-edges")
    task.expect_code(RIGHT)
    expect(task.verdict).to_have_text("✓ Passed")


@pytest.mark.parametrize(
    ("query", "lesson"),
    [("后验", "05_posterior"), ("证据", "10_evidence"), ("等价核", "08_equivalent_kernel"),
     ("贝叶斯因子", "09_model_comparison"), ("预测分布", "06_predictive"),
     ("lasso 稀疏", "03_regularization")],
)  # fmt: skip
def test_a_chinese_term_finds_its_lesson(query, lesson, visit):
    page = visit("zh/index.html")
    page.locator(".sidebar-search").fill(query)
    page.locator(".sidebar-search").press("Enter")
    expect(page.locator(".search-summary")).to_contain_text(re.compile(r"\d"))
    links = page.locator(".search li a").evaluate_all("links => links.map(link => link.href)")
    assert any(f"zh/{lesson}.html" in link for link in links[:3]), links
    expect(page.locator(".search .highlighted").first).to_have_text(
        re.compile(f"[{query}]{{2,}}", re.I)
    )
    for link in links:
        text = (site.FOLDER / link.split(site.UNDER)[1].split("#")[0]).read_text("utf-8")
        article = text.split("<article")[1].split("</article>")[0].lower()
        assert all(word in article for word in query.split()), link


def test_a_number_leads_to_its_place_in_the_chinese_lesson(visit):
    page = visit("zh/search.html?q=式 3.59")
    page.wait_for_url(f"**/zh/{LESSON}#equation-3-59")
    expect(page.locator(".tag", has_text="(3.59)")).to_be_in_viewport()


@pytest.mark.parametrize("options", [{}, site.PHONE], ids=["laptop", "phone"])
def test_the_switch_keeps_the_readers_place(options, visit, server):
    server.gate.clear()
    page = visit("10_evidence.html", **options)
    formula = page.locator(".tag", has_text="(3.86)").first
    formula.evaluate("tag => tag.scrollIntoView({block: 'center', behavior: 'instant'})")
    for folder in "zh/", "":
        # Playwright's own click would first scroll to where the sticky link would be.
        page.locator(
            ".header-right > .language" if options else ".sidebar-sticky > .language"
        ).evaluate("link => link.click()")
        page.wait_for_url(f"**{site.UNDER}{folder}10_evidence.html")
        expect(formula).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_link_to_a_view_works_in_both_languages(visit, chinese):
    page = visit("live/3.18.html#N=4&basis=polynomial")
    page.locator("a.language").click()
    page.wait_for_url("**/zh/live/3.18.html#N=4&basis=polynomial")
    figure = site.wait_until_live(page.locator(site.FIGURE))
    site.expect_readout(figure, gallery.plates()["3.18"], N=4, basis="polynomial")
    site.button(figure, "更多").click()
    figure.locator(".bayeslin-format select").select_option("pdf")
    with page.expect_download() as saved:
        site.button(figure, "保存").click()
    assert b"BayeslinSansZH" in saved.value.path().read_bytes()
    assert browser.boxes(page) == []


def test_an_english_page_fetches_nothing_chinese_but_the_two_letters_of_the_switch(visit, server):
    page = visit("index.html")
    site.wait_until_live(page.locator(site.FIGURE))
    assert [path for path in server.asked if "zh" in path] == [f"{site.UNDER}fonts/zh-name.woff"]
    assert (site.FOLDER / "fonts/zh-name.woff").stat().st_size < 3000
    assert browser.boxes(page) == []
    expect(page.locator("body")).to_have_css("font-family", re.compile("Arial, sans-serif"))
    (wheel,) = site.FOLDER.glob("assets-*/bayeslin-*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert [name for name in names if "locale/zh" in name] == []
    assert not list((site.FOLDER / "lite/api/translations").glob("zh*"))


def test_the_search_for_boxes_finds_one(visit, server):
    server.withheld.append("zh.woff")
    page = visit("zh/answers.html")
    assert "我的答案" in browser.boxes(page)


def test_jupyterlite_has_chinese_menus_and_draws_in_chinese(visit):
    page = visit(f"zh/lite/notebooks/index.html?path={course.START_PAGE}")
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'",
        timeout=240_000,
    )
    page.get_by_role("menuitem", name="运行").click()
    page.get_by_text("运行所有单元格", exact=True).first.click()
    expect(page.locator(".bayeslin .readout")).to_contain_text("覆盖率", timeout=240_000)
    expect(page.get_by_role("button", name="下载我的文件")).to_be_visible()
    assert not page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count()
    assert browser.boxes(page) == []
    english = page.locator("#bayeslin-bar .language").get_attribute("href")
    assert english.endswith(f"{site.UNDER}lite/notebooks/index.html?path={course.START_PAGE}")

    # The two editions' notebooks have the same names, so they must not share a storage.
    page.evaluate("async () => { await jupyterapp.shell.currentWidget.context.save() }")
    page.goto(english)
    expect(
        page.get_by_role("heading", name="Bayesian linear regression, hands on").first
    ).to_be_visible()
    expect(page.get_by_role("menuitem", name="Run")).to_be_visible()


def test_the_formula_sheet_prints_on_two_pages(visit):
    page = visit("zh/formulas.html")
    site.load_pictures(page)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 2


@pytest.mark.parametrize("path", course.lessons()[1:], ids=lambda path: path.stem)
def test_a_chinese_page_has_the_english_pages_tasks_and_sections(path):
    """Answers are shared by a task's name, and the switch finds a place by counting sections."""
    pages = ((folder / f"{path.stem}.html").read_text("utf-8") for folder in (ZH, site.FOLDER))
    ours, english = (
        re.findall(r'id="task-[\w-]+"|<section|<details|data-figure', p) for p in pages
    )
    assert ours == english
