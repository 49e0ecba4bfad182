// Keeps a canvas equal to a recording, by repainting only where that differs from the last one.
// A box is [left, top, right, bottom] in the canvas's pixels.

import { readOperation } from "./paint.js";

const MOST_BOXES = 24;
const asText = new TextDecoder("latin1"); // one letter for each byte, so bytes can key a Map

const meet = (a, b) => a.map((edge, i) => (i < 2 ? Math.max : Math.min)(edge, b[i]));
const join = (a, b) => a.map((edge, i) => (i < 2 ? Math.min : Math.max)(edge, b[i]));
const overlap = (a, b) =>
  Math.max(a[0], b[0]) < Math.min(a[2], b[2]) && Math.max(a[1], b[1]) < Math.min(a[3], b[3]);
const rectangle = ([left, top, right, bottom]) => [left, top, right - left, bottom - top];

// Few boxes, none overlapping, that cover these.
function merged(boxes) {
  let apart = [];
  for (let box of boxes.filter((box) => overlap(box, box))) {
    for (let i; (i = apart.findIndex((other) => overlap(box, other))) >= 0; ) box = join(box, apart.splice(i, 1)[0]);
    apart.push(box);
    if (apart.length > MOST_BOXES) apart = [apart.reduce(join)];
  }
  return apart;
}

// Grown until no shape is cut, since a clip changes how its edges are smoothed.
function widened(areas, operations) {
  const cuts = (area, box) => overlap(area, box) && join(area, box).some((edge, i) => edge !== area[i]);
  const cut = operations.filter((op) => !op.divisible && areas.some((area) => cuts(area, op.box)));
  return cut.length ? widened(merged([...areas, ...cut.map((op) => op.box)]), operations) : areas;
}

// `beneath` is the canvas that shows through, if any. The result takes a recording and the boxes
// in which `beneath` has changed, and gives those in which this one did.
export function openLayer(canvas, [width, height], beneath) {
  const context = canvas.getContext("2d", { alpha: false });
  const sx = canvas.width / width, sy = canvas.height / height, whole = [0, 0, canvas.width, canvas.height];
  const inPixels = ([x0, y0, x1, y1]) => [x0 * sx, (height - y1) * sy, x1 * sx, (height - y0) * sy];
  let shown = null, operations = [];

  function place({ box, clip, ...rest }) {
    // A clip on whole pixels is much cheaper than one with soft edges.
    const within = clip ? meet(whole, inPixels(clip).map(Math.round)) : whole;
    const reached = inPixels(box).map((edge, i) => (i < 2 ? Math.floor(edge) - 1 : Math.ceil(edge) + 1));
    return { box: meet(within, reached), ...rest };
  }

  // Takes up a recording. An operation is unchanged only if it also keeps its order.
  function read(view) {
    // The copy aligns the bytes, which typed arrays need.
    const buffer = view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength);
    const old = operations, unmatched = new Set(old), index = new Map(old.map((op, i) => [op.key, i]));
    const changed = [];
    operations = [];
    for (let at = 0, last = -1, length; at < buffer.byteLength; at += length) {
      length = new Uint32Array(buffer, at, 2).reduce((sum, part) => sum + part, 8);
      const key = asText.decode(new Uint8Array(buffer, at, length));
      const i = old[last + 1]?.key === key ? last + 1 : index.get(key);
      const op = i > last ? old[(last = i)] : { key, ...place(readOperation(buffer, at)) };
      if (!unmatched.delete(op)) changed.push(op);
      operations.push(op);
    }
    return [...unmatched, ...changed].map((op) => op.box);
  }

  function repaint(area) {
    context.fillStyle = "white"; // for a figure with no background of its own
    if (beneath) context.drawImage(beneath, ...rectangle(area), ...rectangle(area));
    else context.fillRect(...rectangle(area));
    for (const op of operations.filter((op) => overlap(op.box, area))) {
      const box = meet(op.box, area);
      context.save();
      context.beginPath();
      context.rect(...rectangle(box));
      context.clip();
      context.setTransform(sx, 0, 0, -sy, 0, canvas.height);
      op.draw(context, box);
      context.restore();
    }
  }

  return (recording, stale = []) => {
    const changed = recording === shown ? [] : read(recording);
    const areas = shown ? widened(merged([...stale, ...changed]), operations) : [whole];
    shown = recording;
    areas.forEach(repaint);
    return areas;
  };
}
