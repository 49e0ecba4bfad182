// The elements that several parts of the tasks' pages make. Text is never read as HTML.

import { _ } from "../../view/words.js";
import { write } from "./file.js";
import { everything } from "./store.js";

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function button(label, onclick, attributes = {}) {
  return Object.assign(element("button", { type: "button", ...attributes }, label), { onclick });
}

// One version of an answer, with its time, its verdict and any buttons.
export function versionOf({ code, saved, passed }, ...buttons) {
  const time = new Date(saved).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  const words = passed ? _("Saved on {time}. It passed.", { time }) : _("Saved on {time}. It has not passed.", { time });
  return element("div", { class: "task-version" }, element("p", {}, words), element("pre", {}, code), element("div", { class: "task-buttons" }, ...buttons));
}

export function downloadButton() {
  return button(_("Download my answers"), () => {
    const href = URL.createObjectURL(write(everything()));
    element("a", { href, download: "bayeslin-answers.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}
