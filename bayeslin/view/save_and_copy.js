// Save and Copy as Python: done in the tab that asked, which is then told how it went.

import { _ } from "./words.js";

const taken = new WeakSet(); // messages that a view in this tab has acted on

export function offerSaveAndCopy(root, model, listen, ask) {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const words = make("span", { role: "status" });
  const line = make("input", { type: "text", readOnly: true, ariaLabel: _("This view as Python") });
  const link = make("a");
  const requests = new Set();
  const code = () => model.get("code") + model.get("code_end");
  const show = (text, part) => {
    words.textContent = text;
    root.querySelector(".bayeslin-confirmation")?.replaceChildren(words, part);
  };

  async function copy() {
    line.value = code();
    try {
      await navigator.clipboard.writeText(line.value);
      show(_("Copied:"), line);
    } catch {
      show(_("The browser would not copy this; copy it from here:"), line);
      line.select();
    }
  }
  listen("change:code", () => {
    if (!line.isConnected) return;
    line.value = code();
    words.textContent = _("Changed since it was copied:");
  });

  function download(name, buffers) {
    URL.revokeObjectURL(link.href);
    Object.assign(link, { href: URL.createObjectURL(new Blob(buffers)), download: name, textContent: name });
    show(_("If no download has started, use this link:"), link);
    link.click(); // VS Code follows only a link that is in the page
  }

  // The click stops here, ahead of the button's own handler. Safari copies only during the click
  // itself, and a button's own message would not say which tab has sent it.
  root.addEventListener("click", (event) => {
    const format = root.querySelector(".bayeslin-format select");
    if (event.target.closest(".bayeslin-copy")) copy();
    else if (event.target.closest(".bayeslin-save")) requests.add(ask({ type: "save", kind: format.value }));
    else return;
    event.stopPropagation();
  }, true);
  listen("msg:custom", (message, buffers) => {
    // With no request the button was pressed from Python, and a tab that is on show takes it.
    const mine = "request" in message ? requests.delete(message.request) : !document.hidden;
    if (!mine || taken.has(message)) return;
    taken.add(message);
    if (message.type === "download") download(message.name, buffers);
    else copy();
  });
}
