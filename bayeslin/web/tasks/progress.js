// How many tasks have passed: beside each lesson in the contents, and as a sentence on a page.

import { _ } from "../../view/words.js";
import { element } from "./elements.js";
import { hasPassed, subscribe } from "./store.js";

// The tasks of each lesson, by the name of its page.
export const lessons = new Map(Object.entries(JSON.parse(document.querySelector("script[data-lessons]").dataset.lessons)));

export const pageOf = ({ pathname }) => decodeURIComponent(pathname.split("/").pop()).replace(/\.html$/, "") || "index";
export const contentsLinks = () => [...document.querySelectorAll(".sidebar-tree a")];

export function showProgress() {
  const inTable = pageOf(location) === "index" ? document.querySelectorAll("article td:first-child a") : [];
  const counts = [...contentsLinks(), ...inTable].flatMap((link) => {
    const tasks = lessons.get(pageOf(link));
    return tasks?.length ? [[link.appendChild(element("span", { class: "task-count", role: "img" })), tasks]] : [];
  });
  const here = lessons.get(pageOf(location)), counted = here ?? [...lessons.values()].flat();

  function update() {
    for (const [count, tasks] of counts) {
      const passed = tasks.filter(hasPassed).length;
      count.dataset.count = `${passed}/${tasks.length}`;
      count.title = _("You have passed {passed} of {count} tasks.", { passed, count: tasks.length });
      count.setAttribute("aria-label", count.title);
      count.classList.toggle("complete", passed === tasks.length);
    }
    const score = { passed: counted.filter(hasPassed).length, count: counted.length };
    for (const total of document.querySelectorAll(".task-total"))
      total.textContent = here ? _("You have passed {passed} of this lesson's {count} tasks.", score) : _("You have passed {passed} of the course's {count} tasks.", score);
  }
  update();
  subscribe(update);
}
