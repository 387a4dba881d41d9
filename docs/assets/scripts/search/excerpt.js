import { createElement } from "fitline/site/dom.js";
import { tokenize } from "./tokens.js";

const EXCERPT_WORDS = 26;
const LEADING_WORDS = 5;

/**
 * The passage of `text` that holds most of `tokens`, with each matching word marked.
 * @param {string} text @param {string[]} tokens
 */
export function renderExcerpt(text, tokens) {
  const words = text.split(" ");
  const matches = words.map((word) => tokenize(word).filter((token) => tokens.includes(token)));
  let [start, bestCount] = [0, 0];
  for (const [index, found] of matches.entries()) {
    if (!found.length) continue;
    const count = new Set(matches.slice(index, index + EXCERPT_WORDS - LEADING_WORDS).flat()).size;
    if (count > bestCount) [start, bestCount] = [index - LEADING_WORDS, count];
  }
  start = Math.max(0, Math.min(start, words.length - EXCERPT_WORDS));
  const end = start + EXCERPT_WORDS;
  const nodes = words
    .slice(start, end)
    .flatMap((word, i) => [
      matches[start + i].length ? createElement("mark", {}, word) : word,
      " ",
    ]);
  return [start ? "… " : "", ...nodes, end < words.length ? "…" : ""];
}
