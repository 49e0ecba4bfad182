// A slider and its number. A native input reports only what the user does, never a value that it
// is given, so nothing that Python sets can come back rounded or late.

import { formatDate } from "./calendar.js";
import { followFinger } from "./finger.js";
import { _ } from "./words.js";

const STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1, PageUp: 10, PageDown: -10 };
const HANDLE = 16; // its width in pixels

// The number that `text` means, or NaN. A comma or a space is taken only between groups of three
// digits, because "1,5" and "0,125" are decimals in many countries.
export function readNumber(text) {
  const plain = text.normalize("NFKC").replace("−", "-").trim();
  const grouped = /^[+-]?[1-9]\d{0,2}([, ])\d{3}(\1\d{3})*(\.\d*)?$/.test(plain);
  const digits = grouped ? plain.replace(/[, ]/g, "") : plain;
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(digits) ? Number(digits) : NaN;
}

// Whether the slider that `model` describes can take this value.
export function allows(model, value) {
  const [base, min, max, integer] = ["base", "min", "max", "integer"].map((key) => model.get(key));
  const [low, high] = base ? [base ** min * (1 - 1e-13), base ** max * (1 + 1e-13)] : [min, max];
  return low <= value && value <= high && (!integer || Number.isInteger(value));
}

function render({ model, el }) {
  const add = (tag, more) => el.appendChild(Object.assign(document.createElement(tag), more));
  el.classList.add("bayeslin-slider");
  const label = add("span");
  const range = add("input", { type: "range", autocomplete: "off" }); // or Back restores a value that is not drawn
  range.dataset.lmSuppressShortcuts = true; // or some JupyterLabs take the arrow keys
  const field = add("input", { type: "text", spellcheck: false, autocomplete: "off" });
  const base = model.get("base"); // only a logarithmic slider has one
  const position = (value) => (base ? Math.log(value) / Math.log(base) : value);
  const step = () => model.get("step") || (model.get("max") - model.get("min")) / 100;
  let typing = false, touching = false;

  function valueAt(place) {
    const [low, high] = [model.get("min"), model.get("max")];
    const at = Math.round(place / step()) * step(), near = 1e-9 * step();
    const end = Math.min(place, at) <= low + near ? low : Math.max(place, at) >= high - near ? high : null;
    if (end !== null) return base ? base ** end : end;
    const digits = base ? Math.max(3, -Math.floor(Math.log10(step()))) : 15;
    return Number((base ? base ** at : at).toPrecision(digits));
  }
  function format(value) {
    if (model.get("calendar")) return formatDate(value, model.get("calendar"));
    const needed = base || !value ? 0 : Math.ceil(Math.log10(Math.abs(value) / step())) + 1;
    const rounded = Number(value.toPrecision(Math.min(Math.max(4, needed), 15)));
    const plain = !rounded || (Math.abs(rounded) >= 1e-3 && Math.abs(rounded) < (base ? 1e6 : 1e15));
    return plain ? String(rounded) : rounded.toExponential();
  }
  function showValue() {
    range.value = position(model.get("value"));
    range.ariaValueText = format(model.get("value"));
    if (!typing) field.value = model.get("unread") || range.ariaValueText;
  }
  function showAll() {
    const [name, min, max, disabled] = ["description", "min", "max", "disabled"].map((key) => model.get(key));
    label.textContent = name;
    Object.assign(range, { min, max, disabled, ariaLabel: name, step: model.get("integer") ? step() : "any" });
    const ariaLabel = model.get("calendar") ? _("{name}, as a date", { name }) : _("{name}, as a number", { name });
    Object.assign(field, { disabled, ariaLabel, hidden: model.get("readout") === false });
    const widest = base ? 8 : Math.max(...[min, max, min + step(), max - step()].map((v) => format(v).length));
    field.style.width = `${Math.max(widest, model.get("integer") ? 3 : 6) + 1.5}ch`;
    showValue();
  }
  function set(value) {
    if (value === model.get("value")) return showValue();
    model.set("value", value);
    model.save_changes();
  }

  const continuous = () => model.get("continuous_update") !== false;
  range.oninput = () => (touching ? showValue() : continuous() && set(valueAt(range.valueAsNumber)));
  range.onchange = () => !touching && !continuous() && set(valueAt(range.valueAsNumber));

  // A native slider jumps to a finger before it knows whether that finger is scrolling. So its
  // reports are ignored during a touch, and the value is taken from the finger's position.
  const finger = followFinger(range);
  function followTouch({ pointerType, clientX }, lifted) {
    if (pointerType !== "touch" || range.disabled || finger() === "scroll") return;
    if (!lifted && finger() !== "drag") return;
    const { left, width } = range.getBoundingClientRect(), [min, max] = [model.get("min"), model.get("max")];
    const place = min + ((max - min) * (clientX - left - HANDLE / 2)) / (width - HANDLE);
    if (lifted || continuous()) set(valueAt(place));
  }
  range.addEventListener("pointerdown", (event) => (touching = event.pointerType === "touch"));
  range.onpointermove = (event) => followTouch(event, false);
  range.onpointerup = (event) => followTouch(event, true);
  for (const type of ["touchend", "touchcancel"])
    range.addEventListener(type, (event) => {
      if (event.cancelable) event.preventDefault(); // or a tap would be repeated as a click
      setTimeout(() => (touching = false));
    });
  range.onkeydown = (event) => {
    if (!STEPS[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    set(valueAt(position(model.get("value")) + STEPS[event.key] * step()));
  };
  // A valid number is set at once. Python reads any other text, and says why if it refuses it.
  field.onfocus = () => field.select();
  field.onmousedown = (event) => {
    if (field.matches(":focus")) return;
    event.preventDefault();
    field.focus();
  };
  field.oninput = () => (typing = true);
  const finish = (keep) => {
    const text = typing && keep && field.value;
    typing = false;
    const value = text ? readNumber(text) : NaN;
    if (allows(model, value) && value !== model.get("value")) set(value);
    else if (text) model.send({ type: "typed", text: Number.isFinite(value) ? String(value) : text });
    showValue();
  };
  field.onblur = () => finish(true);
  field.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.stopPropagation();
    // This key only ends an input method's composition. Safari tells that by the code 229 alone.
    if (event.isComposing || event.keyCode === 229) return;
    finish(event.key === "Enter");
    field.blur();
    range.focus();
  };

  const watched = ["description", "min", "max", "step", "disabled", "readout", "unread"].map((name) => `change:${name}`);
  for (const name of watched) model.on(name, showAll);
  model.on("change:value", showValue);
  showAll();
  return () => {
    for (const name of watched) model.off(name, showAll);
    model.off("change:value", showValue);
  };
}

export default { render };
