/** The HTML that people write in Markdown. A listed tag becomes a new, bare element; any other stays text. */

import { element } from "./common.js";

/** @param {string} names `written` or `written:drawn` */
const tagTable = (names) => new Map(names.split(/\s+/).map((name) => [name.split(":")[0], name.split(":").at(-1)]));

export const SPAN_TAGS = tagTable(`a img br b:strong strong i:em em code tt:code samp:code kbd var sub sup s:del
  strike:del del ins u small span font:span abbr:span picture:span source:wbr wbr`);
export const BLOCK_TAGS = tagTable(`p div center:div section:div figure:div figcaption:div details summary blockquote
  pre hr h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table caption thead tbody tfoot tr th td`);

/** One with an event handler is no formatting, and so is not matched. */
export const TAG =
  /<(?<slash>\/?)(?<tag>[a-zA-Z][a-zA-Z\d]{0,9})(?<attributes>(?:\s{1,200}(?![oO][nN])[\w:-]{1,40}(?:\s?=\s?(?:"[^"<]{0,4000}"|'[^'<]{0,4000}'|[^\s"'<>]{1,4000}))?){0,20})[\s/]{0,200}>/;
export const COMMENT = /(?<comment><!--(?:(?!<!--)[^])*?-->)/;
const ATTRIBUTE = /([\w:-]+)(?:\s?=\s?(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;
const TAGS = new RegExp(`${COMMENT.source}|${TAG.source}`, "g");
/** The open elements that a tag ends, since HTML lets their own end tags be left out. */
const ENDS = { li: /^LI$/, dt: /^D[TD]$/, dd: /^D[TD]$/, td: /^T[DH]$/, th: /^T[DH]$/, tr: /^T[DHR]$/ };
const MOST_OPEN = 20;
const LONGEST_LINK = 1000;

/** @param {string} source @returns {Record<string, string>} */
export function attributesOf(source) {
  const pairs = [...source.matchAll(ATTRIBUTE)];
  return Object.fromEntries(pairs.map(([, name, ...values]) => [name.toLowerCase(), values.join("")]));
}

/** The block elements that are open. They hold the Markdown that follows, until their end tags. */
export class OpenTags {
  #open;
  #links;

  /** @param {HTMLElement} root @param {import("./markdown-links.js").Links} links */
  constructor(root, links) {
    this.#open = [root];
    this.#links = links;
  }

  get innermost() {
    return this.#open.at(-1);
  }

  get depth() {
    return this.#open.length;
  }

  /** Follows the block tags, and yields the text between them, which belongs in `innermost`.
   * @param {string} html @returns {Generator<string>} */
  *texts(html) {
    let [from, text, link] = [0, "", ""];
    for (const { groups, index, 0: token } of html.matchAll(TAGS)) {
      const tag = BLOCK_TAGS.get(groups.tag?.toLowerCase());
      if (groups.tag === "a") link = groups.slash || token.length > LONGEST_LINK ? "" : token;
      if (!tag && !groups.comment) continue;
      text += html.slice(from, index);
      from = index + token.length;
      if (!tag) continue;
      // A link around blocks becomes a link within each.
      if (text.trim() !== link) yield link ? `${text}</a>` : text;
      text = link;
      if (groups.slash) this.#end(tag);
      else this.#begin(tag, attributesOf(groups.attributes));
    }
    yield text + html.slice(from);
  }

  /** @param {string} tag @param {Record<string, string>} attributes */
  #begin(tag, { align, colspan, rowspan, start, id }) {
    const isEnded = (/** @type {string} */ name) => name === "P" || ENDS[tag]?.test(name);
    while (this.#open.length > 1 && isEnded(this.innermost.tagName)) this.#open.pop();
    const node = element(tag, tag === "details" ? { open: true } : {}); // so that a search can show its text
    for (const [name, value] of Object.entries({ colspan, rowspan, start })) {
      if (/^\d{1,2}$/.test(value)) node.setAttribute(name, value);
    }
    if (/^(?:center|right)$/.test(align)) node.className = align;
    if (id) this.#links.addPlace(id, node);
    this.innermost.append(tag === "table" ? element("div", { className: "table" }, node) : node);
    if (tag !== "hr" && this.#open.length <= MOST_OPEN) this.#open.push(node);
  }

  /** @param {string} tag */
  #end(tag) {
    const kindOf = (/** @type {string} */ name) => name.replace(/\d/, ""); // any </hN> ends a heading
    const index = this.#open.findLastIndex((node) => kindOf(node.localName) === kindOf(tag));
    if (index < 1) return;
    const [node] = this.#open.splice(index);
    if (node instanceof HTMLHeadingElement) this.#links.addHeading(node);
  }
}
