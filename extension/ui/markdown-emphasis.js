/** Pairs runs of `*`, `_` and `~` into emphasis. */

import { element } from "./common.js";

/** Other runs, such as a row of stars, are text. */
const DELIMITER = /^(?:\*{1,6}|_{1,6}|~~)$/;
export const MOST_OPEN = 32;

/**
 * @typedef {{run: string, length: number, canOpen: boolean, canClose: boolean}} Delimiter `run` is what is unspent
 * @typedef {Node | string | Delimiter} Part
 */

/** @param {HTMLElement} parent @param {Part[]} parts */
export function fill(parent, parts) {
  let text = "";
  for (const part of parts) {
    if (typeof part === "string" || "run" in part) {
      text += part.run ?? part;
    } else {
      parent.append(text, part);
      text = "";
    }
  }
  parent.append(text);
  return parent;
}

/** CommonMark's flanking rules.
 * @param {string} run @param {string} before @param {string} after @returns {Delimiter | string} */
export function delimiter(run, before, after) {
  if (!DELIMITER.test(run)) return run;
  const isPunctuation = (/** @type {string} */ character) => /[\p{P}$+<=>^`|~]/u.test(character);
  const isWord = (/** @type {string} */ character) => /\S/.test(character) && !isPunctuation(character);
  const faces = (/** @type {string} */ inner, /** @type {string} */ outer) =>
    /\S/.test(inner) && !(isWord(outer) && (run[0] === "_" || isPunctuation(inner)));
  return { run, length: run.length, canOpen: faces(after, before), canClose: faces(before, after) };
}

/** @param {Delimiter} opener @param {Delimiter} closer */
function pairsWith(opener, closer) {
  // In *a**b**c*, the second run opens: CommonMark's rule of three.
  const isTwoFaced = opener.canClose || closer.canOpen;
  const isThree = (opener.length + closer.length) % 3 === 0 && closer.length % 3 !== 0;
  return opener.run[0] === closer.run[0] && !(isTwoFaced && isThree);
}

/** Pairs the delimiters. Those in a link's label are paired when it closes, so none reaches across a link.
 * @param {Part[]} parts @returns {Part[]} */
export function emphasized(parts) {
  const done = [];
  let open = [];
  for (const part of parts) {
    while (part.canClose && part.run) {
      const index = open.findLast((each) => pairsWith(done[each], part));
      if (index === undefined) break;
      const opener = done[index];
      const width = Math.min(2, opener.run.length, part.run.length);
      const node = element(part.run[0] === "~" ? "del" : ["em", "strong"][width - 1]);
      done.push(fill(node, done.splice(index + 1)));
      opener.run = opener.run.slice(width);
      part.run = part.run.slice(width);
      open = open.filter((each) => each <= index && done[each].run);
    }
    if (part.canOpen && part.run && open.push(done.length) > MOST_OPEN) open.shift();
    done.push(part);
  }
  return done;
}
