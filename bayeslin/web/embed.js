// A figure in a frame of someone else's page: the code for that frame, and the page inside it.
// The frame's name holds pictures of its view, because only Python could draw them from the address.

import { _ } from "../view/words.js";
import { add } from "./controls.js";

const FORMAT = 1; // lecturers keep these codes, so every later version must read this format
export const framed = window.top !== window;

// `request` gives a promise of the view's address and its pictures.
export function offerEmbedCode(row, spec, request) {
  async function write() {
    const { address, ...still } = await request();
    const frame = document.createElement("iframe"), [width, height] = spec.sizes.wide;
    // On a phone the panels and the controls are stacked, so the frame must be taller.
    const rows = Object.values(spec.controls).filter((control) => !control.folded).length;
    const tall = Math.round((360 * spec.sizes.narrow[1]) / spec.sizes.narrow[0] + 48 * rows + 250);
    const attributes = {
      src: location.href.split("#")[0] + (address && `#${address}`),
      title: spec.state.description,
      width: "100%",
      height: Math.round(Math.min(height, (800 * height) / width) + 260),
      style: `border: 0; min-height: clamp(0px, (660px - 100vw) * 1000, ${tall}px)`,
      loading: "lazy",
      allow: "clipboard-write",
      ...(address && { name: JSON.stringify({ format: FORMAT, address, ...still }) }),
    };
    for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
    // The lecturer's page may not declare its encoding.
    return frame.outerHTML.replace(/[^\0-\x7f]/gu, (letter) => `&#${letter.codePointAt(0)};`);
  }

  const button = add(row, "button", { type: "button", className: "link", textContent: _("Copy embed code") });
  const words = add(row, "span", { role: "status" });
  const line = add(row, "input", { type: "text", readOnly: true, hidden: true, ariaLabel: _("The embed code") });
  button.onclick = async () => {
    const code = write();
    words.textContent = _("Drawing the pictures for the code…");
    try {
      // Safari copies only during the click itself, but it accepts a promise of the text.
      const text = code.then((html) => new Blob([html], { type: "text/plain" }));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
      words.textContent = _("The embed code has been copied.");
      line.hidden = true;
    } catch {
      await code.then(
        (value) => {
          words.textContent = _("The browser would not copy the code; copy it from here:");
          Object.assign(line, { value, hidden: false }).select();
        },
        () => (words.textContent = _("There is no code, because this view could not be drawn.")),
      );
    }
  };
}

// Shows the pictures of this frame's code, if it has any, and gives their readout.
export function showEmbeddedView(still) {
  let given;
  try {
    given = JSON.parse(window.name);
  } catch {
    return null; // some sites remove a frame's name, or give it one of their own
  }
  const whole = ["wide", "narrow", "readout"].every((key) => typeof given?.[key] === "string");
  if (!whole || given.format !== FORMAT || given.address !== location.hash.slice(1)) return null;
  document.body.dataset.theme = given.theme === "dark" ? "dark" : "light";
  for (const source of still.querySelectorAll("source")) source.srcset = `data:image/png;base64,${given.narrow}`;
  for (const image of still.querySelectorAll("img")) image.src = `data:image/png;base64,${given.wide}`;
  return { readout: given.readout, note: "", drag_targets: [] };
}

// The picture takes the height that the words and controls leave.
export function fitFrame(picture) {
  const fit = () => {
    const others = document.body.getBoundingClientRect().height - picture.getBoundingClientRect().height;
    picture.style.setProperty("--room", `${Math.floor(innerHeight - others - 1)}px`);
  };
  document.body.classList.add("framed");
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(document.body);
  addEventListener("resize", fit);
}
