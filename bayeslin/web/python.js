// The one worker of a page's figures, and their messages to it.

import { _ } from "../view/words.js";
import { files, unsupported } from "./downloads.js";

const listeners = new Map();
let worker = null, failure = "";

export const ARCHIVES = ["numerics", "figures"]; // every figure needs these

function tell(message) {
  if (!message.figure) failure ||= message.failure ?? "";
  for (const [figure, listener] of listeners)
    if (!message.figure || message.figure === figure) listener(message);
}

export function start() {
  if (worker || failure) return;
  if (unsupported()) return tell({ failure: unsupported() });
  worker = new Worker(new URL("worker.js", import.meta.url));
  worker.onmessage = ({ data }) => tell(data);
  worker.onerror = (event) => tell({ failure: event.message || _("its script could not be fetched") });
  worker.postMessage({ files, archives: ARCHIVES });
}

// Gives a function that sends to Python. `listener` hears its replies, its progress and its failure.
export function connect(listener) {
  const figure = listeners.size + 1;
  listeners.set(figure, listener);
  if (failure) listener({ failure });
  else start();
  return (message) => failure || worker.postMessage({ figure, ...message });
}
