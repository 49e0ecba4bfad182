// The page's one worker, started by the first figure that asks for it.

const listeners = new Map();
let worker = null, failure = "";

function tell(message) {
  if (!message.figure) failure ||= message.failure ?? "";
  for (const [figure, listener] of listeners)
    if (!message.figure || message.figure === figure) listener(message);
}

function start(places) {
  const whole = (path) => new URL(path, import.meta.url).href;
  if (!globalThis.WebAssembly) return tell({ failure: "this browser has WebAssembly turned off" });
  worker = new Worker(whole("worker.js"));
  worker.onmessage = ({ data }) => tell(data);
  worker.onerror = (event) => tell({ failure: event.message || "its script could not be fetched" });
  worker.postMessage(Object.fromEntries(Object.entries(places).map(([name, path]) => [name, whole(path)])));
}

// Gives a function that sends to Python. `listener` hears its replies, its progress and its failure.
export function connect(places, listener) {
  const figure = listeners.size + 1;
  listeners.set(figure, listener);
  if (failure) listener({ failure });
  else if (!worker) start(places);
  return (message) => failure || worker.postMessage({ figure, ...message });
}
