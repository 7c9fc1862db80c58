/** How a history entry looks, in the list and above its text. */

import { element, linkTo, say } from "./common.js";

const LISTED_TAGS = 4;
const TIME = new Intl.DateTimeFormat(say("language") === "ja" ? "ja" : undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {number} saved_at
 * @property {string} url
 * @property {string} title
 * @property {number} words
 * @property {string} summary
 * @property {string} summary_by
 * @property {string[]} tags
 * @property {string} tags_by
 * @property {string} summary_for the id of the version that an agent wrote it for, like `tags_for`
 * @property {string} tags_for
 * @property {string} snippet
 */

/** @param {Entry} entry @param {string} query */
export function listItem(entry, query) {
  const { id, url, snippet, summary } = entry;
  const facts = [URL.parse(url)?.host, TIME.format(entry.saved_at * 1000)];
  const summaryLine = snippet ? marked(snippet, query) : [summary && origin(entry, "summary"), summary];
  const item = element(
    "li",
    {},
    element("button", { className: "open", dir: "auto", tabIndex: -1 }, ...marked(entry.title || url, query)),
    element("p", { className: "facts quiet" }, facts.filter(Boolean).join(" · ")),
    element("p", { className: "summary-line" }, ...summaryLine),
    element("p", { className: "tags" }, ...tagButtons(entry, -1).slice(0, LISTED_TAGS)),
  );
  item.dataset.id = id;
  return item;
}

/** @param {Entry & {author: string, date: string, notes: string[]}} page @returns {HTMLElement[]} */
export function about(page) {
  const source = linkTo(page.url);
  source.append(page.url);
  const facts = [page.author, page.date, say("words", page.words), `ID ${page.id}`];
  const row = (/** @type {"summary" | "tags"} */ name, /** @type {(Node | string)[]} */ content) =>
    content.length
      ? [element("dt", {}, say(name), origin(page, name)), element("dd", { className: name }, ...content)]
      : [];
  return [
    element("p", { className: "facts" }, source),
    element("p", { className: "quiet" }, facts.filter(Boolean).join(" · ")),
    element(
      "dl",
      {},
      ...row("summary", page.summary ? [page.summary] : []),
      ...row("tags", tagButtons(page, 0)),
    ),
    ...page.notes.map((note) => element("p", { className: "note" }, note)),
  ];
}

/** @param {string} by */
const kindOf = (by) => (by === "AI-written" ? "ai" : "extracted");

/** @param {Entry} entry @param {"summary" | "tags"} field */
function origin(entry, field) {
  const [kind, version] = [kindOf(entry[`${field}_by`]), entry[`${field}_for`]];
  const label = version && version !== entry.id ? say("by_ai_earlier") : say(`by_${kind}`);
  return element("span", { className: `origin ${kind}` }, label);
}

/** @param {Entry} entry @param {number} tabIndex */
function tagButtons({ tags, tags_by }, tabIndex) {
  const look = { className: `tag ${kindOf(tags_by)}`, title: say(`by_${kindOf(tags_by)}`), tabIndex };
  return tags.map((tag) => element("button", { ...look, value: tag }, tag));
}

/** @param {string} text @param {string} query @returns {(Node | string)[]} */
function marked(text, query) {
  const words = query.match(/[\p{L}\p{N}]+/gu);
  if (!words) return [text];
  const parts = text.split(new RegExp(`(${words.slice(0, 20).join("|")})`, "iu"));
  return parts.map((part, index) => (index % 2 ? element("mark", {}, part) : part));
}
