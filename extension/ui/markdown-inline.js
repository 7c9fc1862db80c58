/** The spans within one block of Markdown. An image becomes a link: nothing is loaded. */

import { element, linkTo, say } from "./common.js";

const ESCAPE = /\\(?<escaped>[!-/:-@[-`{-~])/;
const ENTITY = /&(?<entity>#\d{1,5}|amp|lt|gt|quot|nbsp);/;
const NAMED = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: "\u00a0" };
const IN_TARGET = new RegExp(`${ESCAPE.source}|${ENTITY.source}`, "g");
// No line takes quadratic time: each look-ahead is bounded, except that for a code span's end,
// which fails at most once for each length of backtick run.
const TOKEN = new RegExp(
  [
    ESCAPE,
    /(?<lineBreak>\\\n| {2}\n|<br ?\/?>)/,
    /(?<ticks>`{1,20})(?!`)(?<code>[^]+?)(?<!`)\k<ticks>(?!`)/,
    // Prices have dollar signs too. A formula of ours holds no link, tag or code, and is not bold.
    /(?<tex>(?:\$\$|\$(?!\s))(?:\\[^`]|(?!\]\(|<[a-z/]|\*\*)[^$`\\]){1,4000}(?:\$\$|(?<!\s)\$(?!\d)))/,
    /<(?<address>[a-zA-Z][a-zA-Z0-9+.-]{1,31}:[^\s<>]{1,4000}|[^\s<>@]{1,64}@[\w.-]{1,255})>/,
    /\[\^(?<note>[^\]\s]{1,40})\]/,
    ENTITY,
    /(?<opener>!?\[|<su[bp]>)/,
    /<\/(?<script>su[bp])>/,
    /\](?:\((?<target><[^<>\n]{0,8000}>|(?:\\.|[^\s()\\]|\([^\s()]{0,500}\)){0,30000})(?: "(?:\\.|[^"\\]){0,1000}")?\))?/,
    /(?<run>\*+|_+|~+|`+)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);
/** Other runs, such as a row of stars, are text. */
const DELIMITER = /^(?:\*{1,6}|_{1,6}|~~)$/;
const MOST_OPEN = 32;

/**
 * @typedef {{run: string, length: number, canOpen: boolean, canClose: boolean}} Delimiter `run` is what is unspent
 * @typedef {Node | string | Delimiter} Part
 */

/** @param {HTMLElement} parent @param {string} text */
export function appendInline(parent, text) {
  const spans = new Spans();
  let from = 0;
  for (const match of text.matchAll(TOKEN)) {
    spans.parts.push(text.slice(from, match.index));
    from = match.index + match[0].length;
    spans.take(match[0], match.groups, text[match.index - 1] ?? " ", text[from] ?? " ");
  }
  spans.parts.push(text.slice(from));
  fill(parent, emphasized(spans.parts));
}

/** @param {HTMLElement} parent @param {Part[]} parts */
function fill(parent, parts) {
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

/** @param {string} entity */
const characterOf = (entity) => NAMED[entity] ?? String.fromCodePoint(Number(entity.slice(1)));

/** CommonMark's flanking rules.
 * @param {string} run @param {string} before @param {string} after @returns {Delimiter} */
function delimiter(run, before, after) {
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
function emphasized(parts) {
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

class Spans {
  /** An opening bracket or tag stands here as text, until something closes it. @type {Part[]} */
  parts = [];
  /** The indexes of those marks. @type {number[]} */
  #open = [];

  /** @param {string} token @param {Record<string, string>} groups @param {string} before @param {string} after */
  take(token, groups, before, after) {
    const { escaped, lineBreak, code, tex, address, note, entity, opener, script, target, run } = groups;
    if (escaped || tex) this.parts.push(escaped ?? tex);
    else if (lineBreak) this.parts.push(element("br"));
    else if (code) this.parts.push(element("code", {}, code.replace(/^ (.+) $/s, "$1")));
    else if (address) this.parts.push(fill(linkTo(address), [address]));
    else if (note) this.parts.push(element("sup", {}, note));
    else if (entity) this.parts.push(characterOf(entity));
    else if (opener) this.#begin(opener);
    else if (script) this.#closeScript(token, script);
    else if (run) this.parts.push(DELIMITER.test(run) ? delimiter(run, before, after) : run);
    else this.#closeBracket(token, target);
  }

  /** @param {string} mark */
  #begin(mark) {
    if (this.#open.push(this.parts.length) > MOST_OPEN) this.#open.shift();
    this.parts.push(mark);
  }

  /** @param {(mark: string) => boolean} isWanted */
  #find(isWanted) {
    return this.#open.findLast((index) => isWanted(this.parts[index]));
  }

  /** Moves all that follows the mark into the node, and removes the mark.
   * @param {number} index @param {HTMLElement} node */
  #wrap(index, node) {
    this.#open = this.#open.filter((each) => each < index);
    return fill(node, emphasized(this.parts.splice(index).slice(1)));
  }

  /** @param {string} token @param {string} tag */
  #closeScript(token, tag) {
    const index = this.#find((mark) => mark === `<${tag}>`);
    this.parts.push(index === undefined ? token : this.#wrap(index, element(tag)));
  }

  /** @param {string} token @param {string} [target] */
  #closeBracket(token, target) {
    const index = this.#find((mark) => mark.endsWith("["));
    if (index === undefined || target === undefined) {
      this.#open = this.#open.filter((each) => each !== index);
      this.parts.push(token);
      return;
    }
    const address = target.replace(/^<(.*)>$/, "$1");
    const link = linkTo(address.replace(IN_TARGET, (_, escaped, entity) => escaped ?? characterOf(entity)));
    if (this.parts[index] === "![") {
      link.className = "image";
      link.dataset.kind = say("image");
    }
    this.parts.push(this.#wrap(index, link));
    for (const inner of link.querySelectorAll("a")) inner.removeAttribute("href");
  }
}
