/** The spans within one block of Markdown. */

import { element, linkTo } from "./common.js";
import { delimiter, emphasized, fill, MOST_OPEN } from "./markdown-emphasis.js";
import { characterOf, ENTITY, ESCAPE, unescaped } from "./markdown-entities.js";
import { TITLE } from "./markdown-links.js";
import { attributesOf, BLOCK_TAGS, COMMENT, SPAN_TAGS, TAG } from "./markdown-tags.js";

/** @typedef {import("./markdown-links.js").Links} Links */

/** @param {RegExp[]} patterns */
const anyOf = (patterns) => new RegExp(patterns.map((pattern) => pattern.source).join("|"), "g");

// No line takes quadratic time: each look-ahead is bounded, except that for a code span's end,
// which fails at most once for each length of backtick run, and a comment's, which stops at the next.
const IN_HTML = anyOf([ENTITY, COMMENT, TAG]);
const IN_MARKDOWN = anyOf([
  ESCAPE,
  /(?<lineBreak>\\\n| {2}\n)/,
  /(?<ticks>`{1,20})(?!`)(?<code>[^]+?)(?<!`)\k<ticks>(?!`)/,
  // Prices have dollar signs too. A formula of ours holds no link, tag or code, and is not bold.
  /(?<tex>(?:\$\$|\$(?!\s))(?:\\[^`]|(?!\]\(|<[a-z/]|\*\*)[^$`\\]){1,4000}(?:\$\$|(?<!\s)\$(?!\d)))/,
  /<(?<address>[a-zA-Z][a-zA-Z0-9+.-]{1,31}:[^\s<>]{1,4000}|[^\s<>@]{1,64}@[\w.-]{1,255})>/,
  /\[\^(?<note>[^\]\s]{1,40})\]/,
  IN_HTML,
  // It ends before closing punctuation, Japanese too, and before a bracket that it did not open.
  /(?<bare>(?:(?<![a-zA-Z\d])https?:\/\/|(?<![^\s*_~(])www\.)(?=[^\s.])(?:\([^\s()<]{0,200}\)|[^\s()<>[\]`"\u3000-\u303f\uff01-\uff65]){1,2000}(?<![?!.,:;*_~'\\]))/,
  /(?<opener>!?\[)|\]/,
  /(?<run>\*+|_+|~+|`+)/,
]);
/** What may follow a link's `]`. */
const TARGET = new RegExp(
  String.raw`\(\s{0,80}(<[^<>\n]{0,8000}>|(?!\s)(?:\\.|[^\s()\\]|\([^\s()]{0,500}\)){0,30000})(?:\s{1,80}(?:${TITLE.source}))?\s{0,80}\)`,
  "y",
);
const REFERENCE = /\[((?:\\.|[^[\]\\]){0,999})\]/y;
const LONGEST_LABEL = 999;

/** @param {HTMLElement} parent @param {string} text @param {Links} links
 * @param {boolean} isHtml whether only tags and entities have a meaning in it */
export function appendInline(parent, text, links, isHtml = false) {
  fill(parent, new Spans(text, links).read(isHtml ? IN_HTML : IN_MARKDOWN));
}

class Spans {
  /** An opening bracket stands here as text, until something closes it.
   * @type {import("./markdown-emphasis.js").Part[]} */
  #parts = [];
  /** The open brackets and tags: the index of each in the parts, and where its content starts in the text.
   * @type {{mark: string, index: number, start: number, node?: HTMLElement}[]} */
  #open = [];
  #at = 0;
  #text;
  #links;

  /** @param {string} text @param {Links} links */
  constructor(text, links) {
    this.#text = text;
    this.#links = links;
  }

  /** @param {RegExp} tokens */
  read(tokens) {
    for (let match; (match = this.#next(tokens)); ) {
      this.#parts.push(this.#text.slice(this.#at, match.index));
      this.#at = match.index + match[0].length;
      this.#parts.push(this.#partFor(match));
    }
    this.#parts.push(this.#text.slice(this.#at));
    return emphasized(this.#parts);
  }

  /** @param {RegExp} pattern */
  #next(pattern) {
    pattern.lastIndex = this.#at;
    return pattern.exec(this.#text);
  }

  /** @param {RegExpExecArray} match */
  #partFor({ 0: token, index, groups }) {
    const { escaped, lineBreak, code, tex, address, note, entity, comment, tag, bare, opener, run } = groups;
    if (escaped || tex) return escaped ?? tex;
    if (lineBreak) return element("br");
    if (code) return element("code", {}, code.replaceAll("\n", " ").replace(/^ (.+) $/, "$1"));
    if (address) return fill(linkTo(address), [address]);
    if (note) return element("sup", {}, note);
    if (entity) return characterOf(entity);
    if (comment) return "";
    if (tag) return this.#tag(tag.toLowerCase(), groups) ?? token;
    if (bare) return this.#bareAddress(bare, index);
    if (opener) return this.#begin(opener);
    if (run) return delimiter(run, this.#text[index - 1] ?? " ", this.#text[this.#at] ?? " ");
    return this.#closeBracket(index) ?? token;
  }

  /** @param {string} address @param {number} index */
  #bareAddress(address, index) {
    if (this.#open.some(({ mark }) => mark === "a" || mark.endsWith("["))) {
      this.#at = index + 1; // in a link's label it is text like any other
      return address[0];
    }
    return fill(this.#links.link(address.replace(/^www/, "http://www")), [unescaped(address)]);
  }

  /** @param {string} mark @param {HTMLElement} [node] a tag's, which stays empty if it is never closed */
  #begin(mark, node) {
    if (this.#open.push({ mark, index: this.#parts.length, start: this.#at, node }) > MOST_OPEN) this.#open.shift();
    return node ?? mark;
  }

  /** Moves all that follows a mark into the node, and removes the mark.
   * @param {number} index @param {HTMLElement} node */
  #wrap(index, node) {
    this.#open = this.#open.filter((each) => each.index < index);
    fill(node, emphasized(this.#parts.splice(index).slice(1)));
    if (!node.href) return node;
    // A badge is an image in a link, and leads where the link does.
    for (const inner of node.querySelectorAll("a")) inner.removeAttribute("href");
    // An empty link would be a nameless stop for Tab.
    return node.children.length || node.textContent.trim() || node.className ? node : node.textContent;
  }

  /** @param {string} name @param {Record<string, string>} groups */
  #tag(name, { slash, attributes }) {
    if (BLOCK_TAGS.has(name)) return slash ? element("br") : name === "li" ? "• " : ""; // as in a table's cell
    const tag = SPAN_TAGS.get(name);
    if (!tag) return null;
    if (tag.endsWith("br")) return element(tag);
    if (slash) {
      const open = this.#open.findLast(({ mark }) => mark === name);
      return open ? this.#wrap(open.index, open.node) : "";
    }
    const { href, src = "", alt = "", id, name: place = id } = attributesOf(attributes);
    if (tag === "img") return fill(this.#links.image(src), [unescaped(alt)]);
    const node = tag !== "a" ? element(tag) : href ? this.#links.link(href) : element("span");
    if (place) this.#links.addPlace(place, node);
    return this.#begin(name, node);
  }

  /** @param {number} end where the bracket is in the text */
  #closeBracket(end) {
    const open = this.#open.findLast(({ mark }) => mark.endsWith("["));
    if (!open) return null;
    this.#open = this.#open.filter((each) => each !== open);
    const inline = this.#next(TARGET);
    const tail = inline ?? this.#next(REFERENCE);
    const label = end - open.start <= LONGEST_LABEL ? this.#text.slice(open.start, end) : "";
    const target = inline ? inline[1] : this.#links.targetOf(tail?.[1] || label);
    if (target === undefined) return null;
    this.#at += tail?.[0].length ?? 0;
    return this.#wrap(open.index, open.mark === "![" ? this.#links.image(target) : this.#links.link(target));
  }
}
