// Makes the links to the other languages lead to the reader's place: the same part of the same
// section, the same search, or the same view of a figure. Headings differ, so sections are counted.

const LINE = 100; // pixels from the top of the window, below the bars of a phone
const sections = [...document.querySelectorAll("article section")];
const top = (index) => sections[index]?.getBoundingClientRect().top ?? sections[0].getBoundingClientRect().bottom;

function place() {
  if (!document.querySelector("article")) return location.hash;
  const index = sections.findLastIndex((_, i) => top(i) <= LINE);
  if (index < 0 || !scrollY) return "";
  return `#place=${(index + Math.min((LINE - top(index)) / (top(index + 1) - top(index)), 0.999)).toFixed(3)}`;
}

for (const link of document.querySelectorAll("a.language")) {
  const page = link.href;
  // The address is also needed before a click, for a new tab or a copy of the link.
  for (const type of ["pointerdown", "focus", "click"])
    link.addEventListener(type, () => (link.href = page + location.search + place()));
}

const wanted = Number(/^#place=([\d.]+)$/.exec(location.hash)?.[1] ?? NaN), index = Math.floor(wanted);
if (sections[index]) {
  history.replaceState(null, "", location.href.split("#")[0]);
  const go = () => scrollBy({ top: top(index) + (wanted - index) * (top(index + 1) - top(index)) - LINE, behavior: "instant" });
  // Pictures, fonts and editors change the page's height as they arrive, until the reader takes over.
  const growing = new ResizeObserver(go);
  growing.observe(sections[0]);
  const stop = () => growing.disconnect();
  for (const type of ["wheel", "touchstart", "keydown", "pointerdown", "hashchange"]) addEventListener(type, stop, { passive: true });
  addEventListener("load", () => setTimeout(stop, 2000));
}
