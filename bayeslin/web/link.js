// A view as an address: a lesson's figure links to its own page, and that page keeps its address current.

import { _ } from "../view/words.js";
import { add } from "./controls.js";

// Gives a function to call with each new address.
export function linkTo(row, page, first) {
  const link = add(row, "a", { className: "link", textContent: _("Full screen") });
  const point = (address) => (link.href = address ? `${page}#${address}` : page);
  point(first);
  return point;
}

export function keepAddress(row, send) {
  let timer = 0, current = null;
  const write = () => {
    clearTimeout(timer);
    if (current !== null) history.replaceState(null, "", location.href.split("#")[0] + (current && `#${current}`));
  };
  const follow = () => {
    clearTimeout(timer);
    current = null;
    send({ type: "address", text: location.hash.slice(1) });
  };
  const words = Object.assign(document.createElement("span"), { role: "status" });
  add(row, "button", { type: "button", className: "link", textContent: _("Copy link") }).onclick = async () => {
    write();
    try {
      await navigator.clipboard.writeText(location.href);
      words.textContent = _("Copied.");
    } catch {
      words.textContent = _("The browser would not copy it; it is in the address bar.");
    }
  };
  row.append(words);
  addEventListener("hashchange", follow);
  if (location.hash.length > 1) queueMicrotask(follow);
  // While an error is shown the address stays as it was typed, so that a mistake can be corrected.
  return (address, error) => {
    if (address !== current) words.textContent = "";
    current = address;
    clearTimeout(timer);
    if (error || address === location.hash.slice(1)) return;
    timer = setTimeout(write, 300); // browsers ration changes of address
  };
}
