/** How a history entry looks, in the list and above its text. */

import { readableAddress } from "./addresses.js";
import { element, linkTo, say } from "./common.js";
import { marked } from "./marks.js";
import { isLack, wordNote } from "./wording.js";

const LISTED_TAGS = 4;
/** How much of a snippet may come before its first match, which must be within the lines on show. */
const LEAD_CHARS = 30;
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
 * @property {string[]} marks the search's words, as its title and snippet have them
 */

/** @typedef {{url: string, pages: number, only_crawled: number, saved_at: number}} Crawl */

/** @param {number} seconds */
export const timeOf = (seconds) => TIME.format(seconds * 1000);

/** @param {string} url */
export const crawlName = (url) => readableAddress(url).replace(/^https?:\/\//, "");

/** @param {Entry & {versions: number}} entry */
export function listItem(entry) {
  const { id, url, snippet, summary, marks, versions } = entry;
  const facts = [readableAddress(url).split("/")[2], timeOf(entry.saved_at), versions > 1 && say("versions", versions)];
  const summaryLine = [!snippet && summary && origin(entry, "summary"), ...marked(snippet || summary, marks, LEAD_CHARS)];
  const item = element(
    "li",
    {},
    element("button", { className: "open", dir: "auto" }, ...marked(entry.title || readableAddress(url), marks)),
    element("p", { className: "facts quiet" }, facts.filter(Boolean).join(" · ")),
    element("p", { className: "summary-line" }, ...summaryLine),
    element("p", { className: "tags" }, ...tagButtons(entry).slice(0, LISTED_TAGS)),
  );
  item.dataset.id = id;
  return item;
}

/** @param {Crawl} crawl */
export function crawlItem({ url, pages, saved_at }) {
  const kind = element("span", { className: "origin" }, say("crawl"));
  const item = element(
    "li",
    { className: "crawl" },
    element("button", { className: "open" }, kind, crawlName(url)),
    element("p", { className: "facts quiet" }, `${say("crawl_pages", pages)} · ${timeOf(saved_at)}`),
  );
  item.dataset.id = url;
  return item;
}

/** @param {Entry & {current: string, author: string, date: string, notes: string[]}} page @returns {HTMLElement[]} */
export function about(page) {
  const source = linkTo(page.url);
  source.append(readableAddress(page.url));
  const facts = [page.author, page.date, say("words", page.words), `ID ${page.id}`];
  const row = (/** @type {"summary" | "tags"} */ name, /** @type {(Node | string)[]} */ content) =>
    content.length
      ? [element("dt", {}, say(name), origin(page, name)), element("dd", { className: name }, ...content)]
      : [];
  return [
    element("p", { className: "facts" }, source),
    element("p", { className: "quiet" }, facts.filter(Boolean).join(" · ")),
    ...notices(page.notes),
    element(
      "dl",
      {},
      ...row("summary", page.summary ? [page.summary] : []),
      ...row("tags", tagButtons(page)),
    ),
  ];
}

/** What the page lacks comes first, and stands out. @param {string[]} notes */
function notices(notes) {
  const lacks = notes.filter(isLack).map((note) => element("p", {}, wordNote(note)));
  const box = element("div", { className: "lacks", role: "note" }, element("strong", {}, say("lacks")), ...lacks);
  const others = notes.filter((note) => !isLack(note)).map((note) => element("p", { className: "note" }, wordNote(note)));
  return lacks.length ? [box, ...others] : others;
}

/** @param {string} by */
const kindOf = (by) => (by === "AI-written" ? "ai" : "extracted");

/** @param {Entry} entry @param {"summary" | "tags"} field */
function origin(entry, field) {
  const [kind, version] = [kindOf(entry[`${field}_by`]), entry[`${field}_for`]];
  const label = version && version !== (entry.current ?? entry.id) ? say("by_ai_earlier") : say(`by_${kind}`);
  return element("span", { className: `origin ${kind}` }, label);
}

/** @param {Entry} entry */
function tagButtons({ tags, tags_by }) {
  const look = { className: `tag ${kindOf(tags_by)}`, title: say(`by_${kindOf(tags_by)}`) };
  return tags.map((tag) => element("button", { ...look, value: tag }, tag));
}
