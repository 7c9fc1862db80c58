/** The spans within one block of Markdown, in one pass. An image becomes a link: nothing is loaded. */

import { element, linkTo, say } from "./common.js";

// Every search ahead is bounded, so that unclosed marks cannot make a long line take quadratic time.
const TOKEN = new RegExp(
  [
    /\\(?<escaped>[!-/:-@[-`{-~])/,
    /(?<lineBreak>\\\n| {2}\n|<br ?\/?>)/,
    /(?<!`)(?<ticks>`{1,20})(?!`)(?<code>[^]{1,4000}?)(?<!`)\k<ticks>(?!`)/,
    /(?<tex>\$\$[^$]{1,4000}\$\$|\$[^\s$][^$\n]{0,1000}(?<!\s)\$(?!\d))/,
    /<(?<address>https?:\/\/[^\s<>]{1,4000})>/,
    /\[\^(?<note>[^\]\s]{1,40})\]/,
    /&#(?<character>\d{1,5});/,
    /(?<opener>!?\[|<su[bp]>)/,
    /<\/(?<script>su[bp])>/,
    /\](?:\((?<target><[^<>\n]{0,8000}>|(?:\\.|[^\s()\\]|\([^\s()]{0,500}\)){0,8000})(?: "(?:\\.|[^"\\]){0,1000}")?\))?/,
    /(?<run>\*{1,6}|_{1,6}|~~)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);
const MOST_OPEN = 32;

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
  fill(parent, spans.parts);
}

/** @param {HTMLElement} parent @param {(Node | string)[]} parts */
function fill(parent, parts) {
  let text = "";
  for (const part of parts) {
    if (typeof part === "string") {
      text += part;
    } else {
      parent.append(text, part);
      text = "";
    }
  }
  parent.append(text);
  return parent;
}

class Spans {
  /** An opening mark stands here as text, until something closes it. @type {(Node | string)[]} */
  parts = [];
  /** The indexes of those marks. @type {number[]} */
  #open = [];

  /** @param {string} token @param {Record<string, string>} groups @param {string} before @param {string} after */
  take(token, groups, before, after) {
    const { escaped, lineBreak, code, tex, address, note, character, opener, script, target, run } = groups;
    if (escaped || tex) this.parts.push(escaped ?? tex);
    else if (lineBreak) this.parts.push(element("br"));
    else if (code) this.parts.push(element("code", {}, code.replace(/^ (.+) $/s, "$1")));
    else if (address) this.parts.push(fill(linkTo(address), [address]));
    else if (note) this.parts.push(element("sup", {}, note));
    else if (character) this.parts.push(String.fromCodePoint(Number(character)));
    else if (opener) this.#begin(opener);
    else if (script) this.#closeScript(token, script);
    else if (run) this.#emphasis(run, before, after);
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
    return fill(node, this.parts.splice(index).slice(1));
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
    const link = linkTo(target.replace(/^<(.*)>$/, "$1").replace(/\\([!-/:-@[-`{-~])/g, "$1"));
    if (this.parts[index] === "![") {
      link.className = "image";
      link.dataset.kind = say("image");
    }
    this.parts.push(this.#wrap(index, link));
    for (const inner of link.querySelectorAll("a")) inner.removeAttribute("href");
  }

  /** @param {string} run @param {string} before @param {string} after */
  #emphasis(run, before, after) {
    const isWord = (/** @type {string} */ character) => run[0] === "_" && /[\p{L}\p{N}]/u.test(character);
    const canOpen = /\S/.test(after) && !isWord(before);
    const isPunctuation = /[\p{P}\p{S}]/u.test(before) && /[\p{L}\p{N}]/u.test(after);
    const canClose = /\S/.test(before) && !isWord(after) && !isPunctuation;
    while (run && canClose) {
      const index = this.#find((mark) => mark[0] === run[0]);
      if (index === undefined) break;
      const mark = this.parts[index];
      // In *a**b**c*, the second run opens: CommonMark's rule of three.
      if (canOpen && mark.length + run.length === 3) break;
      const width = Math.min(2, mark.length, run.length);
      const node = this.#wrap(index, element(run[0] === "~" ? "del" : ["em", "strong"][width - 1]));
      if (mark.length > width) this.#begin(mark.slice(width));
      this.parts.push(node);
      run = run.slice(width);
    }
    if (run && canOpen) this.#begin(run);
    else this.parts.push(run);
  }
}
