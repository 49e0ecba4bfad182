// The tasks' worker, and the checks that wait for it. It runs one at a time.

import { _ } from "../../view/words.js";
import { files, unsupported } from "../downloads.js";

const waiting = [];
let worker = null, ready = false, running = null;

function end() {
  worker?.terminate();
  worker = running = null;
  ready = false;
}

// The next check starts a new Python, so a failed download or a crash is not final.
function fail(failure) {
  const started = ready, affected = started ? [running].filter(Boolean) : waiting.splice(0);
  end();
  for (const { listener } of affected) listener({ failure, started });
  if (waiting.length) start();
}

function next() {
  if (!ready || running || !waiting.length) return;
  running = waiting.shift();
  running.listener({ running: true });
  worker.postMessage({ request: running.request });
}

function hear(message) {
  if ("failure" in message) return fail(message.failure);
  if (message.megabytes) for (const { listener } of waiting) listener(message);
  else running?.listener(message);
  ready ||= Boolean(message.ready);
  if (message.result) running = null;
  next();
}

export function start() {
  if (worker) return;
  if (unsupported()) return fail(unsupported());
  const own = (worker = new Worker(new URL("../task-worker.js", import.meta.url)));
  own.onmessage = ({ data }) => own === worker && hear(data);
  own.onerror = (event) => own === worker && fail(event.message || _("its script could not be fetched"));
  own.postMessage({ files });
}

// `listener` hears the progress, and then a result or a failure. Gives a function that stops the check.
export function check(request, listener) {
  const job = { request, listener };
  waiting.push(job);
  listener({ queued: true, ready });
  start();
  next();
  return () => {
    if (waiting.includes(job)) waiting.splice(waiting.indexOf(job), 1);
    if (running !== job) return;
    end();
    start();
  };
}
