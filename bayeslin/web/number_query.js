// Reads a search such as "3.59", "(3.59)", "fig. 3.8" or "PRML §3.1.4" as a number of the book.

const BOOK = ["section", "figure", "equation", "exercise"];
const WORDS = [
  [/^(§+|secs?|sect|(sub)?sections?|节|小节)$/, ["section"]],
  [/^(figs?|figures?|图)$/, ["figure", "our-figure"]],
  [/^(eqs?|eqn|equations?|formula|式|公式)$/, ["equation"]],
  [/^(ex|exercises?|problem|习题|练习)$/, ["exercise"]],
  [/^(prml|bishop|book|原书)$/, BOOK],
  [/^(ours?|本课程)$/, ["our-figure"]],
  [/^(the|in|of|from|s|no|number|第)$/, [...BOOK, "our-figure"]],
];

// Gives the number and the kinds that it may be of, or null if the search is for text.
export function readQuery(query) {
  const text = query.normalize("NFKC").toLowerCase().replace(/(\d)[,。](?=\d)/g, "$1.");
  const spaced = text.replace(/prml|原书|本课程/g, " $& "); // Chinese has no spaces between words
  const parts = spaced.match(/\d+(?:\.\d+)*|§+|\p{L}+/gu) ?? [];
  const numbers = parts.filter((part) => /^\d/.test(part));
  if (numbers.length !== 1 || !numbers[0].includes(".")) return null;
  let kinds = [...BOOK, "our-figure"];
  for (const word of parts.filter((part) => part !== numbers[0])) {
    const meant = WORDS.find(([pattern]) => pattern.test(word))?.[1];
    if (!meant) return null;
    kinds = kinds.filter((kind) => meant.includes(kind));
  }
  // Brackets are how the book cites an equation.
  if (/\(\s*[\d.]+\s*\)/.test(text) && kinds.includes("equation")) kinds = ["equation"];
  return { number: numbers[0], kinds };
}
