"""From a step of the hand to changed pixels, in JupyterLab in Chromium.

The clock runs inside the page. It starts just before the mouse event is dispatched, and stops
when the browser has finished the rendering step that shows the new picture or label.
"""

import argparse
import random
import tempfile
from statistics import median

from bayeslin import gallery
from tests import browser

LABEL = """
import ipywidgets as w
slider, label = w.FloatLogSlider(0.45, min=-6, max=4, step=0.05, description="α"), w.Label("0")
slider.observe(lambda change: setattr(label, "value", f"{change.new:.4g}"), "value")
w.VBox([label.add_class("shown"), slider]).add_class("label-view")
"""
INTERACT = """
%matplotlib inline
def draw(alpha):
    display(plates["classroom"].figure(alpha=alpha))
view = w.interactive(draw, alpha=w.FloatLogSlider(0.45, min=-6, max=4, step=0.05, description="α"))
view.add_class("interact-view")
"""
STEP = """async ([view, target, x, y, pointer]) => {
    const rendered = () => new Promise(done => {
        const channel = new MessageChannel();  // a task posted now runs after this frame's paint
        channel.port1.onmessage = done;
        channel.port2.postMessage(0);
    });
    const frame = () => new Promise(requestAnimationFrame);
    const canvas = view.querySelector('canvas');
    const before = window.verify && canvas ? canvas.toDataURL() : null;
    await new Promise(done => setTimeout(done, 40 + 17 * Math.random()));  // any phase of a frame
    // The canvas writes its readout as it paints, so both are on screen after the same frame.
    const changed = new Promise((done, fail) => {
        setTimeout(() => fail(new Error('nothing changed')), 20000);
        const watch = new MutationObserver(async records => {
            const image = view.querySelector('img');
            if (view.matches('.interact-view') && (!image || image.src === view.last)) return;
            watch.disconnect();
            if (image) { view.last = image.src; await image.decode(); }
            await frame();
            done(rendered());
        });
        watch.observe(view.querySelector('.readout, .shown, .widget-output'),
                      {childList: true, subtree: true, characterData: true});
    });
    const event = {bubbles: true, clientX: x, clientY: y, buttons: 1, isPrimary: true};
    const start = performance.now();
    target.dispatchEvent(pointer ? new PointerEvent('pointermove', event)
                                 : new MouseEvent('mousemove', event));
    await changed;
    const time = performance.now() - start;
    if (before !== null && before === canvas.toDataURL()) throw new Error('the pixels stayed');
    return time;
}"""


def drag(page, view, target, steps, at=None):
    """Hold `target` with the mouse, and time each of several steps to and fro."""
    view.evaluate("view => view.scrollIntoView({block: 'center'})")
    page.wait_for_timeout(150)
    x, y = at() if at else browser.middle(target)
    page.mouse.move(x, y)
    page.mouse.down()
    page.wait_for_timeout(100)
    places = [x + 8 * (1 + step % 2) for step in range(steps)] + [x]
    handles, times = (view.element_handle(), target.element_handle()), []
    for number, place in enumerate(places):
        # The first step warms up, and checks that the pixels really change; it is not counted.
        page.evaluate("on => { window.verify = on }", number == 0)
        times.append(page.evaluate(STEP, [*handles, place, y, bool(at)]))
    page.mouse.up()
    return times[1:]


def compare(page, cases, rounds):
    """The median time of each case, taking turns in random order."""
    times, order = {name: [] for name in cases}, random.Random(0)
    for _ in range(rounds):
        for name in order.sample(list(cases), len(cases)):
            times[name] += drag(page, *cases[name])
    return {name: median(values) for name, values in times.items()}


def slider_case(view, label, steps=8):
    return view, browser.handle(view, label), steps


def classroom(open_notebook, ratio, rounds):
    cells = [browser.PRELUDE, 'e = explore(plates["classroom"]); e', LABEL, INTERACT]
    notebook = open_notebook(cells, device_scale_factor=ratio).run_all()
    page, view = notebook.page, notebook.view()
    canvas = view.locator("canvas")
    share = notebook.ask(
        "((f := e._sheet.figure).axes[0].transData.transform([0.25, 0]) / f.bbox.size).tolist()"
    )

    def point():
        box = canvas.bounding_box()
        return box["x"] + share[0] * box["width"], box["y"] + (1 - share[1]) * box["height"]

    cases = {
        "label only": slider_case(page.locator(".label-view"), "α"),
        "interact": slider_case(page.locator(".interact-view"), "α", steps=2),
        **{f"classroom {label}": slider_case(view, label) for label in ("α", "N", "β")},
        "classroom point drag": (view, canvas, 8, point),
    }
    times = compare(page, cases, rounds)
    print(f"\n| pixel ratio {ratio} | median ms | × label | × faster than interact |")
    print("|---|---|---|---|")
    for name, time in times.items():
        ratios = f"{time / times['label only']:.2f} | {times['interact'] / time:.1f}"
        print(f"| {name} | {time:.0f} | {ratios} |", flush=True)
    notebook.close()


def every_plate(open_notebook, names, rounds):
    notebook = open_notebook(
        [browser.PRELUDE + "\nimport ipywidgets as w\nbox = w.Box(); box", LABEL]
    )
    page = notebook.run_all().page
    print("\n| plate | slider | median ms | label ms | × label |\n|---|---|---|---|---|")
    for name in names:
        label = "α" if "alpha" in gallery.plates()[name].controls else "β"
        notebook.ask(f"setattr(box, 'children', [(e := explore(plates['{name}'])).box])")
        cases = {
            "label": slider_case(page.locator(".label-view"), "α"),
            "plate": slider_case(notebook.view(), label),
        }
        floor, time = compare(page, cases, rounds).values()
        print(f"| {name} | {label} | {time:.0f} | {floor:.0f} | {time / floor:.2f} |", flush=True)
        notebook.ask("[setattr(box, 'children', []), e.close()]")
        page.locator(".bayeslin-view").wait_for(state="detached")
    notebook.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(gallery.plates()), help="plates to time")
    names = parser.parse_args().names
    if not browser.find_chromium():
        raise SystemExit("This benchmark needs Chromium on PATH, or named in $CHROMIUM.")
    with (
        tempfile.TemporaryDirectory() as folder,
        browser.serve(folder, "lab", folder) as address,
        browser.chromium() as chromium,
    ):

        def open_notebook(cells, **options):
            return browser.Notebook(chromium, address, folder, "bench.ipynb", cells, **options)

        if "classroom" in names:
            for ratio in 1, 2:
                classroom(open_notebook, ratio, rounds=8)
        every_plate(open_notebook, [name for name in names if name != "classroom"], rounds=3)


if __name__ == "__main__":
    main()
