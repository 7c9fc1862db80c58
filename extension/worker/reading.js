/** Takes a tab to a URL, and answers the readers in its frames until one has the page. */

import { requireAccess } from "./access.js";
import { isFile, relayedFileRules } from "./downloads.js";
import { BridgeError, navigationError, networkError } from "./errors.js";
import { passRule, Stopped } from "./guard.js";
import { MAX_PAGE_BYTES, PAGE_MS } from "./limits.js";
import { recall, remember } from "./memory.js";
import { Seal } from "./seal.js";
import { RuleSet, withRules } from "./session-rules.js";
import { acquireTab, whenEditable } from "./tabs.js";

/** The page stops waiting this much before the deadline, to have time to send what it has. */
const CAPTURE_MS = 400;
/** And is given this much past it, since a large capture is slow. */
const OVERTIME_MS = 600;
/** A document with no reader by now bears no mark. */
const UNMARKED_MS = 100;
/** A tab with no document and no navigation for this long will not get one. */
const STRANDED_MS = 1500;
/** A page that is blank and idle this long after a frame was stopped had only that frame to show. */
const ONLY_FRAME_MS = 2000;
/** A change of rules keeps the browser busy, so tidying up waits until the page is on its way to the host. */
const HANDOVER_MS = 50;
const MAX_ARRIVED = 20;

/** @typedef {import("./fetch.js").PageResponse} PageResponse */
/** @typedef {import("./guard.js").Guard} Guard */
/** @typedef {{waitFor?: ?string, expand?: boolean, pictures?: boolean, links?: boolean}} Wishes as in docs/protocol.md */

/** The site took the connection, or seemed to, and sent nothing. */
export class NoAnswer extends BridgeError {
  /** @param {string} url */
  constructor(url) {
    super("tab_timeout", `${new URL(url).host} sent no page within ${PAGE_MS / 1000} s`);
    this.origin = new URL(url).origin;
  }
}

/**
 * @param {URL} url
 * @param {{wishes?: Wishes, deadline: number, guard: Guard, signal: AbortSignal}} job
 * @param {object} [options]
 * @param {(scope: object) => object[]} [options.rules] makes further rules for this one load
 * @param {(tabId: number) => Promise<PageResponse>} [options.use] gives the result, in place of the page
 * @returns {Promise<PageResponse>} with no `html` if the URL is a file
 */
export async function readInTab(url, { wishes = {}, deadline, guard, signal }, { rules = () => [], use } = {}) {
  const tab = await acquireTab(url, guard);
  const reading = new Reading(tab, wishes, deadline);
  const scope = { tabIds: [tab.id], resourceTypes: ["main_frame"] };
  let response;
  try {
    await tab.cover(url.href);
    response = await withRules(rules(scope), () => reading.run(url, signal));
    return use ? await use(tab.id) : response;
  } finally {
    if (response && reading.leftShowing && !use) tab.rest(reading.leftShowing);
    else tab.close();
  }
}

/** Runs in a document, perhaps even before readiness/reader.js has. */
function callReader() {
  globalThis.web2mdIsCalled = true;
  globalThis.startReader?.();
}

/** Runs in the top document. */
function isBlank() {
  const meter = globalThis.web2mdReader?.capture().meter;
  return meter?.state === "blank" && !meter.hasSpinner;
}

/** One page being read in one tab. */
class Reading {
  /** The URL that the tab was left at, if the next page may use it. */
  leftShowing = "";
  #tab;
  #wishes;
  #deadline;
  /** Resolves with no `html` if the URL is a file. @type {PromiseWithResolvers<PageResponse>} */
  #outcome = Promise.withResolvers();
  #over = false;
  #relayRules = new RuleSet();
  #seal;
  /** The reader of each frame's current document. @type {Map<number, chrome.runtime.Port>} */
  #readers = new Map();
  /** Readers that want to hear when a request ends. @type {Set<chrome.runtime.Port>} */
  #waiting = new Set();
  /** The parent that waits for each child frame, by the token that it gave the child.
   * @type {Map<string, chrome.runtime.Port>} */
  #parents = new Map();
  /** @type {Set<string>} */
  #origins = new Set();
  /** The page as it was when it left, in case it left only for a download. @type {?PageResponse} */
  #departed = null;
  /** The start of a large page, in case the whole takes too long. @type {?PageResponse} */
  #start = null;
  /** The response behind the top document. @type {?import("./traffic.js").Head} */
  #head = null;
  /** The origins of the frames that the guard refused. @type {Set<string>} */
  #stoppedFrames = new Set();
  /** The ids of the child frames that have failed to load, or have answered their parent. @type {Set<number>} */
  #accountedFor = new Set();
  /** When each frame's document had been parsed, or had failed. @type {Map<number, number>} */
  #loadedAt = new Map();

  /** @param {import("./tabs.js").OwnedTab} tab @param {Wishes} wishes @param {number} deadline */
  constructor(tab, wishes, deadline) {
    this.#tab = tab;
    this.#seal = new Seal(tab);
    this.#wishes = wishes;
    this.#deadline = deadline;
  }

  /** @param {URL} url @param {AbortSignal} signal */
  async run(url, signal) {
    signal.throwIfAborted();
    const { resolve, reject, promise } = this.#outcome;
    const { traffic } = this.#tab;
    this.#tab.reader = this;
    traffic.reset();
    traffic.onArrived = () => this.#wakeWaiting();
    traffic.onPasswordPrompt = (head) => resolve({ ...head, html: "", notes: [] });
    traffic.onRedirect = (target) => {
      const [scheme] = target.split(":");
      if (!/^https?$/.test(scheme)) {
        reject(new BridgeError("invalid_url", `${url.host} redirects to a ${scheme}: address`));
      } else if (this.#admit(target, 0)) {
        requireAccess(target).catch(reject);
      }
    };
    signal.addEventListener("abort", () => reject(signal.reason));
    const giveUp = () => (this.#start ? resolve(this.#start) : reject(this.#timeout(url)));
    const timer = setTimeout(giveUp, this.#deadline + OVERTIME_MS - Date.now());
    // A service worker's request bears our name, since we began the navigation, so on this machine it needs a pass.
    const passes = this.#tab.guard.needsPass(url.href) ? [passRule(url, "GET")] : [];
    const rulesSet = this.#relayRules.replace(this.#tab.mayBeRelayed ? [...passes, ...relayedFileRules(url)] : []).catch(reject);
    const go = async () => {
      // A pass must be there before the request leaves. The other rules wait for its answer, which takes longer.
      if (passes.length) await rulesSet;
      return this.#over || chrome.tabs.update(this.#tab.id, { url: url.href });
    };
    whenEditable(go).catch((error) => {
      if (error instanceof BridgeError) reject(error);
      else if (error.message.includes("No tab")) this.onClosed();
      else reject(new BridgeError("invalid_url", `the browser refused the address (${error.message})`));
    });
    try {
      return await promise;
    } finally {
      this.#over = true;
      clearTimeout(timer);
      // In a tab that is to be closed, an answer that is on its way could still become a download.
      const clear = () => setTimeout(() => this.#relayRules.replace([]), passes.length ? 0 : HANDOVER_MS);
      Promise.resolve(this.leftShowing || this.#tab.gone.promise).then(clear);
    }
  }

  /** @param {chrome.runtime.Port} port */
  onConnect(port) {
    const { frameId, origin, documentLifecycle } = port.sender;
    if (documentLifecycle === "prerender") return port.disconnect();
    if (!this.#admit(port.sender.url, frameId) || !this.#admit(origin, frameId)) return port.disconnect();
    if (frameId === 0) {
      this.#head = this.#tab.traffic.head;
      this.#start = null;
      this.#origins.add(origin);
      port.onDisconnect.addListener(() =>
        this.#failIfStranded(new BridgeError("extraction_failed", "the page crashed its tab")),
      );
    }
    this.#readers.set(frameId, port);
    port.onMessage.addListener((message) => {
      if (!this.#over && this.#readers.get(frameId) === port) this.#onMessage(message, port);
    });
    const { isSealed } = this.#tab;
    const job = { ...this.#wishes, refresh: this.#head?.headers.refresh, ...recall(origin) };
    const limits = { deadline: this.#deadline - CAPTURE_MS, maxBytes: MAX_PAGE_BYTES };
    this.#send(port, { op: "job", ...limits, isSealed, ...(frameId === 0 && job) });
  }

  /** A document that bears neither mark has to be told to start.
   * @param {chrome.webNavigation.WebNavigationTransitionCallbackDetails} details */
  onCommitted({ tabId, frameId, documentId, url }) {
    this.#accountedFor.delete(frameId);
    this.#loadedAt.delete(frameId);
    if (!url.startsWith("http") || !this.#admit(url, frameId)) return;
    const start = async () => {
      if (this.#over || this.#readers.get(frameId)?.sender.documentId === documentId) return;
      const target = { tabId, documentIds: [documentId] };
      await chrome.scripting.executeScript({ target, injectImmediately: true, func: callReader }).catch((error) => {
        if (frameId !== 0 || !/cannot be scripted|cannot access/i.test(error.message)) return;
        this.#outcome.reject(
          new BridgeError("extraction_failed", `the browser keeps extensions off this page (${error.message})`),
        );
      });
    };
    if (frameId === 0) requireAccess(url).catch(this.#outcome.reject);
    const byServiceWorker = frameId === 0 && !this.#tab.traffic.head;
    setTimeout(start, byServiceWorker ? 0 : UNMARKED_MS);
  }

  /** @param {{frameId: number}} details */
  onLoaded({ frameId }) {
    if (frameId === 0) return;
    this.#loadedAt.set(frameId, Date.now());
    this.#wakeWaiting();
  }

  /** @param {chrome.webNavigation.WebNavigationFramedErrorCallbackDetails} details */
  onNavigationError({ frameId, url, error }) {
    this.onLoaded({ frameId });
    if (!this.#readers.has(frameId)) this.#accountedFor.add(frameId);
    if (this.#refuses(url, frameId)) return this.#stop(url, frameId);
    if (frameId !== 0 || !url.startsWith("http")) return;
    const { head } = this.#tab.traffic;
    const { resolve, reject } = this.#outcome;
    const hasNoBody = head?.status === 204 || head?.status === 205;
    // Another navigation may have taken its place, or the page that started it may live on.
    if (error === "net::ERR_ABORTED" && (!hasNoBody || this.#readers.has(0))) {
      return this.#failIfStranded(networkError(url, error));
    }
    if (head?.headers["www-authenticate"] && error === "net::ERR_BLOCKED_BY_CLIENT") {
      // No rule stops a challenge. The URL's password met it, and the answer to that goes unreported.
      resolve({ ...head, notes: [] });
    } else if (head && error === "net::ERR_BLOCKED_BY_CLIENT" && isFile(head.headers)) {
      // An error needs no body, and asking twice would not honour a rate limit.
      const html = head.status >= 400 || hasNoBody ? "" : undefined;
      resolve((head.status < 400 && this.#departed) || { ...head, html, notes: [] });
    } else if (head && (head.status >= 400 || hasNoBody)) {
      resolve({ ...head, html: "", notes: [] });
    } else {
      reject(navigationError(url, error));
    }
  }

  onClosed() {
    this.#outcome.reject(new BridgeError("tab_closed", "the tab was closed before the page was read"));
  }

  /** The rules stop requests, but a service worker or the back-forward cache can supply a document without one.
   * @param {string} url @param {number} frameId @returns {boolean} whether the document may be read */
  #admit(url, frameId) {
    const isRefused = this.#refuses(url, frameId);
    if (isRefused) this.#stop(url, frameId);
    else if (url.startsWith("http")) this.#tab.cover(url).catch(this.#outcome.reject);
    return !isRefused;
  }

  /** @param {string} url @param {number} frameId */
  #refuses(url, frameId) {
    return this.#tab.guard.refuses(url) || (frameId === 0 && this.#tab.guard.fencesOff(url));
  }

  /** @param {string} url @param {number} frameId */
  #stop(url, frameId) {
    const stopped = new Stopped(url);
    if (frameId === 0) return this.#outcome.reject(stopped);
    const check = async () => {
      if (this.#over) return;
      const probe = { target: { tabId: this.#tab.id }, injectImmediately: true, func: isBlank };
      const [top] = await chrome.scripting.executeScript(probe).catch(() => []);
      if (top?.result && !this.#tab.traffic.open.size && this.#readers.size === 1) this.#outcome.reject(stopped);
      else setTimeout(check, ONLY_FRAME_MS);
    };
    if (!this.#stoppedFrames.size) setTimeout(check, ONLY_FRAME_MS);
    this.#stoppedFrames.add(stopped.origin);
  }

  /** @param {BridgeError} error */
  #failIfStranded(error) {
    const check = async () => {
      const hasReader = () => this.#tab.ports.has(this.#readers.get(0));
      if (this.#over || hasReader()) return;
      const tab = await chrome.tabs.get(this.#tab.id).catch(() => null);
      if (tab && tab.status !== "loading" && !hasReader()) this.#outcome.reject(error);
    };
    if (!this.#over) setTimeout(check, STRANDED_MS);
  }

  /** @param {any} message @param {chrome.runtime.Port} port */
  #onMessage(message, port) {
    const isTop = port.sender.frameId === 0;
    switch (message.op) {
      case "requests":
        return this.#reportRequests(port);
      case "expect":
        return this.#parents.set(message.token, port);
      case "frame":
        this.#accountedFor.add(port.sender.frameId);
        return this.#send(this.#parents.get(message.token), message);
      case "seal":
        return isTop && this.#seal.apply().then((isSealed) => this.#send(port, { op: "sealed", isSealed }));
      case "kept-out":
        return this.#seal.keptOut++;
      case "start":
        return isTop && (this.#start = this.#response(message));
      case "leaving":
        return isTop && (this.#departed = this.#response(message));
      case "page":
        return isTop && this.#finish(message, port.sender.origin);
      case "failed":
        return isTop && this.#outcome.reject(new BridgeError(message.code, message.cause));
    }
  }

  /** @param {chrome.runtime.Port} port */
  #reportRequests(port) {
    const { frameId, documentId, origin } = port.sender;
    const { open, arrived } = this.#tab.traffic;
    const requests = [];
    for (const { url, type, start, arrivedAt, ...request } of [...open.values(), ...arrived.slice(-MAX_ARRIVED)]) {
      const kind = type.endsWith("_frame") ? "document" : type;
      // The frame's previous document may have left requests behind.
      const isCurrent = kind === "document" ? !arrivedAt : (request.documentId ?? documentId) === documentId;
      if ((request.frameId === frameId && isCurrent) || request.relayedFor === origin) {
        requests.push({ url, start, arrivedAt, kind });
      } else if (type === "sub_frame" && request.parentFrameId === frameId) {
        const mayAnswer = !arrivedAt || !this.#accountedFor.has(request.frameId);
        // Its scripts run some time after its bytes arrive: on a busy machine, long after.
        const ranAt = arrivedAt && this.#loadedAt.get(request.frameId);
        requests.push({ url, start, arrivedAt: ranAt, kind: "subframe", mayAnswer });
      }
    }
    if (requests.some(({ arrivedAt }) => !arrivedAt)) this.#waiting.add(port);
    this.#send(port, { op: "requests", requests });
  }

  #wakeWaiting() {
    for (const port of this.#waiting) this.#send(port, { op: "arrived" });
    this.#waiting.clear();
  }

  /** @param {any} page @param {string} origin */
  #finish(page, origin) {
    const [stopped] = this.#stoppedFrames;
    if (stopped && page.length === 0 && page.status < 400) return this.#outcome.reject(new Stopped(stopped));
    remember(origin, page.lessons);
    // Only the last origin's session storage can be emptied, and a busy page would hold up the next.
    if (this.#origins.size === 1 && page.finished && page.html !== undefined) this.leftShowing = page.shows;
    for (const [frameId, port] of this.#readers) if (frameId !== 0) this.#send(port, { op: "rest" });
    this.#outcome.resolve(this.#response(page));
  }

  /** @param {any} page @returns {PageResponse} */
  #response({ url, status, contentType, html, notes, drawings }) {
    return {
      url,
      status: status || this.#head?.status || 200,
      headers: this.#head?.headers ?? { "content-type": contentType },
      html,
      notes: [...notes, ...this.#seal.notes()],
      drawings,
      stoppedFrames: [...this.#stoppedFrames],
    };
  }

  /** @param {URL} url */
  #timeout(url) {
    const navigating = [...this.#tab.traffic.open.values()].find(({ type }) => type === "main_frame");
    if (navigating) return new NoAnswer(navigating.url);
    return new BridgeError("tab_timeout", `the page on ${url.host} did not settle within ${PAGE_MS / 1000} s`);
  }

  /** @param {chrome.runtime.Port | undefined} port @param {object} message */
  #send(port, message) {
    if (this.#tab.ports.has(port)) port.postMessage(message);
  }
}
