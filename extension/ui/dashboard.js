/** The history dashboard: joins the list, the reading view and the keyboard, and keeps them up to date. */

import { byId, call, copy, download, say, translatePage } from "./common.js";
import { crawlName } from "./entry.js";
import { EntryList } from "./list.js";
import { action, hasLoadingFailed, loading } from "./problems.js";
import { Reader } from "./reader.js";
import { confirmed, exportAll, showSaving, switchSaving, toast } from "./toolbar.js";

const TYPING_MS = 120;
const WATCH_MS = 1000;
/** Here the list and the reading view take turns on the screen. */
const NARROW = matchMedia("(width < 760px)");

const list = new EntryList();
const reader = new Reader();
const { page: lastPage, ...asked } = JSON.parse(sessionStorage.place ?? '{"query": "", "tag": "", "crawl": "", "page": ""}');
/** The page that was open before a reload, until it is open again. */
let pageToRestore = lastPage;
let overview = { stamp: "", count: 0 };
let typingTimer = 0;
let watchTimer = 0;
let isWatching = false;

/** @param {{tag?: string, crawl?: string}} [change] */
async function search(change) {
  clearTimeout(typingTimer);
  typingTimer = 0;
  if (asked.query !== byId("search").value.trim()) reader.unmark();
  Object.assign(asked, { query: byId("search").value.trim() }, change);
  const { query, tag, crawl } = asked;
  byId("filter").hidden = !tag;
  byId("filter").textContent = `${tag} ×`;
  byId("crawl").hidden = !crawl;
  byId("crawl-name").textContent = crawlName(crawl);
  byId("search").placeholder = byId("search").ariaLabel = say(crawl ? "search_crawl" : "search");
  await loading(() => list.show({ query, tag, crawl }).then(showCount))();
}

function showCount() {
  if (!list.found || !overview.stamp) return;
  const { total, is_total_exact, crawl } = list.found;
  const among = crawl?.pages ?? overview.count;
  const plain = asked.crawl ? say("crawl_pages", total) : say("count", among);
  const text = asked.query || asked.tag ? say(is_total_exact ? "matches" : "matches_at_least", total, among) : plain;
  if (text !== byId("count").textContent) byId("count").textContent = text; // or it would be announced again
}

/** Shows what any process has changed, and tries again what could not be loaded. */
async function catchUp() {
  const latest = await call("overview");
  const isStale = hasLoadingFailed() || (overview.stamp && latest.stamp !== overview.stamp);
  overview = latest;
  byId("export").disabled = byId("clear").disabled = !latest.count;
  if (isStale) {
    const wasReading = byId("reader").contains(document.activeElement);
    await reader.refresh();
    if (reader.page && !NARROW.matches) list.select(reader.page.current);
    await list.refresh();
    if (wasReading && !reader.wanted) backToList();
  }
  await list.settled();
  showCount();
  if (pageToRestore && !reader.wanted) {
    await read(pageToRestore).catch((error) => {
      if (error.code !== "unknown_page") throw error;
    });
    if (NARROW.matches) byId("reader").focus();
  }
  pageToRestore = "";
}

/** A hidden tab has no timer and asks nothing. */
async function watch() {
  clearTimeout(watchTimer);
  if (document.hidden || isWatching) return;
  isWatching = true;
  await loading(async () => {
    // The settings and the history each work without the other.
    for (const { reason } of await Promise.allSettled([showSaving(), catchUp()])) if (reason) throw reason;
  })();
  isWatching = false;
  watchTimer = setTimeout(watch, WATCH_MS);
}

/** For a reload. It is not put in the address, which would add searches to the browser's own history. */
function rememberPlace() {
  sessionStorage.place = JSON.stringify({ ...asked, page: reader.wanted || pageToRestore });
}

/** @param {string} id of any version */
async function read(id) {
  await reader.open(id, asked.query, list.row(id));
  if (reader.wanted === id && reader.page?.id === id) list.select(reader.page.current);
}

/** Beside the list, the page opens too. @param {?HTMLElement} item */
async function moveTo(item) {
  if (!item) return;
  list.select(item.dataset.id);
  item.firstChild.focus({ preventScroll: true });
  item.scrollIntoView({ block: "nearest" });
  if (item.matches(".crawl")) reader.close();
  else if (!NARROW.matches) await read(item.dataset.id);
}

/** @param {?HTMLElement} item @param {boolean} takesFocus so that the arrow keys scroll the text */
async function open(item, takesFocus) {
  if (!item) return;
  await moveTo(item);
  if (item.matches(".crawl")) return narrowTo({ crawl: item.dataset.id });
  if (NARROW.matches) await read(item.dataset.id);
  if (takesFocus || NARROW.matches) byId("reader").focus();
}

/** A key may be pressed before the search results have arrived. */
async function results() {
  if (typingTimer) await search();
  await list.settled();
}

/** @param {1 | -1} step */
async function move(step) {
  await results();
  const item = document.activeElement.closest("#entries li");
  if (step > 0) await moveTo(item ? item.nextElementSibling : byId("entries").firstElementChild);
  else if (item?.previousElementSibling) await moveTo(item.previousElementSibling);
  else byId("search").focus();
}

async function openFirstResult() {
  await results();
  await open(byId("entries").firstElementChild, false);
}

function goToSearch() {
  if (NARROW.matches) reader.close();
  byId("search").focus();
  byId("search").select();
}

/** @param {{tag?: string, crawl?: string}} change */
function narrowTo(change) {
  goToSearch();
  return search(change);
}

async function leaveCrawl() {
  const { crawl } = asked;
  byId("search").value = "";
  await narrowTo({ crawl: "", tag: "" });
  await moveTo(list.item(crawl));
}

function backToList() {
  reader.close();
  (list.current?.firstChild ?? byId("search")).focus();
}

async function deletePage() {
  const { id, current, title, url, versions } = reader.page;
  if (!(await confirmed(say("confirm_delete", title || url), versions.length > 1 ? say("all_versions") : ""))) return;
  const item = list.item(current);
  const neighbour = (item?.nextElementSibling ?? item?.previousElementSibling)?.dataset.id ?? "";
  await list.refresh(() =>
    call("delete", { id }).catch((error) => {
      if (error.code !== "unknown_page") throw error; // else it was already deleted, elsewhere
    }),
  );
  toast(say("deleted"));
  // Rewriting a large history takes a while, and the user may have moved on.
  if (reader.wanted === id || !reader.wanted) {
    backToList();
    await moveTo(list.item(neighbour));
  }
  await watch();
}

/** @param {?import("./entry.js").Crawl} crawl */
async function deleteCrawl(crawl) {
  if (!crawl) return leaveCrawl(); // it was deleted elsewhere
  const kept = crawl.pages - crawl.only_crawled;
  const consequence = `${say("crawl_deletion", crawl.only_crawled)} ${kept ? say("crawl_kept", kept) : ""}`;
  if (!(await confirmed(say("confirm_delete_crawl", crawlName(crawl.url)), consequence))) return;
  await list.refresh(() => call("delete_crawl", { url: crawl.url }));
  toast(say("deleted"));
  if (asked.crawl === crawl.url) await leaveCrawl();
  await watch();
}

async function clearAll() {
  if (!(await confirmed(say("confirm_clear")))) return;
  await call("clear");
  reader.close();
  toast(say("deleted"));
  await narrowTo({ crawl: "" });
  await watch();
}

async function copyPage() {
  const { header } = reader.page;
  await copy(byId("copy"), `${header}\n\n${await reader.markdown()}`);
}

/** @param {MouseEvent} event @returns {(() => unknown) | undefined} */
function actionOfClick({ target, detail, ctrlKey, metaKey, shiftKey }) {
  const [item, link] = [target.closest("#entries li"), target.closest("#text a[data-own]")];
  if (link && !(ctrlKey || metaKey || shiftKey)) return () => reader.follow(link);
  if (target.matches(".tag")) return () => narrowTo({ tag: target.value });
  if (item) return () => open(item, !detail); // with no clicks counted, it was Enter
}

/** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
function actionOfKey({ key, target, isComposing, ctrlKey, metaKey, altKey }) {
  if (isComposing || ctrlKey || metaKey || altKey || byId("confirm").open) return;
  const item = target.closest("#entries li");
  if (key === "ArrowDown" && (item || target === byId("search"))) return () => move(1);
  if (target === byId("search")) {
    if (key === "Escape" && asked.crawl && !target.value) return leaveCrawl;
    return key === "Enter" ? openFirstResult : undefined;
  }
  if (key === "/") return goToSearch;
  if (key === "Escape") return !reader.wanted && asked.crawl ? leaveCrawl : backToList;
  if (target === byId("page-number")) return;
  if (key === "ArrowUp" && item) return () => move(-1);
  if (key === "Delete" && item?.matches(".crawl")) return () => deleteCrawl(list.row(item.dataset.id));
  if (reader.page?.id !== reader.wanted) return;
  if (key === "Delete") return deletePage;
  if (key === "n" || key === "N") return () => reader.places.goToMatch(key === "n" ? 1 : -1);
}

/** @param {(event: any) => (() => unknown) | undefined} actionOf */
const handler = (actionOf) => (/** @type {Event} */ event) => {
  const work = actionOf(event);
  if (!work) return;
  event.preventDefault();
  action(work)();
};

/** What an input method has not yet turned into words is not searched for. @param {InputEvent} event */
function onTyping({ isComposing }) {
  clearTimeout(typingTimer);
  typingTimer = isComposing ? 0 : setTimeout(search, TYPING_MS);
}

const CLICKS = {
  export: exportAll,
  clear: clearAll,
  "leave-crawl": leaveCrawl,
  "delete-crawl": () => results().then(() => deleteCrawl(list.found.crawl)),
  back: backToList,
  "previous-match": () => reader.places.goToMatch(-1),
  "next-match": () => reader.places.goToMatch(1),
  copy: copyPage,
  download: () => download(reader.page.id),
  delete: deletePage,
  "open-current": () => read(reader.page.current).then(() => byId("version").focus()),
  earlier: () => reader.view.showEarlier(),
};
const CHANGES = {
  saving: switchSaving,
  version: () => read(byId("version").value),
  comparing: () => reader.compare(),
  "page-number": () => byId("page-number").value && reader.places.goToPage(byId("page-number").valueAsNumber),
};

translatePage();
document.title = `${say("history")} · Web2MD Bridge`;
for (const [id, work] of Object.entries(CLICKS)) byId(id).onclick = action(work);
for (const [id, work] of Object.entries(CHANGES)) byId(id).onchange = action(work);
document.addEventListener("keydown", handler(actionOfKey));
document.addEventListener("click", handler(actionOfClick));
document.addEventListener("visibilitychange", watch);
document.addEventListener("visibilitychange", rememberPlace);
byId("search").addEventListener("input", onTyping);
byId("search").addEventListener("compositionend", onTyping);
byId("search").value = asked.query;
// The stamp is taken before the list is read, or a page saved between the two would be missed.
loading(async () => (overview = await call("overview")))().then(() => Promise.all([search(), watch()]));
