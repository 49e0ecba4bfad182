// Shows the frames of view.py. `model` has their entries, with get, on, off and send.

import { keepInSight } from "./banners.js";
import { openLayer } from "./layer.js";
import { openConnection } from "./connection.js";
import { followKeys, followPointer } from "./pointer.js";
import { followScreen } from "./screen.js";
import { offerSaveAndCopy } from "./save_and_copy.js";
import { _ } from "./words.js";

const TEXTS = ["error", "readout", "note"];

function render({ model, el }) {
  const add = (parent, tag, className, more) =>
    parent.appendChild(Object.assign(document.createElement(tag), { className, ...more }));
  const undo = [];
  const listen = (name, callback) => {
    model.on(name, callback);
    undo.push(() => model.off(name, callback));
  };
  const follow = (name, callback) => {
    listen(`change:${name}`, () => callback(model.get(name)));
    callback(model.get(name));
  };

  el.classList.add("bayeslin");
  const picture = add(add(el, "div", "stage"), "div", "picture");
  const canvas = add(picture, "canvas", "", { role: "img", ariaLabel: model.get("description") });
  const ring = add(picture, "div", "ring");
  const banners = add(picture, "div", "banners");
  add(banners, "p", "failed", {
    textContent: _("These settings could not be drawn, so this picture is out of date."),
  });
  add(banners, "p", "silent", { role: "alert", textContent: model.get("no_answer") });
  undo.push(keepInSight(banners, picture));
  const help = add(el, "div", "help");
  const hint = add(help, "p", "hint");
  add(help, "p", "keys", { textContent: model.get("key_help") });
  if (model.get("key_help"))
    add(el, "p", "touch", { textContent: _("If dragging a point scrolls the page, hold the point for a moment first.") });
  const status = add(el, "div", "status", { role: "status" });
  const words = add(status, "div", "words");
  const lines = TEXTS.map((name) => add(words, "p", name));

  follow("size", ([width, height]) => picture.style.setProperty("--ratio", width / height));
  follow("stale", (stale) => el.classList.toggle("stale", stale));
  follow("hint", (text) => {
    hint.textContent = text;
    canvas.classList.toggle("interactive", Boolean(text));
  });
  follow("cursor", ([x, y]) => {
    const [width, height] = model.get("size");
    ring.hidden = x === undefined;
    Object.assign(ring.style, { left: `${(100 * x) / width}%`, bottom: `${(100 * y) / height}%` });
  });

  const { ask, touched } = openConnection(model, listen, (on) => el.classList.toggle("unanswered", on));
  followPointer(canvas, model, ask);
  if (model.get("key_help")) followKeys(picture, model.get("key_help"), ask);
  // A page of the web book has no `narrow`, because it chooses the layout itself.
  if (model.get("narrow") !== undefined) undo.push(followScreen(el, canvas, model, ask));

  const backdrop = document.createElement("canvas");
  const probe = Object.assign(document.createElement("canvas"), { width: 1, height: 1 }).getContext("2d");
  let layers = null, laidOut = "", request = 0, cssWidth = 0, dirty = false, root = null;

  function paint() {
    if (!dirty) return;
    dirty = false;
    const size = model.get("size"), width = Math.round(cssWidth * devicePixelRatio);
    const height = Math.max(1, Math.round((width * size[1]) / size[0]));
    if (!width) return; // hidden; the observer calls again when it is shown
    if (laidOut !== `${[width, height, size]}`) {
      laidOut = `${[width, height, size]}`;
      for (const each of [canvas, backdrop]) Object.assign(each, { width, height });
      layers = { behind: openLayer(backdrop, size), front: openLayer(canvas, size, backdrop) };
    }
    layers.front(model.get("frame"), layers.behind(model.get("backdrop")));
    probe.drawImage(canvas, 0, 0); // a canvas puts off its work until it is used
    probe.clearRect(0, 0, 1, 1);
    TEXTS.forEach((name, i) => {
      lines[i].replaceChildren();
      // Text, never markup. A readout wraps between its numbers, and not within one.
      for (const textContent of model.get(name).match(/.+?(?: · |$)/gs) ?? [])
        add(lines[i], "span", "", { textContent });
    });
  }

  // The first change is painted at once, in time that would be spent waiting for the animation
  // frame. Any that follow it are painted together in that frame.
  function schedule() {
    dirty = true;
    if (request) return;
    queueMicrotask(paint);
    request = requestAnimationFrame(() => {
      request = 0;
      paint();
    });
  }
  for (const name of ["backdrop", "frame", ...TEXTS]) listen(`change:${name}`, schedule);
  for (const each of [canvas, backdrop])
    each.oncontextrestored = () => {
      laidOut = ""; // the browser has dropped the pixels
      schedule();
    };

  const resized = new ResizeObserver(([entry]) => {
    cssWidth = entry.contentRect.width;
    schedule();
    if (root || !(root = el.closest(".bayeslin-view"))) return; // known only once it is attached
    for (const type of ["input", "change", "pointerdown", "pointerup", "keydown"])
      root.addEventListener(type, touched, true);
    offerSaveAndCopy(root, model, listen, ask);
    followPage();
  });
  // A page is dark if its text is light. Hosts mark a change of theme on <html> or <body>.
  let told = model.get("dark");
  function followPage() {
    const [red, green, blue] = getComputedStyle(el).color.match(/[\d.]+/g)?.map(Number) ?? [];
    if (root && el.isConnected && red + green + blue > 384 !== told) ask({ type: "page", dark: (told = !told) });
  }
  const themed = new MutationObserver(followPage);
  const attributeFilter = ["data-jp-theme-name", "data-vscode-theme-kind", "data-theme", "theme"];
  for (const top of [document.documentElement, document.body]) themed.observe(top, { attributeFilter });
  const system = matchMedia("(prefers-color-scheme: dark)");
  system.addEventListener("change", followPage);
  resized.observe(canvas);
  // The room for words grows and does not shrink, so that the sliders stay in place during a drag.
  let room = { width: 0, height: 0 };
  const wrapped = new ResizeObserver(([{ contentRect: { width, height } }]) => {
    room = { width, height: Math.max(height, width === room.width ? room.height : 0) };
    requestAnimationFrame(() => (status.style.height = `${room.height}px`));
  });
  wrapped.observe(words);
  window.addEventListener("resize", schedule); // zooming changes the pixel ratio alone

  // While this is on the page, the still picture of it is hidden.
  const still = `.${model.get("still")}`;
  const rule = add(document.head, "style", "", {
    textContent: model.get("still") && `${still}, .jp-OutputArea-child:has(> * > ${still}) { display: none }`,
  });

  return () => {
    for (const observer of [resized, wrapped, themed]) observer.disconnect();
    window.removeEventListener("resize", schedule);
    system.removeEventListener("change", followPage);
    cancelAnimationFrame(request);
    rule.remove();
    for (const step of undo) step();
  };
}

export default { render };
