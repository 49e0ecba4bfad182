// The file of a student's answers. Answers are a map from each task to its versions, the editor's first.

import { _, sentences } from "../../view/words.js";

const FORMAT = "bayeslin-answers", VERSION = 1;
const MAX_MEGABYTES = 20, MAX_VERSIONS = 10_000; // more than a browser's storage holds
const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isTime = (value) => typeof value === "string" && TIME.test(value) && !Number.isNaN(Date.parse(value));

// What is wrong with a task's versions, or "" if nothing is.
function faultIn(task, versions) {
  if (!task || task.length > 200) return _("That is not the name of a task.");
  if (!Array.isArray(versions) || !versions.length || !versions.every(isObject)) return _("It must be a list of versions.");
  if (versions.some(({ code }) => typeof code !== "string")) return _("Its “code” must be text.");
  if (versions.some(({ passed }) => typeof passed !== "boolean")) return _("Its “passed” must be true or false.");
  return versions.every(({ saved }) => isTime(saved)) ? "" : _("Its “saved” must be a time such as 2026-12-30T10:20:00Z.");
}

export function write(answers) {
  const content = { format: FORMAT, version: VERSION, answers: Object.fromEntries(answers) };
  return new Blob([`${JSON.stringify(content, null, 1)}\n`], { type: "application/json" });
}

async function contentOf(file) {
  if (file.size > MAX_MEGABYTES * 1e6) throw new Error(_("This file is too large to be a file of answers, which has at most {megabytes} MB.", { megabytes: MAX_MEGABYTES }));
  if (!file.size) throw new Error(_("This file is empty."));
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(_("This file could not be opened."));
  });
  if (new TextDecoder().decode(bytes.slice(0, 2)) === "PK") throw new Error(_("This is a zip file, not a file of answers. A notebook's work is restored in the notebook, with Upload."));
  let text;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(_("This file is not text in UTF-8. Use the file as it was downloaded, or save it again as UTF-8."));
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(_("This file is damaged, or it is not a file of answers: it is not valid JSON."));
  }
}

// Gives the answers, or throws an error with a message for the reader.
export async function read(file) {
  const content = await contentOf(file);
  if (content?.nbformat) throw new Error(_("This is a notebook, not a file of answers. Open it in Jupyter."));
  if (content?.format !== FORMAT) throw new Error(_("This is not a file of answers from this book."));
  if (!Number.isInteger(content.version) || content.version < 1) throw new Error(_("This file is damaged: it has no valid format version."));
  if (content.version > VERSION) throw new Error(_("This file has format {found}, and this edition of the book reads format {known}. Open it in a newer edition.", { found: content.version, known: VERSION }));
  if (!isObject(content.answers)) throw new Error(_("This file is damaged: its list of answers is missing."));

  const answers = new Map();
  let count = 0;
  for (const [task, versions] of Object.entries(content.answers)) {
    const fault = faultIn(task, versions);
    if (fault) throw new Error(sentences(_("This file is damaged: its answer to “{task}” cannot be read.", { task: task.slice(0, 60) }), fault));
    if ((count += versions.length) > MAX_VERSIONS) throw new Error(_("This file is too large: it has more than {count} answers.", { count: MAX_VERSIONS.toLocaleString("en") }));
    // The editor has only one kind of line ending.
    answers.set(task, versions.map(({ code, saved, passed }) => ({ code: code.replace(/\r\n?/g, "\n"), saved, passed })));
  }
  return answers;
}
