// Frames of a figure's first slider, recorded when the site was built, to show until Python is ready.

const books = new Map();

async function read(url) {
  const response = await fetch(url);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).json();
}

const bytes = (text) => new DataView(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer);

export function fetchFlipbook(url) {
  // Without it the picture only waits for Python, as it does for the other controls.
  if (!books.has(url)) books.set(url, read(url).catch(() => null));
  return books.get(url);
}

// The recorded frame nearest to `value`, with the value that it is really of.
export function nearest({ backdrops, frames }, value, logarithmic) {
  const away = (frame) => Math.abs(logarithmic ? Math.log(frame.value / value) : frame.value - value);
  const { value: at, backdrop, frame, ...rest } = frames.reduce((a, b) => (away(b) < away(a) ? b : a));
  return { at, state: { ...rest, backdrop: bytes(backdrops[backdrop]), frame: bytes(frame) } };
}
