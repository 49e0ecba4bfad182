// Each task of a lesson: its editor, its buttons and its other versions.

import { _ } from "../../view/words.js";
import { start } from "./checks.js";
import { button, downloadButton, element, versionOf } from "./elements.js";
import { replyArea } from "./reply.js";
import * as store from "./store.js";

const MOD = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";
const KEYS = _("Shift+Enter checks. {key}+] indents, and {key}+[ unindents. Tab leaves the editor.", { key: MOD });
const NO_EDITOR = _("The editor could not be fetched. Check your connection, and then reload the page.");

// `earlier` gives the lesson's code above this task, with the student's answers.
function showTask(root, spec, earlier, loadEditors) {
  const { key } = spec, listing = root.querySelector("pre"); // for paper, and until the editor is there
  let code = spec.start, editor = null, listed = "";

  const reply = replyArea(() => ({ code, ...spec.call, earlier: earlier() }), (checked, passed) => store.recordCheck(key, checked, passed));
  const frame = element("div", { class: "task-editor" }), verdict = element("span", { class: "task-verdict" });
  const keys = element("p", { class: "task-keys", id: `${root.id}-keys` }, KEYS);
  const problem = element("span", { role: "alert" }), warning = element("p", { class: "task-problem" }, problem, " ", downloadButton());
  const others = element("details", { class: "task-others" }, element("summary"));
  const indenting = [button(_("Indent"), () => editor?.indent()), button(_("Unindent"), () => editor?.unindent())];
  for (const each of indenting) each.onmousedown = (event) => event.preventDefault(); // a phone's keyboard stays open
  const again = button(_("Start again"), () => choose(spec.start));
  const buttons = element("div", { class: "task-buttons" }, ...reply.buttons, ...indenting, again, verdict);
  root.querySelector(".highlight-python").after(frame, buttons, keys, warning, reply.area);
  root.append(others);

  function choose(text) {
    store.save(key, text);
    reply.buttons[0].focus(); // the button that was pressed is gone
  }

  function remove(version) {
    if (!confirm(version.passed ? _("Delete this version and its pass?") : _("Delete this version?"))) return;
    store.remove(key, version.code);
    reply.buttons[0].focus();
  }

  function update() {
    const [current = { code: spec.start }, ...rest] = store.versions(key);
    if (current.code !== code) {
      listing.textContent = code = current.code;
      editor?.show(code);
    }
    reply.compareWith(code);
    again.hidden = code === spec.start;
    verdict.textContent = current.passed ? _("✓ Passed") : store.hasPassed(key) ? _("✓ Another version passed") : "";
    warning.hidden = !store.problem();
    if (problem.textContent !== store.problem()) problem.textContent = store.problem();

    const kept = rest.filter((version) => version.code !== spec.start && version.code.trim());
    others.hidden = !kept.length;
    if (listed === JSON.stringify(kept)) return;
    listed = JSON.stringify(kept);
    const shown = kept.map((version) => versionOf(version, button(_("Use this version"), () => choose(version.code)), button(_("Delete"), () => remove(version))));
    others.replaceChildren(element("summary", {}, _("Other versions ({count})", { count: kept.length })), ...shown);
  }

  function onChange(text) {
    const edited = code;
    listing.textContent = code = text;
    store.save(key, text, edited);
  }

  function addEditor(createEditor) {
    const attributes = { "aria-label": _("Your answer to the task {key}", { key }), "aria-describedby": keys.id };
    const focused = document.activeElement === listing;
    editor = createEditor({ parent: frame, code, attributes, onChange, onCheck: reply.check });
    root.classList.add("editable");
    if (focused) editor.focus();
  }

  listing.tabIndex = 0; // Tab can arrive before the editor does
  listing.addEventListener("focus", loadEditors);
  frame.addEventListener("focusin", start);
  store.subscribe((task) => (task ?? key) === key && update());
  update();
  return { addEditor, fail: () => frame.replaceChildren(element("p", { class: "task-problem" }, NO_EDITOR)), cells: () => [...spec.before, code] };
}

export function showTasks() {
  const roots = [...document.querySelectorAll("[data-task]")];
  let loading;

  function loadEditors() {
    near.disconnect();
    loading ??= import("../../editor.js").then(
      ({ createEditor }) => tasks.forEach((task) => task.addEditor(createEditor)),
      () => tasks.forEach((task) => task.fail()),
    );
  }

  const near = new IntersectionObserver((seen) => seen.some((each) => each.isIntersecting) && loadEditors(), { rootMargin: "800px" });
  const tasks = roots.map((root, index) => {
    const spec = JSON.parse(root.dataset.task);
    near.observe(root);
    return showTask(root, spec, () => [...tasks.slice(0, index).flatMap((task) => task.cells()), ...spec.before], loadEditors);
  });
  document.querySelector(".task-total").after(element("p", { class: "task-buttons" }, downloadButton()));
}
