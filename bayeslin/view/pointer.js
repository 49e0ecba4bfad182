// Reports what a mouse, a finger or the keyboard means to do to the picture.

import { followFinger } from "./finger.js";
import { _, sentences } from "./words.js";

const KEYS = ["n", "p", "a", "Delete", "Backspace", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const [MOUSE_REACH, FINGER_REACH] = [10, 20]; // pixels of the screen

export function followPointer(canvas, model, ask) {
  let flying = false, waiting = null, press = null, lastTap = null;
  // One move is in flight at a time and the newest waits, so a slow kernel never builds a queue.
  const send = (message) => {
    waiting = null;
    const mine = (flying = {});
    ask(message, () => {
      if (flying !== mine) return;
      flying = false;
      if (waiting) send(waiting);
    });
  };
  const touch = (event) => event.pointerType === "touch";
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  const locate = (type, event, pixels = touch(event) ? FINGER_REACH : MOUSE_REACH) => {
    const box = canvas.getBoundingClientRect();
    const scale = model.get("size")[0] / box.width, reach = pixels * scale;
    return { type, reach, x: (event.clientX - box.left) * scale, y: (box.bottom - event.clientY) * scale };
  };
  const begin = () => {
    if (press.down) send(press.down);
    press.down = null;
  };
  const cancel = () => {
    if (press && !press.down) send({ type: "cancel" });
    press = lastTap = null;
  };
  // A finger that does not rest first must land on the point itself. The more points there are,
  // the closer it must be, or a crowded picture would leave no place from which to scroll.
  const finger = followFinger(canvas, (down, rested) => {
    const targets = model.get("drag_targets") ?? [];
    const pixels = Math.min(FINGER_REACH, rested ? Infinity : 36 / Math.sqrt(targets.length));
    const { x, y, reach } = locate("down", down, pixels);
    return targets.some(([u, v]) => Math.hypot(u - x, v - y) <= reach);
  });
  const scrolls = (event) => touch(event) && finger() === "scroll";

  canvas.onpointerdown = (event) => {
    if (!event.isPrimary) return cancel(); // a second finger: this is a pinch
    if (!model.get("hint") || ![0, 2].includes(event.button)) return;
    if (event.button === 2 || event.ctrlKey) return send(locate("remove", event));
    const again = lastTap && event.timeStamp - lastTap.timeStamp < 400 && apart(event, lastTap) < 12;
    canvas.setPointerCapture(event.pointerId);
    press = { event, moved: false, down: { ...locate("down", event), again: Boolean(again) } };
    if (!touch(event)) begin(); // a finger may yet scroll, or be joined by another
  };
  canvas.onpointermove = (event) => {
    if (!press || !event.isPrimary) return;
    if (scrolls(event)) return cancel();
    press.moved ||= apart(event, press.event) > (touch(event) ? 10 : 5);
    if (!press.moved) return;
    begin();
    waiting = locate("move", event);
    if (!flying) send(waiting);
  };
  canvas.onpointerup = (event) => {
    if (!press || !event.isPrimary) return;
    if (scrolls(event)) return cancel();
    // A finger can drag a point from some distance, but a tap that far away is meant for empty space.
    if (press.down) press.down.reach /= 2;
    begin();
    if (press.moved) send(locate("move", event));
    [lastTap, press] = [press.moved ? null : event, null];
  };
  canvas.onpointercancel = cancel;
  canvas.onmousedown = (event) => event.preventDefault(); // the notebook keeps its keys
  canvas.oncontextmenu = (event) => {
    if (!model.get("hint")) return;
    event.preventDefault();
    event.stopPropagation();
  };
}

export function followKeys(picture, help, ask) {
  Object.assign(picture, { tabIndex: 0, role: "application", ariaLabel: sentences(_("Data points."), help) });
  picture.dataset.lmSuppressShortcuts = true; // or JupyterLab takes A to add a cell
  picture.onkeydown = (event) => {
    const key = KEYS.find((name) => name.toLowerCase() === event.key.toLowerCase());
    if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    ask({ type: "key", key, far: event.shiftKey });
  };
}
