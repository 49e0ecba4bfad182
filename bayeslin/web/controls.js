// A figure's sliders, menus and buttons, from its plate's descriptions of them.

import slider, { allows, readNumber } from "../view/slider.js";
import { _ } from "../view/words.js";
import { makeModel } from "./model.js";

export const add = (parent, tag, more) => parent.appendChild(Object.assign(document.createElement(tag), more));

function menu(parent, description, choices, labels = choices) {
  const select = add(add(parent, "label", { className: "menu", textContent: description }), "select");
  select.ariaLabel = description;
  select.setAttribute("autocomplete", "off"); // or Back restores a choice that the picture does not show
  choices.forEach((value, i) => add(select, "option", { value, textContent: labels[i] }));
  return select;
}

// Gives the row that is always visible, and functions that show Python's settings or a link's.
export function layOut(root, { controls, buttons, state }, send) {
  const front = add(root, "div", { className: "controls" });
  const folded = add(root, "div", { className: "controls", hidden: true });
  const setters = {}, readers = {}; // a reader gives the value that a text means, if it is valid
  for (const [name, control] of Object.entries(controls)) {
    const row = control.folded ? folded : front, value = state.settings[name];
    if (control.choices) {
      const select = menu(row, control.description, control.choices, control.labels);
      select.onchange = () => send({ type: "set", name, value: control.choices[select.selectedIndex] });
      (setters[name] = ({ value }) => (select.selectedIndex = control.choices.indexOf(value)))({ value });
      readers[name] = (text) => control.choices.find((choice) => choice === text || choice === readNumber(text));
    } else {
      const model = makeModel({ ...control, value }, (event) => {
        model.update({ unread: event.text }); // typed text stays until Python has read it
        send({ ...event, name });
      });
      slider.render({ model, el: add(row, "div") });
      setters[name] = model.update;
      readers[name] = (text) => (allows(model, readNumber(text)) ? readNumber(text) : undefined);
    }
  }

  const [shown, hidden] = [front, folded].map((row) => add(row, "div", { className: "buttons" }));
  const button = (row, textContent, more) => add(row, "button", { type: "button", textContent, ...more });
  for (const [name, label, isFolded] of buttons)
    button(isFolded ? hidden : shown, label, { onclick: () => send({ type: "press", name }) });
  const more = button(shown, _("More"), { ariaExpanded: false });
  more.onclick = () => (more.ariaExpanded = !(folded.hidden = !folded.hidden));
  button(hidden, _("Save"), { className: "bayeslin-save" });
  menu(hidden, _("as"), ["png", "svg", "pdf"]).parentElement.classList.add("bayeslin-format");
  button(hidden, _("Copy as Python"), { className: "bayeslin-copy" });
  add(folded, "div", { className: "bayeslin-confirmation" });

  // When Back returns to a page that Safari has kept, it resets these inputs to their defaults.
  addEventListener("pagehide", () => {
    for (const input of root.querySelectorAll("input")) input.defaultValue = input.value;
  });

  // A control in `ahead` has been moved since, and must not be pulled back.
  function show({ settings, maxima }, ahead) {
    for (const name in maxima) setters[name]({ max: maxima[name] });
    for (const name in setters) if (!ahead.has(name)) setters[name]({ value: settings[name], unread: "" });
  }
  // Python decides what a link means, but it may take many seconds to start.
  function showLink(address) {
    const given = new URLSearchParams(address);
    for (const name in setters) setters[name]({ value: readers[name](given.get(name) ?? "") ?? state.settings[name] });
  }
  return { row: shown, show, showLink };
}
