/** The background tabs that we own: opened, reused, closed, or given up to the user. */

import { BridgeError } from "./errors.js";
import { hostOf, isWithin } from "./guard.js";
import { IDLE_TAB_MS, PAGE_MS } from "./limits.js";
import { applyTo } from "./setup.js";
import { Traffic } from "./traffic.js";

const BLANK_PAGE = chrome.runtime.getURL("blank.html");
/** Chrome may freeze a tab that has been hidden for five minutes. */
const LONGEST_USE_MS = 240_000;
const SAME_MOMENT_MS = 150;
const EDIT_RETRY_MS = 100;
const ANSWER_MS = 500;

/** @typedef {import("./guard.js").Guard} Guard */

/**
 * @typedef {object} Reader what is using a tab, and hears its events
 * @property {(port: chrome.runtime.Port) => void} onConnect
 * @property {(details: any) => void} onCommitted
 * @property {(details: any) => void} onLoaded
 * @property {(details: any) => void} onNavigationError
 * @property {() => void} onClosed
 */

/** @type {Map<number, OwnedTab>} */
const owned = new Map();
/** Blank pages may report in before tabs.create() has told us their tab's id.
 * @type {Map<number, PromiseWithResolvers<void>>} */
const blankPages = new Map();
/** The placeholder tab of a window that we had to open. @type {?Promise<chrome.tabs.Tab>} */
let anchor = null;
let opening = 0;
let activeTabClosedAt = 0;
/** The last change to the rules and the record of owned tabs; changes run in turn. */
let synced = closeLeftovers();
let syncQueued = false;

export class OwnedTab {
  /** @type {?Reader} */
  reader = null;
  /** @type {Set<chrome.runtime.Port>} */
  ports = new Set();
  /** The page that it shows while idle. @type {?URL} */
  shows = null;
  restedAt = 0;
  idleTimer = 0;
  /** Whether a service worker may fetch its next page. The rules for that empty the browser's memory cache. */
  mayBeRelayed = true;
  openedAt = Date.now();
  /** Whether the user has taken it, so that it is not ours to close. */
  isTheirs = Promise.resolve(false);
  wasActive = false;
  /** Whether `expand` has cut its page off from the site. Such a tab is never reused, nor left to the user. */
  isSealed = false;
  /** Settles once it is closed, or is the user's. @type {PromiseWithResolvers<void>} */
  gone = Promise.withResolvers();
  /** The hosts of its documents, whose service workers are guarded too. @type {Set<string>} */
  sites = new Set();

  /** @param {chrome.tabs.Tab} tab @param {Guard} guard for life, since a page runs on until the next replaces it */
  constructor({ id, lastAccessed }, guard) {
    this.id = id;
    this.guard = guard;
    this.lastAccessed = lastAccessed;
    this.traffic = new Traffic(id);
  }

  /** @param {string} url of a document that it is about to hold @returns {Promise<void>} once the rules cover it */
  async cover(url) {
    const site = hostOf(url);
    const isCovered = [...owned.values()].some(({ guard, sites }) => sites.has(site) && guard.key === this.guard.key);
    this.sites.add(site);
    await (isCovered ? synced : sync());
  }

  /** Keeps the tab for another page, for a short while. @param {string} url */
  rest(url) {
    if (this.wasActive || this.isSealed || Date.now() - this.openedAt > LONGEST_USE_MS) return this.close();
    this.reader = null;
    this.shows = new URL(url);
    this.restedAt = Date.now();
    this.idleTimer = setTimeout(() => this.close(), IDLE_TAB_MS);
  }

  async close() {
    if (!owned.has(this.id)) return;
    // The rules and the record stay until the page is gone.
    this.shows = this.reader = null;
    clearTimeout(this.idleTimer);
    // The tab that the user is dragging may be this one.
    await letGo(async () =>
      (await this.isTheirs) && !this.isSealed
        ? chrome.tabs.update(this.id, { muted: false })
        : chrome.tabs.remove(this.id),
    );
    this.forget();
  }

  forget() {
    if (!owned.delete(this.id)) return;
    clearTimeout(this.idleTimer);
    this.traffic.stop();
    this.gone.resolve();
    for (const port of this.ports) port.disconnect();
    sync();
  }
}

/** The browser refuses changes to tabs while the user drags one.
 * @template T @param {() => Promise<T>} change @param {number} [patienceMs] @returns {Promise<T>} */
export async function whenEditable(change, patienceMs = PAGE_MS) {
  const deadline = Date.now() + patienceMs;
  do {
    try {
      return await change();
    } catch (error) {
      if (!error.message.includes("cannot be edited right now")) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, EDIT_RETRY_MS));
  } while (Date.now() < deadline);
  const step = "Let go of any tab that is being dragged, then ask again.";
  throw new BridgeError("tab_timeout", "the browser allows no change to its tabs just now", step);
}

/** Closes or hands over a tab, however long that takes. It may be closed already.
 * @param {() => Promise<unknown>} change */
const letGo = (change) => whenEditable(change, Infinity).catch(() => {});

/** An idle tab, of the same site if possible (it keeps its process), or else a new one.
 * @param {URL} url @param {Guard} guard @returns {Promise<OwnedTab>} */
export async function acquireTab(url, guard) {
  const page = (/** @type {URL} */ { href }) => href.split("#")[0];
  // Going to a fragment of the page already shown would not load it afresh.
  const idle = [...owned.values()].filter(
    (tab) => tab.shows && tab.guard.key === guard.key && !(url.href.includes("#") && page(tab.shows) === page(url)),
  );
  // The tab that has only just finished is the likeliest to be wanted for its own site.
  const tab = idle.find(({ shows }) => shows.hostname === url.hostname) ?? idle.sort((a, b) => a.restedAt - b.restedAt)[0];
  if (!tab) return openTab(url, guard);
  clearTimeout(tab.idleTimer);
  const isOnSite = tab.shows.origin === url.origin;
  tab.shows = null;
  const answers = await leavePage(tab);
  tab.mayBeRelayed = !isOnSite || !answers?.length || answers.some((answer) => answer.mayHaveServiceWorker);
  if (!answers) tab.close();
  return answers && owned.has(tab.id) ? tab : openTab(url, guard);
}

/** Tells the readers in a tab that their page is about to go.
 * @param {OwnedTab} tab @returns {Promise<{mayHaveServiceWorker: boolean}[] | undefined>} nothing if the page hangs */
function leavePage({ ports }) {
  const answers = [...ports].map((port) => {
    const { promise, resolve } = Promise.withResolvers();
    port.onMessage.addListener((message) => message.op === "left" && resolve(message));
    port.onDisconnect.addListener(() => resolve({ mayHaveServiceWorker: true }));
    port.postMessage({ op: "leave" });
    return promise;
  });
  return Promise.race([Promise.all(answers), new Promise((resolve) => setTimeout(resolve, ANSWER_MS))]);
}

export function closeIdleTabs() {
  for (const tab of owned.values()) if (tab.shows) tab.close();
}

/** @param {URL} url @param {Guard} guard */
async function openTab(url, guard) {
  opening++;
  let tab;
  try {
    await synced;
    const created = await whenEditable(createInBackground);
    tab = new OwnedTab(created, guard);
    tab.sites.add(hostOf(url.href));
    owned.set(tab.id, tab);
  } finally {
    opening--;
  }
  try {
    const { promise, reject } = blankPage(tab.id);
    setTimeout(() => reject(new BridgeError("tab_timeout", "the browser did not open a tab")), PAGE_MS);
    const muted = whenEditable(() => chrome.tabs.update(tab.id, { muted: true, autoDiscardable: false }));
    await Promise.all([promise, muted, sync()]);
    return tab;
  } catch (error) {
    tab.close();
    throw error;
  } finally {
    blankPages.delete(tab.id);
  }
}

async function createInBackground() {
  const properties = { url: BLANK_PAGE, active: false };
  try {
    return await chrome.tabs.create(properties);
  } catch (error) {
    if (!error.message.includes("No current window")) throw error;
    // A window's only tab is its active one, so that one just holds the window open.
    const holder = { url: `${BLANK_PAGE}#anchor`, state: "minimized" };
    anchor ??= whenEditable(() => chrome.windows.create(holder)).then(({ tabs }) => tabs[0]);
    return chrome.tabs.create({ ...properties, windowId: (await anchor).windowId });
  }
}

/** @param {number} tabId */
function blankPage(tabId) {
  if (!blankPages.has(tabId)) blankPages.set(tabId, Promise.withResolvers());
  return blankPages.get(tabId);
}

/** Brings the rules and the record in line with `owned`. Changes made meanwhile share one update. */
function sync() {
  if (syncQueued) return synced;
  syncQueued = true;
  const update = synced.then(async () => {
    syncQueued = false;
    const tabs = Object.fromEntries([...owned.values()].map(({ id, lastAccessed }) => [id, lastAccessed]));
    chrome.storage.local.set({ tabs });
    if (anchor && !owned.size && !opening) {
      anchor = null;
      closeBlankPages();
    }
    await applyTo([...owned.values()]);
  });
  synced = update.catch((error) => console.error("[Web2MD] Tab set-up failed:", error));
  return update;
}

/** Closes what an earlier worker left. An id alone could be a user's tab after a restart, so the tab
 * must also have been muted by us, and never looked at. */
async function closeLeftovers() {
  const [{ tabs: recorded = {} }, open] = await Promise.all([chrome.storage.local.get("tabs"), chrome.tabs.query({})]);
  const ours = open.filter(({ id, mutedInfo }) => id in recorded && mutedInfo?.extensionId === chrome.runtime.id);
  await Promise.allSettled([
    ...ours.map(({ id, active, lastAccessed }) =>
      letGo(() =>
        !active && recorded[id] === lastAccessed ? chrome.tabs.remove(id) : chrome.tabs.update(id, { muted: false }),
      ),
    ),
    closeBlankPages(),
    applyTo([]),
    chrome.storage.local.remove("tabs"),
  ]);
}

async function closeBlankPages() {
  const pages = await chrome.runtime.getContexts({ contextTypes: ["TAB"] });
  const blank = pages.filter(({ documentUrl, tabId }) => documentUrl.startsWith(BLANK_PAGE) && !owned.has(tabId));
  await Promise.all(blank.map(({ tabId }) => letGo(() => chrome.tabs.remove(tabId))));
}

/** @param {OwnedTab} tab @param {number} windowId */
function onActivated(tab, windowId) {
  tab.wasActive = true;
  tab.isTheirs = wasChosen(tab, windowId);
  if (tab.shows) tab.close();
}

/** Closing a tab makes Chrome show its neighbour, which the user never chose. They get their own last tab instead,
 * or each of ours would come to the front in turn, and be slowed by being drawn.
 * @param {OwnedTab} tab that has just been shown @param {number} windowId @returns {Promise<boolean>} */
async function wasChosen({ id }, windowId) {
  const at = Date.now();
  await new Promise((resolve) => setTimeout(resolve, SAME_MOMENT_MS));
  if (Math.abs(at - activeTabClosedAt) > SAME_MOMENT_MS) return true;
  await letGo(async () => {
    const tabs = await chrome.tabs.query({ windowId });
    const theirs = tabs.filter((tab) => !owned.has(tab.id) && !(tab.pendingUrl ?? tab.url)?.startsWith(BLANK_PAGE));
    const [last] = theirs.sort((a, b) => b.lastAccessed - a.lastAccessed);
    if (last && tabs.some((tab) => tab.active && tab.id === id)) await chrome.tabs.update(last.id, { active: true });
  });
  return false;
}

chrome.runtime.onConnect.addListener((port) => {
  const { tab: { id } = {}, url } = port.sender;
  if (port.name === "blank") {
    if (url === BLANK_PAGE) blankPage(id).resolve();
    return port.disconnect();
  }
  if (port.name !== "page") return;
  // Any page can forge our mark, so only the tab's id counts.
  const tab = owned.get(id);
  if (!tab?.reader) return port.disconnect();
  tab.ports.add(port);
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError; // the page entered the back-forward cache
    tab.ports.delete(port);
  });
  tab.reader.onConnect(port);
});

chrome.tabs.onActivated.addListener(({ tabId, windowId }) => owned.has(tabId) && onActivated(owned.get(tabId), windowId));

chrome.tabs.onRemoved.addListener((tabId) => {
  if (owned.get(tabId)?.wasActive ?? true) activeTabClosedAt = Date.now();
  blankPages.get(tabId)?.reject(new BridgeError("tab_closed", "the tab was closed before the page was read"));
  owned.get(tabId)?.reader?.onClosed();
  owned.get(tabId)?.forget();
});

chrome.webNavigation.onCommitted.addListener((details) => {
  const tab = owned.get(details.tabId);
  tab?.reader?.onCommitted(details);
  // The user has come to a site that we are reading, whose service worker now serves them too.
  if (!tab && details.frameId === 0 && details.url.startsWith("http")) {
    if ([...owned.values()].some(({ sites }) => isWithin(hostOf(details.url), [...sites]))) sync();
  }
  if (!tab?.shows || details.frameId !== 0) return;
  const byPage = details.transitionQualifiers.includes("client_redirect") || details.transitionType === "form_submit";
  tab.isTheirs = Promise.resolve(!byPage);
  tab.close();
});

chrome.webNavigation.onDOMContentLoaded.addListener((details) => owned.get(details.tabId)?.reader?.onLoaded(details));

chrome.webNavigation.onErrorOccurred.addListener((details) =>
  owned.get(details.tabId)?.reader?.onNavigationError(details),
);

// The last defence against pop-ups, on sites where the user allows them.
chrome.webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId }) => {
  if (owned.get(sourceTabId)?.wasActive === false) letGo(() => chrome.tabs.remove(tabId));
});
