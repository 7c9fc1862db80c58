/** Before `expand` clicks, stops a tab from sending anything that could change a site. See docs/security.md. */

import { hostOf, isWithin } from "./guard.js";
import { RuleSet } from "./session-rules.js";

/** Above every other rule, so that nothing makes an exception. */
const PRIORITY = 100;
/** A closed page's last requests can leave after its tab has gone. */
const LINGER_MS = 2000;
const EVERY_TYPE = Object.values(chrome.declarativeNetRequest.ResourceType);

/** Runs in each document of the tab. @returns {{isSealed: boolean, servedHost: string}} */
function sealDocument() {
  globalThis.startReader?.();
  let isSealed = false;
  performance.addEventListener("web2md:sealed", () => (isSealed = true), { once: true });
  performance.dispatchEvent(new CustomEvent("web2md:seal"));
  try {
    return { isSealed, servedHost: navigator.serviceWorker?.controller ? new URL(origin).hostname : "" };
  } catch {
    return { isSealed, servedHost: "" }; // a sandboxed frame has no service worker
  }
}

/** Runs in each document's own world, unless its sandbox bars scripts. Such a frame, and one that is still empty,
 * has no shims to seal, and can send nothing. */
function hasScripts() {
  return document.URL !== "about:blank" || document.scripts.length > 0;
}

export class Seal {
  /** How many requests and messages were stopped. */
  keptOut = 0;
  /** Why the tab could not be sealed, if it could not. */
  #obstacle = "";
  #tab;

  /** @param {import("./tabs.js").OwnedTab} tab */
  constructor(tab) {
    this.#tab = tab;
  }

  /** It lasts until the tab is gone. @returns {Promise<boolean>} whether it is safe to click */
  async apply() {
    this.#tab.isSealed = true;
    this.#obstacle = await this.#close().catch(() => "the tab could not be kept from changing the site");
    return !this.#obstacle;
  }

  /** @returns {string[]} */
  notes() {
    if (this.#obstacle) return [`expand clicked nothing, because ${this.#obstacle}.`];
    if (!this.keptOut) return [];
    const stopped = this.keptOut > 1 ? `${this.keptOut} requests or messages` : "1 request or message";
    return [`Not read: any answer to ${stopped} that expand stopped, since only GET and HEAD may leave while it clicks.`];
  }

  /** @returns {Promise<string>} the obstacle, if there is one */
  async #close() {
    const { id: tabId, sites, gone } = this.#tab;
    const open = await chrome.tabs.query({ url: ["http://*/*", "https://*/*"] });
    // Shared and service workers send outside any tab, and serve the user's tabs too, which must keep working.
    const isTheirs = (/** @type {chrome.tabs.Tab} */ { id, mutedInfo }) =>
      id !== tabId && !(mutedInfo?.muted && mutedInfo.extensionId === chrome.runtime.id);
    const spared = open.filter((tab) => tab.url && isTheirs(tab)).map(({ url }) => hostOf(url));
    const initiatorDomains = [...sites].filter((site) => site && !spared.includes(site));
    const excludedInitiatorDomains = spared.filter((host) => isWithin(host, initiatorDomains));
    const workers = { tabIds: [chrome.tabs.TAB_ID_NONE], initiatorDomains, excludedInitiatorDomains };
    const conditions = [{ tabIds: [tabId] }, ...(initiatorDomains.length ? [workers] : [])].flatMap((scope) => [
      { ...scope, resourceTypes: EVERY_TYPE, excludedRequestMethods: ["get", "head"] },
      { ...scope, resourceTypes: ["websocket", "webtransport"] },
    ]);

    const rules = new RuleSet();
    const count = (/** @type {any} */ { error, method, type }) => {
      const isStopped = type === "websocket" || (!/^(GET|HEAD)$/.test(method) && type !== "ping");
      if (isStopped && error === "net::ERR_BLOCKED_BY_CLIENT") this.keptOut++;
    };
    chrome.webRequest.onErrorOccurred.addListener(count, { urls: ["<all_urls>"], tabId });
    gone.promise.then(() => {
      chrome.webRequest.onErrorOccurred.removeListener(count);
      setTimeout(() => rules.replace([]), LINGER_MS);
    });
    await rules.replace(conditions.map((condition) => ({ priority: PRIORITY, action: { type: "block" }, condition })));

    const everywhere = { target: { tabId, allFrames: true }, injectImmediately: true };
    const documents = await chrome.scripting.executeScript({ ...everywhere, func: sealDocument });
    const probes = await chrome.scripting.executeScript({ ...everywhere, world: "MAIN", func: hasScripts });
    const scriptless = probes.filter(({ result }) => !result).map(({ documentId }) => documentId);
    const isOpen = (/** @type {any} */ { documentId, result }) => !result?.isSealed && !scriptless.includes(documentId);
    if (documents.some(isOpen)) return "a frame could not be kept from changing its site";
    const isShared = documents.some(({ result }) => spared.includes(result?.servedHost));
    return isShared ? "one of the user's tabs shares this site's service worker. Close that tab and ask again" : "";
  }
}
