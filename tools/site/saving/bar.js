// The bar above JupyterLite, with the download button and the notices of the current document.
import { LESSON } from "./editions.js";
import links from "./languages.js"; // the build adds this file and the next
import { _ } from "./words.js";

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// A line of text, and perhaps a button. If its action fails, the line says why.
function row(text, label, action) {
  const words = element("span", { role: "status", textContent: text });
  const onclick = async () => {
    words.textContent = text;
    try {
      await action();
    } catch (error) {
      words.textContent = _("That did not work: {cause}.", { cause: error.message });
    }
  };
  return element("p", {}, words, label ? element("button", { onclick }, label) : "");
}

// Each language has its own files, so a link leads to the same lesson, or else to the first page.
function languageLinks(shell) {
  const made = [...element("div", { innerHTML: links }).children];
  for (const link of made) {
    const lite = new URL(link.getAttribute("href"), new URL("../../../", import.meta.url));
    const point = () => {
      const [, stem = "00_start"] = LESSON.exec(shell.currentWidget?.context?.path) ?? [];
      link.href = `${lite}notebooks/index.html?path=${stem}.ipynb`;
    };
    shell.currentChanged.connect(point);
    point();
  }
  return made;
}

export function createBar(shell, download) {
  const warning = _("Your work is saved only in this browser, which may delete it.");
  const bar = element("aside", { id: "bayeslin-bar" }, row(warning, _("Download my work"), download));
  bar.firstChild.prepend(...languageLinks(shell));
  document.body.prepend(bar);
  new ResizeObserver(() => {
    document.body.style.setProperty("--bayeslin-bar-height", `${bar.offsetHeight}px`);
    shell.update();
  }).observe(bar);

  function noticesFor(context) {
    const box = element("div", { className: "notices" });
    const rows = new Map();
    const showIfCurrent = () => {
      box.hidden = shell.currentWidget?.context !== context;
    };
    shell.currentChanged.connect(showIfCurrent);
    context.disposed.connect(() => {
      shell.currentChanged.disconnect(showIfCurrent);
      box.remove();
    });
    bar.append(box);
    return {
      // A notice replaces the earlier one of its kind.
      show(kind, ...content) {
        rows.set(kind, row(...content));
        box.replaceChildren(...rows.values());
        showIfCurrent();
      },
    };
  }
  return { noticesFor };
}
