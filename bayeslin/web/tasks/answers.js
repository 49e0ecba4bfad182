// The page "Your answers": downloading, restoring, and reading someone else's file.

import { _, sentences } from "../../view/words.js";
import { button, downloadButton, element, versionOf } from "./elements.js";
import { read } from "./file.js";
import { contentsLinks, lessons, pageOf } from "./progress.js";
import * as store from "./store.js";

const lessonLink = (lesson) => contentsLinks().find((link) => pageOf(link) === lesson);
const lessonOf = (task) => [...lessons].find(([, tasks]) => tasks.includes(task))?.[0];
const paragraph = (...content) => element("p", {}, ...content);

function taskLink(task) {
  const link = lessonLink(lessonOf(task));
  return link ? element("a", { href: `${link.pathname}#task-${task.replaceAll(/[/<>]/g, "-")}` }, task) : task;
}

// `use` takes a file's answers and name, and gives a short message and then any details.
function fileButton(place, label, use) {
  const input = element("input", { type: "file", hidden: "" });
  const message = element("p", { role: "status" }), details = element("div");
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    message.textContent = "";
    details.replaceChildren();
    try {
      const [words, ...more] = use(await read(file), file.name);
      message.className = "";
      message.textContent = words;
      details.append(...more);
    } catch (error) {
      message.className = "task-problem";
      message.textContent = sentences(error.message, _("Nothing was changed."));
    }
    input.value = ""; // so that the same file can be chosen again
  };
  place.append(button(label, () => input.click()), input, message, details);
}

function restore(answers, name) {
  if (!answers.size) return [_("{name} has no answers, so nothing was changed.", { name })];
  const { added, extended, different } = store.restore(answers);
  const same = answers.size - added.length - extended.length - different.length;
  const counts = { added: added.length, different: different.length, same: same + extended.length };
  const unknown = [...answers.keys()].filter((task) => !lessonOf(task));
  const list = (words, tasks) => (tasks.length ? [paragraph(words), element("ul", {}, ...tasks.map((task) => element("li", {}, taskLink(task))))] : []);
  return [
    _("{name} was restored. New answers: {added}. Different from yours: {different}. The same as yours: {same}.", { name, ...counts }),
    ...list(_("For these tasks your own answer stays in the editor, and the file's is under “Other versions”:"), different),
    ...list(_("For these tasks the file added a pass or an earlier version:"), extended),
    ...list(_("This edition of the book does not have these tasks. Their answers are kept, and your downloads include them:"), unknown),
  ];
}

function report(answers, name) {
  const passes = (tasks) => tasks.filter((task) => answers.get(task)?.some((version) => version.passed)).length;

  function answerTo(task) {
    const [first, ...others] = answers.get(task) ?? [], title = element("h4", {}, taskLink(task));
    if (!first) return [title, paragraph(_("The file has no answer to this task."))];
    const earlierPass = first.passed ? [] : others.filter((version) => version.passed).slice(0, 1);
    const rest = others.filter((version) => !earlierPass.includes(version)).map((version) => versionOf(version));
    const folded = rest.length ? [element("details", {}, element("summary", {}, _("Other versions ({count})", { count: rest.length })), ...rest)] : [];
    return [title, ...[first, ...earlierPass].map((version) => versionOf(version)), ...folded];
  }

  const groups = [...lessons].map(([lesson, tasks]) => [lessonLink(lesson)?.textContent ?? lesson, tasks]);
  groups.push([_("Tasks that this edition does not have"), [...answers.keys()].filter((task) => !lessonOf(task))]);
  const score = (tasks) => ({ passed: passes(tasks), count: tasks.length });
  const all = [...lessons.values()].flat();
  return [
    _("{name} reports passes for {passed} of the course's {count} tasks. These passes are the student's own report: the file can be edited, and nothing in it was checked again.", { name, ...score(all) }),
    ...groups
      .filter(([, tasks]) => tasks.some((task) => answers.has(task)))
      .map(([title, tasks]) => element("div", {}, element("h3", {}, _("{title}: {passed} of {count} passed", { title, ...score(tasks) })), ...tasks.flatMap(answerTo))),
  ];
}

export function showAnswersPage() {
  const place = (name) => document.querySelector(`[data-answers="${name}"]`);
  place("download").append(downloadButton(), element("p", { class: "task-problem" }, store.problem()));
  fileButton(place("restore"), _("Restore from a file"), restore);
  fileButton(place("read"), _("Read a file"), report);
}
