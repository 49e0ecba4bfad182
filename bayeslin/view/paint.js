// Replays the recordings that recorder.py describes.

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

export function replay(context, view, [width, height]) {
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
