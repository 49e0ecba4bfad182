// Where the browser's Python is, and whether a page may start it before the reader asks.

import { _ } from "../view/words.js";
import { framed } from "./embed.js";
import listed from "../python-files.js"; // written by the build

const whole = (path) => new URL(path, import.meta.url).href;
const each = (paths) => Object.fromEntries(Object.entries(paths).map(([name, path]) => [name, whole(path)]));
const RUNTIME = ["script", "wasm", "stdlib"];

// What runtime.js needs.
export const files = { ...listed, pyodide: whole(listed.pyodide), archives: each(listed.archives), wheels: each(listed.wheels) };

// Why this browser cannot run Python, or "" if it can.
export function unsupported() {
  if (!globalThis.WebAssembly) return _("this browser has WebAssembly turned off");
  return globalThis.DecompressionStream ? "" : _("this browser is too old (Safari needs version 16.4)");
}

async function isCached(name) {
  const response = await fetch(files.archives[name], { cache: "only-if-cached", mode: "same-origin" }).catch(() => null);
  response?.body?.cancel();
  return Boolean(response?.ok);
}

// A phone's data may cost money, and a frame's reader came for the page around it.
export async function mayStartUnasked(archives) {
  if (framed) return false;
  if (!matchMedia("(pointer: coarse)").matches && !navigator.connection?.saveData) return true;
  for (const name of [...RUNTIME, ...files.language_archives, ...archives]) if (!(await isCached(name))) return false;
  return true;
}
