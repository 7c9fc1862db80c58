/** Finds a search's words in a text. The host says how they are spelled there. */

import { element } from "./common.js";

const LETTER = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]`;
/** Markdown that is not drawn as text: a link's target or definition, a fence's language, a page mark. */
const UNSEEN = String.raw`\]\([^\s)]{0,2000}|^\[[^\]^]{1,200}\]: \S+$|^ *\x60{3,}\w*$|^<!-- page \d+ -->$`;
const MOST_MARKS = 100;
const MOST_MATCHES = 10_000;
const TARGET = /\]\([^\s)]*/g;
const NEAR_CHARS = 60;
const RUN_LETTERS = 6;

/** @typedef {{marks: string[], snippet: string}} Sought a search's words, and the passage that the list shows */
/** @type {Sought} */
export const NOTHING_SOUGHT = { marks: [], snippet: "" };

/** "art" is not marked in "start". Japanese has no spaces to go by. @param {string[]} marks */
function sourceOf(marks) {
  const longestFirst = [...new Set(marks)].slice(0, MOST_MARKS).sort((one, other) => other.length - one.length);
  const words = longestFirst.map((mark) => mark.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const edge = `(?:(?<!${LETTER})|(?!${LETTER}))`;
  return words.length ? `${edge}(${words.join("|")})${edge}` : "(?!)";
}

/** @param {string[]} marks */
export const patternOf = (marks) => new RegExp(sourceOf(marks), "giu");

/** @param {string} text @param {string[]} marks @param {number} lead the most to keep before the first match
 * @returns {(Node | string)[]} */
export function marked(text, marks, lead = Infinity) {
  if (!marks.length) return [text];
  const parts = text.split(patternOf(marks));
  if (parts.length > 1 && parts[0].length > lead) {
    parts[0] = `…${parts[0].slice(-lead).replace(/^\S{0,12} |^\p{Cs}/u, "")}`;
  }
  return parts.map((part, index) => (index % 2 ? element("mark", {}, part) : part));
}

/** Where the words are, and which of those places reads most like the search result's snippet.
 * @param {string} text @param {Sought} sought @returns {{offsets: number[], best: number, isAll: boolean}} */
export function matchesIn(text, { marks, snippet }, isMarkdown = false) {
  const pattern = isMarkdown ? new RegExp(`${UNSEEN}|${sourceOf(marks)}`, "gimu") : patternOf(marks);
  const all = (marks.length ? text : "").matchAll(pattern);
  const found = [...all.filter((match) => match[1]).take(MOST_MATCHES)];
  const shown = runsOf(snippet);
  const scores = found.map(({ index }) => {
    const near = text.slice(Math.max(0, index - NEAR_CHARS), index + NEAR_CHARS);
    return runsOf(near.replace(TARGET, "")).intersection(shown).size;
  });
  const best = scores.indexOf(Math.max(...scores));
  return { offsets: found.map(({ index }) => index), best, isAll: found.length < MOST_MATCHES };
}

/** Each run of a few letters, since markup and spacing differ between a snippet and its page. @param {string} text */
function runsOf(text) {
  const letters = text.replace(/[^\p{L}\p{N}]+/gu, "");
  return new Set(Array.from({ length: letters.length - RUN_LETTERS + 1 }, (_, at) => letters.slice(at, at + RUN_LETTERS)));
}
