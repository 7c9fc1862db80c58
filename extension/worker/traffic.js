/** The requests of one tab that could still change its text. Other tabs' requests never reach us. */

const TYPES = ["main_frame", "sub_frame", "script", "stylesheet", "xmlhttprequest"];

/**
 * @typedef {{url: string, type: string, start: number, frameId?: number, parentFrameId?: number, documentId?: string, relayedFor?: string}} Request
 * @typedef {{url: string, status: number, headers: Record<string, string>}} Head
 */

export class Traffic {
  /** @type {Map<string, Request>} */
  open = new Map();
  /** Scripts and frames that have arrived, but may not have run yet. @type {(Request & {arrivedAt: number})[]} */
  arrived = [];
  /** The latest top-level response. @type {?Head} */
  head = null;
  /** Called when a request ends. @type {() => void} */
  onArrived = () => {};
  /** Called with the target of each top-level redirect. @type {(url: string) => void} */
  onRedirect = () => {};
  /** Called when the browser would ask the user for a password. @type {(head: Head) => void} */
  onPasswordPrompt = () => {};
  /** @type {(() => void)[]} */
  #removers = [];

  /** @param {number} tabId */
  constructor(tabId) {
    const documents = { urls: ["<all_urls>"], tabId, types: ["main_frame"] };
    const { onHeadersReceived, onAuthRequired, onBeforeRedirect } = chrome.webRequest;
    this.#listen(onBeforeRedirect, ({ redirectUrl }) => this.onRedirect(redirectUrl), documents);
    this.#follow({ ...documents, types: TYPES });
    // A site's service worker fetches a page's imports in its stead, outside any tab.
    this.#follow({ urls: ["*://*/*.js*", "*://*/*.mjs*"], tabId: chrome.tabs.TAB_ID_NONE });
    this.#listen(onHeadersReceived, (details) => void (this.head = headOf(details)), documents, ["responseHeaders"]);
    this.#listen(
      onAuthRequired,
      (details) => void (details.isProxy || this.onPasswordPrompt(headOf(details))),
      documents,
      ["responseHeaders"],
    );
  }

  reset() {
    this.open.clear();
    this.arrived = [];
    this.head = null;
  }

  stop() {
    for (const remove of this.#removers) remove();
  }

  /** @param {chrome.webRequest.RequestFilter} filter */
  #follow(filter) {
    const onStart = (/** @type {any} */ details) => {
      const { requestId, tabId, url, type, frameId, parentFrameId, documentId, initiator, timeStamp: start } = details;
      if (type === "main_frame") this.head = null;
      const source =
        tabId < 0 ? { type: "script", relayedFor: initiator } : { type, frameId, parentFrameId, documentId };
      this.open.set(requestId, { url, start, ...source });
    };
    const onEnd = (/** @type {any} */ { requestId, timeStamp }) => {
      const request = this.open.get(requestId);
      if (!this.open.delete(requestId)) return;
      if (request.type === "script" || request.type === "sub_frame") this.arrived.push({ ...request, arrivedAt: timeStamp });
      this.onArrived();
    };
    this.#listen(chrome.webRequest.onBeforeRequest, onStart, filter);
    this.#listen(chrome.webRequest.onCompleted, onEnd, filter);
    this.#listen(chrome.webRequest.onErrorOccurred, onEnd, filter);
  }

  /** @param {chrome.events.Event<any>} event @param {(details: any) => void} listener @param {...unknown} options */
  #listen(event, listener, ...options) {
    event.addListener(listener, ...options);
    this.#removers.push(() => event.removeListener(listener));
  }
}

/** @param {chrome.webRequest.WebResponseHeadersDetails} details @returns {Head} */
function headOf({ url, statusCode, responseHeaders = [] }) {
  const headers = new Map();
  for (const { name, value = "" } of responseHeaders) {
    const key = name.toLowerCase();
    headers.set(key, headers.has(key) ? `${headers.get(key)}, ${value}` : value);
  }
  return { url, status: statusCode, headers: Object.fromEntries(headers) };
}
