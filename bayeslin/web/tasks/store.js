// The student's answers in localStorage, which saves before the key press has ended.
//
// A task has any number of records, each {code, saved, passed, rank}. The highest rank is the answer
// in the editor. Only the tab that made a record ever rewrites it, so tabs need no lock, and cannot
// overwrite each other's work. The format of the keys and records must stay readable by later editions.

import { _ } from "../../view/words.js";
import { files } from "../downloads.js";

// Each copy of the book on a host has its own folder of Python, whose address keeps its answers apart.
const PREFIX = `bayeslin-answers 1 ${new URL("..", files.pyodide).pathname} `;
const REFUSED = _("This browser does not let the page save your answers, so they will be lost when you leave it.");
const FULL = _("This browser's storage is full, so your latest changes will be lost when you leave the page.");

const records = new Map(); // for each task, a map from storage keys to records
const drafts = new Map(); // for each task, the key that this tab writes as the student types
const unsaved = new Map();
const listeners = [];
let trouble = "", askedToPersist = false;

const newKey = (task) => `${PREFIX}${crypto.getRandomValues(new Uint32Array(2)).join("-")} ${task}`;
const taskOf = (key) => key.slice(key.indexOf(" ", PREFIX.length) + 1);
const recordsOf = (task) => [...(records.get(task) ?? [])];
const tell = (task) => listeners.forEach((listener) => listener(task));
const causeOf = (error) => (error.name === "QuotaExceededError" ? FULL : REFUSED);

function remember(key, record) {
  const task = taskOf(key);
  if (!records.has(task)) records.set(task, new Map());
  if (record) records.get(task).set(key, record);
  else records.get(task).delete(key);
}

function parsed(text) {
  try {
    const { code, saved, passed, rank } = JSON.parse(text);
    const valid = typeof code === "string" && Number.isFinite(rank) && !Number.isNaN(Date.parse(saved));
    return valid ? { code, saved, passed: passed === true, rank } : null;
  } catch {
    return null;
  }
}

function load() {
  records.clear();
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) remember(key, parsed(localStorage.getItem(key)));
  } catch {
    trouble = REFUSED;
  }
  for (const [key, record] of unsaved) remember(key, record);
}

function persist() {
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
  askedToPersist = true;
}

// What cannot be saved stays in memory, for a download and for the next attempt.
function flush() {
  const before = trouble;
  trouble = "";
  for (const [key, record] of unsaved) {
    try {
      localStorage.setItem(key, JSON.stringify(record));
      unsaved.delete(key);
    } catch (error) {
      trouble = causeOf(error);
    }
  }
  if (trouble !== before) tell();
}

function write(key, record) {
  remember(key, record);
  unsaved.set(key, record);
  flush();
  persist();
}

function erase(key) {
  remember(key, null);
  unsaved.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {
    trouble = REFUSED;
  }
}

// A task's different answers, each {code, saved, passed}. The first is the one for the editor.
export function versions(task) {
  const found = new Map(), all = recordsOf(task).map(([, record]) => record);
  all.sort((a, b) => b.rank - a.rank || Date.parse(b.saved) - Date.parse(a.saved));
  for (const { code, saved, passed } of all) {
    if (!found.has(code)) found.set(code, { code, saved, passed });
    found.get(code).passed ||= passed;
  }
  return [...found.values()];
}

export const hasPassed = (task) => recordsOf(task).some(([, record]) => record.passed);
export const everything = () => new Map([...records.keys()].sort().map((task) => [task, versions(task)]).filter(([, found]) => found.length));

// Why answers are not being saved, or "" if they are.
export const problem = () => trouble;

// `listener` gets the task that has changed, or nothing if any may have.
export const subscribe = (listener) => listeners.push(listener);

// Makes `code` the task's answer. If `edited` is what this tab saved last, `code` takes its place.
// Any other answer stays as another version.
export function save(task, code, edited) {
  const draft = records.get(task)?.get(drafts.get(task));
  if (!draft || draft.code !== edited) drafts.set(task, newKey(task));
  const rank = Math.max(0, ...recordsOf(task).map(([, record]) => record.rank)) + 1;
  write(drafts.get(task), { code, saved: new Date().toISOString(), passed: false, rank });
  tell(task);
}

// A pass is a record of its own, so it stays with the code that passed when the draft moves on.
export function recordCheck(task, code, passed) {
  const passes = recordsOf(task).filter(([, record]) => record.passed && record.code === code);
  if (passed && !passes.length) write(newKey(task), { code, saved: new Date().toISOString(), passed, rank: 0 });
  for (const [key, record] of passed ? [] : passes) {
    write(newKey(task), { ...record, passed });
    if (!trouble) erase(key);
  }
  tell(task);
}

export function remove(task, code) {
  for (const [key, record] of recordsOf(task)) if (record.code === code) erase(key);
  flush();
  tell(task);
}

// Adds all of a file's answers, or throws and adds none. No editor that has an answer changes.
// Gives the tasks that had no answer, those that got another version or a pass, and those whose
// answer in the file differs from the one in the editor.
export function restore(answers) {
  const outcome = { added: [], extended: [], different: [] }, fresh = new Map();
  for (const [task, theirs] of answers) {
    const ours = new Map(versions(task).map((version) => [version.code, version])), before = fresh.size;
    theirs.forEach((version, index) => {
      const known = ours.get(version.code);
      if (!known || (version.passed && !known.passed)) fresh.set(newKey(task), { ...version, rank: ours.size ? -1 - index : theirs.length - index });
    });
    if (ours.size && theirs[0].code !== [...ours.keys()][0]) outcome.different.push(task);
    else if (fresh.size > before) outcome[ours.size ? "extended" : "added"].push(task);
  }
  try {
    for (const [key, record] of fresh) localStorage.setItem(key, JSON.stringify(record));
  } catch (error) {
    for (const key of fresh.keys()) erase(key);
    throw new Error(causeOf(error) === FULL ? _("This browser's storage has no room for the file's answers.") : _("This browser does not let the page save answers."));
  }
  for (const [key, record] of fresh) remember(key, record);
  persist();
  tell();
  return outcome;
}

load();
addEventListener("storage", ({ key }) => {
  if (key === null) load(), tell();
  else if (key.startsWith(PREFIX) && !unsaved.has(key)) remember(key, parsed(localStorage.getItem(key))), tell(taskOf(key));
});
// A page that was kept for the Back button has heard no events.
addEventListener("pageshow", ({ persisted }) => persisted && (load(), tell()));
addEventListener("beforeunload", (event) => unsaved.size && (event.preventDefault(), (event.returnValue = true)));
