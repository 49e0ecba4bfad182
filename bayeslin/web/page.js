// Puts controls under each figure on the page, and wakes a figure as the reader comes near it.

import canvas from "../view/canvas.js";
import { _, sentences } from "../view/words.js";
import { add, layOut } from "./controls.js";
import { mayStartUnasked } from "./downloads.js";
import { fitFrame, framed, offerEmbedCode, showEmbeddedView } from "./embed.js";
import { fetchFlipbook, nearest } from "./flipbook.js";
import { keepAddress, linkTo } from "./link.js";
import { makeModel } from "./model.js";
import { prepareForPaper } from "./paper.js";
import { ARCHIVES, connect, start } from "./python.js";

const narrow = matchMedia("(max-width: 640px)"); // as in the pictures' <source>
const QUIET = ["page", "shape", "ping"]; // events that are no reason to start Python
const LINK_NOTICES = [_("The view of this link will be drawn when Python is ready."), _("The view of this link cannot be drawn, because Python could not run.")];
const FRAME_NOTICES = [_("Click or tap the picture to draw the view of this link.")];
const SETTING_NOTICES = [_("What you set will be drawn when Python is ready."), _("What you set cannot be drawn, because Python could not run.")];
const isLink = (event) => event.type === "address";
const view = (bytes) => new DataView(bytes.buffer);

function mount(root) {
  const spec = JSON.parse(root.dataset.figure), blank = view(new Uint8Array());
  const first = spec.controls[spec.first];
  const movesFirst = (event) => event.type === "set" && event.name === spec.first;
  let post = null, asked = false, live = false, flying = false, dark = false, kept = blank, turn = 0;
  let failure = "", unshown = "", megabytes = 0, fetched = false, recordedAt = null;
  const queue = [], early = [], saves = []; // to send; asked for before Python answered; requests for files
  let embedding = null; // the request for an embed code that is waiting for Python

  const shape = () => (narrow.matches ? "narrow" : "wide");
  const stored = () => ({ size: spec.sizes[shape()], drag_targets: spec.drag_targets[shape()] });
  const no_answer = sentences(_("This picture is not following the controls: Python is busy or has stopped."), _("Try reloading."));
  const model = makeModel(
    { ...spec.state, code_end: spec.code_end, ...stored(), backdrop: blank, frame: blank, answered: [], still: "", no_answer },
    send,
  );
  const still = root.querySelector(".still"), el = add(root, "div");
  canvas.render({ model, el });
  el.querySelector(".picture").append(still);
  root.querySelector(".unscripted").remove();
  const controls = layOut(root, spec, send);
  const waiting = add(root, "p", { className: "waiting", role: "status", hidden: true });
  const bar = add(waiting, "progress", { ariaLabel: _("Starting Python") }), words = add(waiting, "span");
  const banner = add(el.querySelector(".banners"), "p", { className: "pending", role: "status", hidden: true });
  const showAddress = spec.own_page
    ? keepAddress(controls.row, send)
    : spec.page ? linkTo(controls.row, spec.page, spec.state.address) : () => {};
  const embedded = framed && spec.own_page && showEmbeddedView(still);
  if (framed && spec.own_page) fitFrame(el.querySelector(".picture"));
  else if (spec.own_page) offerEmbedCode(controls.row, spec, pictures);
  prepareForPaper(root, spec, model);
  const flipbook = () => fetchFlipbook(`${spec.files}-${shape()}-${dark ? "dark" : "light"}.frames`);

  function send(event) {
    if (event.type === "page") dark = event.dark;
    if (event.type === "save") saves.push(event.id);
    if (event.type === "address" && !live) controls.showLink(event.text);
    const quiet = QUIET.includes(event.type);
    if (!live && quiet && event.id) model.update({ answered: [event.id] });
    if (!post && quiet) return preview();
    const last = queue.at(-1);
    if (event.type === "set" && last?.type === "set" && last.name === event.name) queue.pop();
    queue.push(event);
    if (!live && !quiet) early.push(event);
    if (!quiet && !(framed && isLink(event))) wake();
    flush();
    if (!live) preview();
  }

  // The default view has its pictures on the site, so its code needs no Python.
  async function pictures() {
    if (!location.hash.slice(1) && !live) return { address: "" };
    const id = Math.random(), answer = new Promise((resolve, reject) => (embedding = { id, resolve, reject }));
    send({ type: "embed", id });
    return answer;
  }

  // Until the reader asks for this figure, its start is silent, and so is a failure to start.
  function prepare() {
    if (post) return;
    post = connect(hear);
    flush({ recipe: spec.recipe, archives: spec.archives, narrow: narrow.matches, dark });
  }

  function wake() {
    if (asked || live) return;
    asked = true;
    flipbook(); // ahead of the large downloads
    prepare();
    preview();
  }

  // One message is in flight at a time, so the picture never falls more than a frame behind.
  function flush(open) {
    if (!post || flying || !(queue.length || open)) return;
    flying = true;
    post({ open, events: queue.splice(0) });
  }

  function hear(message) {
    if (message.state) return arrive(JSON.parse(message.state), ...message.parts);
    if (message.failure) embedding?.reject();
    if (message.failure) failure ||= message.failure;
    else if (message.fetched) fetched = true;
    else if (message.megabytes) megabytes = message.megabytes;
    if (!live || failure) preview();
  }

  function arrive({ settings, maxima, address, files, embedded: drawn, ...state }, frame, backdrop, ...contents) {
    flying = false;
    kept = backdrop.length ? view(backdrop) : kept;
    const ahead = new Set(queue.map((event) => event.name));
    const behind = !live && queue.some((event) => !QUIET.includes(event.type));
    flush();
    files.forEach((name, i) => model.emit("msg:custom", { type: "download", name, request: saves.shift() }, [contents[i]]));
    if (state.answered.includes(embedding?.id)) drawn ? embedding.resolve(drawn) : embedding.reject();
    state.error ||= unshown;
    unshown = behind ? state.error : "";
    // What was set while waiting is on its way, so this frame would only be a step back.
    if (behind) return model.update({ answered: state.answered });
    if (`${state.size}` === `${model.get("size")}`) delete state.size;
    model.update({ ...state, frame: view(frame), backdrop: kept });
    controls.show({ settings, maxima }, ahead);
    if (!queue.length) showAddress(address, state.error);
    if (live) return;
    live = true;
    root.dataset.state = "live";
    report();
  }

  // Until Python answers: the picture, or the recorded frame nearest to the first slider.
  async function preview() {
    const mine = ++turn, moves = early.filter(movesFirst);
    report();
    const book = !live && !embedded && moves.length && (await flipbook());
    if (mine !== turn || live) return;
    const recorded = book && nearest(book, moves.at(-1).value, first.base);
    model.update(recorded ? recorded.state : { ...stored(), ...embedded });
    root.dataset.state = recorded ? "recorded" : "asleep";
    recordedAt = recorded ? +recorded.at.toPrecision(3) : null;
    report();
  }

  function report() {
    const shown = live || recordedAt === null ? "" : _("This is a recorded frame, for {name} = {value}.", { name: first.description, value: recordedAt });
    const why = _("Python could not run, so the figure is not live: {cause}. Reload to try again.", { cause: failure });
    const stage = fetched ? _("Starting Python…") : megabytes ? _("Fetching Python: {megabytes} MB…", { megabytes }) : _("Fetching Python…");
    words.textContent = sentences(failure ? why : stage, shown);
    waiting.hidden = live ? !failure : !asked;
    bar.hidden = Boolean(failure);
    root.classList.toggle("failed", Boolean(failure) && (asked || live));
    const outdated = !live && (embedded ? early.length > 1 : !early.every(movesFirst));
    const notices = !asked ? FRAME_NOTICES : early.some(isLink) ? LINK_NOTICES : SETTING_NOTICES;
    banner.textContent = notices[failure ? 1 : 0];
    banner.hidden = !outdated;
    root.classList.toggle("outdated", outdated);
    // Only Python can put a view into words, so these would give the wrong one.
    for (const each of root.querySelectorAll(".bayeslin-copy, .link")) each.inert = !live && early.length > 0;
  }

  root.dataset.state = "asleep";
  root.addEventListener("click", ({ target }) => target.closest(".picture") && wake());
  root.addEventListener("pointerdown", ({ target, pointerType }) => pointerType === "mouse" && target.type === "range" && wake());
  narrow.addEventListener("change", () => send({ type: "shape", narrow: narrow.matches }));

  // A figure that the reader only scrolls past would delay the one that they stop at.
  let lingering = 0;
  const prepareIfAllowed = async () => (await mayStartUnasked([...ARCHIVES, ...spec.archives])) && prepare();
  new IntersectionObserver((changes) => {
    clearTimeout(lingering);
    if (changes.at(-1).isIntersecting && !post) lingering = setTimeout(prepareIfAllowed, 250);
  }, { rootMargin: "75% 0px" }).observe(root);
}

const figures = document.querySelectorAll(".bayeslin-web");
figures.forEach(mount);
// A lesson's first figure may be far down, so Python starts while the reader reads.
if (figures.length) addEventListener("load", async () => (await mayStartUnasked(ARCHIVES)) && start());
