/** Where a page's links lead: its definitions, its own address, and its headings. */

import { linkTo, say } from "./common.js";
import { unescaped } from "./markdown-entities.js";

export const TITLE = /"(?:\\.|[^"\\]){0,1000}"|'(?:\\.|[^'\\]){0,1000}'|\((?:\\.|[^()\\]){0,1000}\)/;
const LABEL = /^ {0,3}\[(?!\^)((?:\\.|[^[\]\\]){1,999})\]:/;
const DEFINITION = new RegExp(
  String.raw`${LABEL.source}\s*(<[^<>\n]{0,4000}>|[^\s<]\S{0,4000})(?:\s+(?:${TITLE.source}))?[ \t]*(?=\n|$)`,
);

/** A line such as `[label]: address "title"`, whose parts may be on three lines.
 * @param {string[]} lines @param {number} at @returns {?{label: string, target: string, end: number}} */
export function definitionAt(lines, at) {
  const found = LABEL.test(lines[at]) && DEFINITION.exec(lines.slice(at, lines[at + 1] ? at + 3 : at + 1).join("\n"));
  return found ? { label: found[1], target: found[2], end: at + found[0].split("\n").length } : null;
}

/** @param {string} label */
const keyOf = (label) => label.trim().replace(/\s+/g, " ").toUpperCase();

/** A heading's name in a link, by GitHub's rule. @param {string} text */
const slugOf = (text) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, "")
    .replaceAll(" ", "-");

/** Places are named in an attribute of their own, since a page's ids could pass for the dashboard's.
 * @param {string} name */
const placeKeyOf = (name) => name.toLowerCase().replace(/\s/g, "-");

/** @param {HTMLAnchorElement} link to a place in its own page @returns {string} a selector for that place */
export function placeOf(link) {
  const name = new URLSearchParams(`name=${link.hash.slice(1)}`).get("name"); // which a stray % cannot fail
  return `[data-places~="${CSS.escape(placeKeyOf(name).replace(/^user-content-/, ""))}"]`;
}

export class Links {
  /** @type {Map<string, string>} */
  #targets = new Map();
  /** @type {Map<string, number>} */
  #uses = new Map();
  #url;

  /** @param {string} url the page's */
  constructor(url) {
    this.#url = URL.parse(url.split("#")[0])?.href;
  }

  /** @param {{label: string, target: string}} definition */
  define({ label, target }) {
    if (!this.targetOf(label)) this.#targets.set(keyOf(label), target);
  }

  /** @param {string} label */
  targetOf(label) {
    return this.#targets.size ? this.#targets.get(keyOf(label)) : undefined;
  }

  /** @param {HTMLElement} heading */
  addHeading(heading) {
    const slug = slugOf(heading.textContent);
    const uses = this.#uses.get(slug) ?? 0;
    this.#uses.set(slug, uses + 1);
    this.addPlace(uses ? `${slug}-${uses}` : slug, heading);
  }

  /** @param {string} name @param {HTMLElement} node */
  addPlace(name, node) {
    node.dataset.places = `${node.dataset.places ?? ""} ${placeKeyOf(name)}`;
  }

  /** @param {string} target as written, with its escapes @returns {HTMLElement} */
  link(target) {
    const address = unescaped(target.replace(/^<(.*)>$/, "$1"));
    const link = linkTo(URL.parse(address, this.#url)?.href ?? "");
    if (link.href?.startsWith(`${this.#url}#`)) link.dataset.own = "";
    return link;
  }

  /** An image is a link to it: nothing is loaded. @param {string} target */
  image(target) {
    const link = Object.assign(this.link(target), { className: "image" });
    link.dataset.kind = say("image");
    return link;
  }
}
