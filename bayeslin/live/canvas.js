// Replays the recordings that recorder.py describes, and reports the pointer.

const [MOVE, LINE, QUADRATIC, CUBIC, CLOSE] = [1, 2, 3, 4, 79]; // matplotlib's path codes
const decoder = new TextDecoder();

function outline(buffer, start, count) {
  const v = new Float32Array(buffer, start, 2 * count);
  const codes = new Uint8Array(buffer, start + 8 * count, count);
  const path = new Path2D();
  for (let i = 0; i < count; i++) {
    const [code, k] = [codes[i], 2 * i];
    if (code === LINE) path.lineTo(v[k], v[k + 1]);
    else if (code === MOVE) path.moveTo(v[k], v[k + 1]);
    else if (code === CLOSE) path.closePath();
    else if (code === QUADRATIC) {
      path.quadraticCurveTo(v[k], v[k + 1], v[k + 2], v[k + 3]);
      i += 1;
    } else if (code === CUBIC) {
      path.bezierCurveTo(v[k], v[k + 1], v[k + 2], v[k + 3], v[k + 4], v[k + 5]);
      i += 2;
    }
  }
  return path;
}

function drawImage(context, op, buffer, start) {
  const [width, height] = op.image;
  const pixels = new Uint8ClampedArray(buffer, start, 4 * width * height);
  const source = new OffscreenCanvas(width, height);
  source.getContext("2d").putImageData(new ImageData(pixels, width, height), 0, 0);
  const [x, y, w, h] = op.box;
  context.imageSmoothingEnabled = op.smooth;
  context.transform(w, 0, 0, h, x, y);
  context.drawImage(source, 0, 0, 1, 1);
}

function drawPath(context, op, buffer, start) {
  const places = op.places === undefined ? [0, 0] : new Float32Array(buffer, start, 2 * op.places);
  const path = outline(buffer, start + 8 * (op.places ?? 0), op.vertices);
  if (op.fill) context.fillStyle = op.fill;
  if (op.stroke) {
    Object.assign(context, {
      strokeStyle: op.stroke, lineWidth: op.width, lineCap: op.cap, lineJoin: op.join,
      lineDashOffset: op.offset ?? 0,
    });
    context.setLineDash(op.dashes ?? []);
  }
  const fill = op.fill && !op.fill.endsWith("00");
  for (let k = 0; k < places.length; k += 2) {
    context.translate(places[k], places[k + 1]);
    if (fill) context.fill(path);
    if (op.stroke) context.stroke(path);
    context.translate(-places[k], -places[k + 1]);
  }
}

function replay(context, view, [width, height]) {
  // The copy aligns the bytes, which typed arrays need.
  const buffer = view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength);
  const [sx, sy] = [context.canvas.width / width, context.canvas.height / height];
  for (let at = 0; at < buffer.byteLength; ) {
    const [header, payload] = new Uint32Array(buffer, at, 2);
    const op = JSON.parse(decoder.decode(new Uint8Array(buffer, at + 8, header)));
    context.save();
    if (op.clip) {
      // A clip on whole pixels is much cheaper than one with soft edges.
      const [x0, y0, x1, y1] = op.clip.map((v, i) => Math.round(i % 2 ? (height - v) * sy : v * sx));
      context.beginPath();
      context.rect(x0, y1, x1 - x0, y0 - y1);
      context.clip();
    }
    context.setTransform(sx, 0, 0, -sy, 0, context.canvas.height);
    (op.image ? drawImage : drawPath)(context, op, buffer, at + 8 + header);
    context.restore();
    at += 8 + header + payload;
  }
}

// One move is in flight at a time and the newest waits, so a slow kernel never builds a queue.
function followPointer(canvas, model, listen) {
  let sent = null, waiting = null, pressed = null, lastTap = null;
  const send = (message) => {
    [sent, waiting] = [Math.floor(Math.random() * 2 ** 31), null];
    model.send({ ...message, id: sent });
  };
  const locate = (type, event) => {
    const box = canvas.getBoundingClientRect();
    const scale = model.get("size")[0] / box.width;
    const reach = (event.pointerType === "touch" ? 20 : 10) * scale;
    return { type, reach, x: (event.clientX - box.left) * scale, y: (box.bottom - event.clientY) * scale };
  };
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  listen("change:answered", () => {
    if (model.get("answered") !== sent) return;
    sent = null;
    if (waiting) send(waiting);
  });
  canvas.onpointerdown = (event) => {
    if (!event.isPrimary || event.button === 1) return;
    if (event.button === 2) return send(locate("remove", event));
    const again = lastTap && event.timeStamp - lastTap.timeStamp < 400 && apart(event, lastTap) < 12;
    canvas.setPointerCapture(event.pointerId);
    pressed = { event, moved: false };
    send({ ...locate("down", event), again: Boolean(again) });
  };
  canvas.onpointermove = (event) => {
    if (!pressed || !event.isPrimary) return;
    pressed.moved ||= apart(event, pressed.event) > 2;
    if (!pressed.moved) return;
    waiting = locate("move", event);
    if (sent === null) send(waiting);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!pressed || !event.isPrimary) return;
    if (pressed.moved && event.type === "pointerup") send(locate("drop", event));
    [lastTap, pressed] = [pressed.moved ? null : event, null];
  };
  canvas.oncontextmenu = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
}

function handOver(message, buffers) {
  if (message.type === "copy") navigator.clipboard?.writeText(message.text).catch(() => {});
  if (message.type === "download") {
    const href = URL.createObjectURL(new Blob(buffers));
    Object.assign(document.createElement("a"), { href, download: message.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }
}

// A slider with no step moves a tenth of its range for each arrow key; a hundredth is more use.
// Listening on the way down lets this run before the slider's own handler.
function fineKeys(event) {
  const slider = event.target.closest(".noUi-target")?.noUiSlider;
  const sign = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
  if (!slider || slider.options.step || !sign) return;
  const { min, max } = slider.options.range;
  slider.set(Number(slider.get()) + (sign * (max - min)) / 100);
  event.preventDefault();
  event.stopPropagation();
}

function initialize({ model }) {
  model.on("msg:custom", handOver); // once for the model, however many views it has
}

function render({ model, el }) {
  const add = (parent, tag, className) =>
    parent.appendChild(Object.assign(document.createElement(tag), { className }));
  const size = model.get("size");
  el.classList.add("bayeslin");
  const canvas = add(el, "canvas", model.get("interactive") ? "interactive" : "");
  canvas.style.aspectRatio = `${size[0]} / ${size[1]}`;
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", model.get("description"));
  add(el, "p", "hint").textContent = model.get("hint");
  const status = add(el, "div", "status");
  status.setAttribute("role", "status");
  const lines = ["error", "readout", "note"].map((name) => [name, add(status, "p", name)]);

  const context = canvas.getContext("2d", { alpha: false });
  const backdrop = document.createElement("canvas");
  const probe = new OffscreenCanvas(1, 1).getContext("2d");
  let painted = null, request = 0, cssWidth = 0, dirty = false;

  function paint() {
    if (!dirty) return;
    dirty = false;
    const width = Math.round(cssWidth * devicePixelRatio);
    if (!width) return; // hidden; the observer calls again when it is shown
    if (canvas.width !== width || backdrop.width !== width) {
      canvas.width = backdrop.width = width;
      canvas.height = backdrop.height = Math.max(1, Math.round((width * size[1]) / size[0]));
      painted = null;
    }
    if (painted !== model.get("backdrop")) {
      painted = model.get("backdrop");
      replay(backdrop.getContext("2d", { alpha: false }), painted, size);
    }
    context.drawImage(backdrop, 0, 0);
    replay(context, model.get("frame"), size);
    probe.drawImage(canvas, 0, 0); // a canvas puts off its work until it is used
    probe.reset();
    for (const [name, line] of lines) line.textContent = model.get(name); // text, never markup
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
  const listeners = [];
  const listen = (name, callback) => {
    model.on(name, callback);
    listeners.push([name, callback]);
  };
  for (const name of ["backdrop", "frame", "readout", "note", "error"]) listen(`change:${name}`, schedule);
  if (model.get("interactive")) followPointer(canvas, model, listen);

  const observer = new ResizeObserver(([entry]) => {
    cssWidth = entry.contentRect.width;
    el.closest(".bayeslin-view")?.addEventListener("keydown", fineKeys, true); // now it is attached
    schedule();
  });
  observer.observe(canvas);
  window.addEventListener("resize", schedule); // zooming changes the pixel ratio alone

  return () => {
    observer.disconnect();
    window.removeEventListener("resize", schedule);
    cancelAnimationFrame(request);
    for (const [name, callback] of listeners) model.off(name, callback);
  };
}

export default { initialize, render };
