// On the search page, answers a search for a number with the entries of the index of numbers.

import { _, sentences } from "../view/words.js";
import { add } from "./controls.js";
import { readQuery } from "./number_query.js";

const INDEX = "numbers.html";

// Names the kind of the number, if the search has only one.
function missing(number, kinds) {
  const figure = _("The lessons have no figure {number}.", { number });
  const byKind = {
    section: _("The lessons have no section {number}.", { number }),
    equation: _("The lessons have no equation {number}.", { number }),
    exercise: _("The lessons have no exercise {number}.", { number }),
    figure,
    "our-figure": figure,
  };
  const said = new Set(kinds.map((kind) => byKind[kind]));
  return said.size === 1 ? [...said][0] : _("The lessons have no number {number}.", { number });
}

async function fetchIndex() {
  const response = await fetch(INDEX);
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

async function answer({ number, kinds }, results) {
  const box = Object.assign(document.createElement("section"), { id: "number-results" });
  results.before(box);
  add(box, "h1", { textContent: _("Number {number}", { number }) });
  const message = add(box, "p", { role: "status" });
  const index = await fetchIndex().catch(() => null);
  if (!index) {
    message.textContent = _("The search could not load the index of numbers. You can look the number up there yourself.");
  } else {
    const all = [...index.querySelectorAll(".entry")].filter((entry) => entry.dataset.number === number);
    const meant = all.filter((entry) => kinds.includes(entry.dataset.kind));
    // Replacing this page lets Back return to the page on which the number was typed.
    if (meant.length === 1) return location.replace(meant[0].querySelector("a").getAttribute("href"));
    const coverage = index.getElementById("coverage").textContent;
    message.textContent = meant.length
      ? _("This number has {count} meanings.", { count: meant.length })
      : sentences(missing(number, kinds), coverage, all.length ? _("The number has these other meanings:") : "");
    box.append(...(meant.length ? meant : all));
    box.classList.toggle("found", all.length > 0);
  }
  add(add(box, "p"), "a", { href: INDEX, textContent: _("Index of all the numbers") });
}

for (const input of document.querySelectorAll(".sidebar-search")) input.placeholder = _("Search, or go to 3.59");
const results = document.getElementById("search-results");
const query = results && readQuery(new URLSearchParams(location.search).get("q") ?? "");
if (query) answer(query, results);
