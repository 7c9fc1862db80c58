/** Words for a person what was written for an agent: in their language, with a step that they can take.
 *
 * Notes are English sentences, and the history keeps them as text, so they are recognised by their words.
 * A row of the tables in wording/ gives how a sentence opens, its Japanese, a step, and other English if
 * the agent's will not do. What follows the opening is advice for an agent, and is dropped. In an opening,
 * {n} is a number, {text} and {url} are a page's own, {terms} is a list of the phrases in terms.js, and
 * {any} is not shown. $1 is the first of these. The first row that fits is used.
 */

import { readableAddress } from "./addresses.js";
import { FAULTS } from "./wording/faults.js";
import { LACKS, REMARKS } from "./wording/notes.js";
import { STEPS } from "./wording/steps.js";
import { TERMS } from "./wording/terms.js";

/** @typedef {[opening: string, japanese: string, step?: keyof STEPS | "", english?: string]} Row */

const NOT_READ = "Not read: ";
const HOLE = /\{(n|text|url|terms|any)\}/g;
const HOLES = { n: "(\\d(?:[\\d,]*\\d)?)", url: "(\\S+)", text: "(.*?)", terms: "(.+?)", any: "(.*?)" };
/** Sheets and files are named by their author, at any length, and matching is not linear. */
const LONGEST = 2000;
const DEEPEST_TERM = 3;
const ownLanguage = () => chrome.i18n.getMessage("language");

/** @param {string} note whether it says that content is missing */
export const isLack = (note) => note.startsWith(NOT_READ);

/** A page's note or warning. One that no row fits, as an older release may have stored, is quoted.
 * @param {string} note @returns {string} plain text */
export function wordNote(note, language = ownLanguage()) {
  const isJapanese = language === "ja";
  const rest = isLack(note) ? note.slice(NOT_READ.length) : note;
  const words = worded(isLack(note) ? LACKS : REMARKS, rest, isJapanese) ?? (isJapanese ? `（英語の原文）${rest}` : rest);
  return isLack(note) ? (isJapanese ? "未取得: " : NOT_READ) + words : words;
}

/** @param {string} cause of a fault in the settings, the history or a file @returns {string} plain text */
export function wordFault(cause, language = ownLanguage()) {
  return worded(FAULTS, `${cause}.`, language === "ja") ?? cause;
}

/** @param {Row[]} rows @param {string} sentence @param {boolean} isJapanese @returns {string | undefined} */
function worded(rows, sentence, isJapanese) {
  const text = sentence.length > LONGEST ? `${sentence.slice(0, LONGEST / 2)}…${sentence.slice(-LONGEST / 2)}` : sentence;
  for (const row of rows) {
    // An opening's full stop must end a sentence, and not be the dot in a name.
    const words = filled(row, text, row[0].endsWith("{text}.") ? "$" : "(?= |$)", isJapanese);
    if (words === undefined) continue;
    const step = STEPS[row[2]]?.[Number(isJapanese)] ?? "";
    return isJapanese ? words + step : `${words} ${step}`.trim();
  }
}

/** @param {Row} row @param {string} text @param {string} end a pattern @param {boolean} isJapanese */
function filled([opening, japanese, , english], text, end, isJapanese, depth = 0) {
  const pattern = opening.replace(/[.()?*+[\]|^$\\]/g, "\\$&").replace(HOLE, (_, kind) => HOLES[kind]);
  const found = new RegExp(`^${pattern}${end}`, "s").exec(text);
  if (!found) return undefined;
  const values = [...opening.matchAll(HOLE)].map(([, kind], at) => {
    const value = found[at + 1];
    if (kind === "terms") return depth < DEEPEST_TERM ? wordTerms(value, isJapanese, depth + 1) : value;
    // A name could hold a control that turns the rest of the sentence around.
    return (kind === "url" ? readableAddress(value) : value).replace(/\p{Bidi_Control}/gu, "");
  });
  let holes = 0;
  const template = isJapanese ? japanese : (english ?? opening.replace(HOLE, () => `$${++holes}`));
  return template.replace(/\$(\d)( [a-z]+s\b)?/g, (_, at, noun = "") => {
    const isOne = values[at - 1] === "1" && [...opening.matchAll(HOLE)][at - 1][1] === "n";
    return values[at - 1] + (isOne ? noun.replace(/ies$/, "ys").slice(0, -1) : noun);
  });
}

/** @param {string} list such as "2 tabs, 1 menu" @param {boolean} isJapanese @param {number} depth @returns {string} */
function wordTerms(list, isJapanese, depth) {
  const term = (/** @type {string} */ text) =>
    TERMS.values()
      .map((row) => filled(row, text, "$", isJapanese, depth))
      .find(Boolean);
  // A phrase may itself hold a comma or an "and", so the weaker separator is tried last.
  for (const separator of [", ", " and "]) {
    const parts = list.split(separator);
    if (parts.length > 1 && parts.every(term)) return parts.map(term).join(isJapanese ? "、" : separator);
  }
  return term(list) ?? list;
}
