/** Reads one of the user's own tabs as it is. The host asks where the tab is, checks that, and only then asks for it. */

import { requireAccess } from "./access.js";
import { withoutCredentials } from "./credentials.js";
import { BridgeError, tooLarge } from "./errors.js";
import { MAX_PAGE_BYTES, PAGE_MS } from "./limits.js";
import { CAPTURE_SCRIPTS, OPEN_TAB_SCRIPTS } from "./scripts.js";

/** A page runs no script of ours while it shows a dialog or hangs. */
const TAB_ANSWER_MS = 10_000;
const FRAME_ANSWER_MS = 3000;
const LOADING_MS = 3000;
const POLL_MS = 100;
/** A video player has only its controls to read; its address says more. */
const PLAYER = /^https:\/\/(player\.|[\w.]*youtube(-nocookie)?\.com\/embed\/)/;

/** @typedef {import("./guard.js").Guard} Guard */
/** @typedef {chrome.webNavigation.GetAllFrameResultDetails} Frame */

let focusedAt = 0;
chrome.windows.onFocusChanged.addListener((id) => id !== chrome.windows.WINDOW_ID_NONE && (focusedAt = Date.now()));

const unreadable = (/** @type {string} */ cause) => new BridgeError("not_scriptable", cause);
const stillLoading = () => new BridgeError("tab_loading", "its page has not arrived yet");
/** We mute a tab for as long as it is ours. @param {chrome.tabs.Tab} tab */
const isOurs = ({ mutedInfo }) => mutedInfo?.muted && mutedInfo.extensionId === chrome.runtime.id;

/** The user is typing in another program, so no window need have the focus now.
 * @returns {Promise<chrome.tabs.Tab | undefined>} */
async function activeTab() {
  const last = await chrome.windows.getLastFocused({ windowTypes: ["normal"] }).catch(() => null);
  return last ? (await chrome.tabs.query({ active: true, windowId: last.id }))[0] : undefined;
}

/** The `focus` operation. @returns {Promise<{usedAt: number}>} when the user last turned to this profile */
export async function lastUse() {
  const tab = await activeTab();
  return { usedAt: tab ? Math.max(focusedAt, tab.lastAccessed ?? 0) : 0 };
}

/** The `locate` operation, which asks the browser and not the page. No error names more of an address than its host.
 * @param {{tabId?: number}} request the popup's tab; by default, the one that the user is looking at */
export async function locateTab({ tabId }) {
  tabId ??= (await activeTab())?.id;
  if (tabId === undefined) throw unreadable("the browser has no window open");
  const tab = await whenLoaded(tabId);
  if (tab.incognito) throw unreadable("it is in an incognito window, which is never read");
  if (isOurs(tab)) throw unreadable("the tab in front is one that Web2MD Bridge opened for its own reading");
  if (tab.discarded || tab.status === "unloaded") {
    throw new BridgeError("tab_loading", "the browser has put it to sleep", "Click the tab to load it, then ask again.");
  }
  const frame = await chrome.webNavigation.getFrame({ tabId, frameId: 0 });
  const url = URL.parse(frame?.url ?? "");
  const isWeb = /^https?:$/.test(url?.protocol);
  if (tab.status === "loading" && (tab.pendingUrl || !isWeb)) throw stillLoading();
  if (url?.protocol === "file:") {
    const step = "Open the file itself, or run: web2md_bridge.py convert FILE.";
    throw new BridgeError("not_scriptable", "it shows a local file", step);
  }
  if (frame?.errorOccurred && isWeb && !(await answers(tabId))) throw unreadable("it shows the browser's error page");
  if (isWeb) await requireAccess(url.href);
  // The browser gives an address only for a web page. An injection into view-source: would never end.
  if (!isWeb || !tab.url?.startsWith("http")) {
    throw unreadable("it shows no web page, but a new tab or one of the browser's own pages");
  }
  return { tabId, documentId: frame.documentId, origin: url.origin, url: url.href };
}

/** A page lives on after a navigation that came to nothing, such as a download. @param {number} tabId */
function answers(tabId) {
  const call = chrome.scripting.executeScript({ target: { tabId }, injectImmediately: true, func: () => true });
  return within(TAB_ANSWER_MS, call).catch((error) => error instanceof BridgeError);
}

/** @param {number} tabId @returns {Promise<chrome.tabs.Tab>} once it has loaded, or has had a little time to */
async function whenLoaded(tabId) {
  const deadline = Date.now() + LOADING_MS;
  for (;;) {
    const tab = await chrome.tabs.get(tabId).catch(() => Promise.reject(unreadable("it was closed")));
    if (tab.status !== "loading" || Date.now() > deadline) return tab;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** The `look` operation. It names a document, so a tab that has moved on to another host is not read.
 * @param {{tabId: number, documentId: string, origin: string, url: string}} place @param {Guard} guard */
export async function lookAtTab({ tabId, documentId, origin, url }, guard) {
  const look = new Look(tabId, await chrome.webNavigation.getAllFrames({ tabId }), origin, guard);
  const page = await look.read(documentId, TAB_ANSWER_MS).catch((error) => {
    if (error instanceof BridgeError) throw error;
    if (/No (document|frame|tab)|removed/i.test(error.message)) throw stillLoading();
    throw unreadable("the browser keeps extensions off this page, as it does off its Web Store");
  });
  if (page.isLoading && (page.html === undefined || page.state !== "content")) throw stillLoading();
  const { status, type, html, text, notes, selection, state } = page;
  if ((html ?? text)?.length > MAX_PAGE_BYTES) throw tooLarge();
  if (html !== undefined) {
    const response = { url: page.url, status, html, notes, selection, state, stoppedFrames: [...look.stopped] };
    return withoutCredentials(response, new URL(url));
  }
  if (text !== undefined) return { url: page.url, status, type, text, selection, notes };
  if (!/pdf|xml|^image/.test(type)) throw unreadable("it shows a file that has no text");
  const file = await within(PAGE_MS, look.run(documentId, (most) => OpenPage.file(most), MAX_PAGE_BYTES)).catch(() => null);
  if (file?.isTooLarge) throw tooLarge();
  if (file) return { url: page.url, status, type, base64: file.base64, notes };
  const cause = "the browser's viewer does not hand over its file, and the site did not send it a second time";
  throw new BridgeError("file_unavailable", cause);
}

/** @template T @param {number} ms @param {Promise<T>} work @returns {Promise<T>} */
function within(ms, work) {
  const error = new BridgeError("tab_silent", "its page runs no script just now");
  return Promise.race([work, new Promise((_, reject) => setTimeout(reject, ms, error))]);
}

/* global OpenPage */
/** One reading of a tab's documents, from the top down. Nothing runs in a frame of a refused host, or below one. */
class Look {
  /** The origins of the frames that the guard refused. @type {Set<string>} */
  stopped = new Set();
  #tabId;
  #frames;
  #refuses;

  /** @param {number} tabId @param {?Frame[]} frames @param {string} own the tab's origin @param {Guard} guard */
  constructor(tabId, frames, own, guard) {
    this.#tabId = tabId;
    this.#frames = frames ?? [];
    this.#refuses = (/** @type {string} */ url) => {
      const origin = URL.parse(url)?.origin ?? own; // of a blob: too
      return origin !== own && guard.refuses(origin);
    };
  }

  /** @param {string} documentId @param {Function} func runs in the document @param {...unknown} args */
  async run(documentId, func, ...args) {
    return (await this.#inject(documentId, { func, args }))[0].result;
  }

  /** @param {string} documentId @param {object} what */
  #inject(documentId, what) {
    const target = { tabId: this.#tabId, documentIds: [documentId] };
    return chrome.scripting.executeScript({ target, injectImmediately: true, ...what });
  }

  /** @param {string} documentId @param {number} patienceMs @returns {Promise<Seen>} with its frames in place */
  async read(documentId, patienceMs) {
    const isNew = await within(patienceMs, this.run(documentId, () => typeof OpenPage !== "function"));
    if (isNew) await this.#inject(documentId, { files: [...CAPTURE_SCRIPTS, ...OPEN_TAB_SCRIPTS] });
    /** @type {?Seen} */
    const page = await this.run(documentId, () => OpenPage.read());
    if (!page) throw new BridgeError("extraction_failed", "the page could not be read");
    if (!page.slots?.length) return page;

    const children = await this.#childrenOf(documentId);
    const reads = page.slots.map((slot) => {
      const child = !PLAYER.test(slot.src) && takeChild(children, slot);
      return child ? this.read(child.documentId, FRAME_ANSWER_MS).catch(() => null) : null;
    });
    const frames = await Promise.all(reads);
    const fillings = frames.map((frame, index) => this.#fill(page, page.slots[index], frame));
    // Each frame keeps a selection of its own. The one made last is in the frame that has the focus.
    const focused = frames[page.slots.findIndex(({ hasFocus }) => hasFocus)];
    const selection = [focused, page, ...frames].find((each) => each?.selection)?.selection;
    const html = page.html.replace(/<!--frame (\d+)-->/g, (_, index) => fillings[index]);
    return { ...page, html, selection, notes: [...new Set(page.notes)] };
  }

  /** @param {string} parentId @returns {Promise<Place[]>} its frames that may be read */
  async #childrenOf(parentId) {
    const permitted = this.#frames.filter(({ parentDocumentId, url }) => parentDocumentId === parentId && !this.#refuses(url));
    const places = permitted.map(async ({ documentId }) => {
      const place = await within(FRAME_ANSWER_MS, this.run(documentId, placeInParent)).catch(() => null);
      return place && !this.#refuses(place.origin) ? [{ ...place, documentId }] : [];
    });
    return (await Promise.all(places)).flat();
  }

  /** @param {Seen} page gains the frame's notes @param {Slot} slot @param {?Seen} frame @returns {string} its HTML */
  #fill(page, { src, start, unread }, frame) {
    const isPlaceholder = frame?.url === "about:blank" && src && frame.state === "blank";
    const content = frame?.html ?? frame?.textAsHtml;
    if (content !== undefined && frame.status < 400 && !isPlaceholder) {
      page.notes.push(...frame.notes);
      if (frame.state !== "blank" && page.state !== "content") page.state = frame.state;
      return `${start}${content}</div>`;
    }
    if (src && this.#refuses(src)) {
      this.stopped.add(new URL(src).origin);
      return "";
    }
    if (frame?.type === "application/pdf" && src) return unread.replace("<iframe", '<embed type="application/pdf"');
    if (!PLAYER.test(src)) page.notes.push(`Not read: a frame.${src && ` Try its own URL: ${src.slice(0, 200)}`}`);
    return unread;
  }
}

/** @typedef {{index: number, url: string, origin: string, size: string, documentId: string}} Place */

/** Runs in a frame. A message from its parent would tell which frame it is, but the page would hear that too. */
function placeInParent() {
  const index = Array.from({ length: parent.length }, (_, n) => parent[n]).indexOf(window);
  return { index, url: location.href, origin, size: `${innerWidth}x${innerHeight}` };
}

/** A frame in a shadow root has no index, so it is known by its address or size.
 * @param {Place[]} children loses the one that is returned @param {Slot} slot @returns {Place | undefined} */
function takeChild(children, { index, src, size }) {
  const alike = children.filter((child) => child.index === index);
  const sized = alike.filter((child) => child.size === size);
  const named = [...sized, ...alike].find(({ url }) => url === (src || "about:srcdoc"));
  const child = index >= 0 ? alike[0] : (named ?? (sized.length === 1 ? sized[0] : undefined));
  if (child) children.splice(children.indexOf(child), 1);
  return child;
}
