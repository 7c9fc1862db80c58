/** The `fetch` operation: one request, with the user's cookies if asked. */

import { BridgeError, networkError, tooLarge, webUrl } from "./errors.js";
import { MAX_PAGE_BYTES, PAGE_MS } from "./limits.js";
import { withRule } from "./session-rules.js";

const ERROR_REPORT_MS = 200;

/**
 * @typedef {object} PageResponse
 * @property {string} url
 * @property {number} status
 * @property {Record<string, string>} headers
 * @property {string} [html]
 * @property {string} [base64]
 * @property {string[]} notes
 */

/**
 * @param {{url: string, method?: string, headers?: Record<string, string>, body?: ?string, cookies?: boolean}} request
 * @param {AbortSignal} signal
 * @returns {Promise<PageResponse>}
 */
export async function fetchResponse({ url, method, headers, body, cookies }, signal) {
  const target = webUrl(url);
  // fetch() refuses a URL that holds credentials.
  const login = target.username && { authorization: basicAuthorization(target) };
  target.username = target.password = target.hash = "";
  const deadline = AbortSignal.timeout(PAGE_MS);
  const request = new Request(target, {
    method: method ?? "GET",
    headers: { ...login, ...headers },
    body,
    credentials: cookies ? "include" : "omit",
    signal: AbortSignal.any([signal, deadline]),
  });
  const failure = watchForFailure(target.href);
  try {
    const send = () => fetch(request);
    const response = await (request.method === "GET" ? send() : withRule(ownOriginRule(target), send));
    const base64 = await toBase64(await readBounded(response));
    return {
      url: response.url,
      status: response.status,
      headers: Object.fromEntries(response.headers),
      base64,
      notes: [],
    };
  } catch (error) {
    if (error instanceof BridgeError || signal.aborted) throw error;
    if (deadline.aborted) throw new BridgeError("timeout", `${target.host} did not answer within ${PAGE_MS / 1000} s`);
    throw await failure.explain();
  } finally {
    failure.stop();
  }
}

/** Sites refuse a POST whose `Origin` is an extension. The rule matches this worker's requests alone.
 * @param {URL} url */
function ownOriginRule({ origin }) {
  const set = (/** @type {string} */ header, /** @type {string} */ value) => ({ header, operation: "set", value });
  return {
    action: { type: "modifyHeaders", requestHeaders: [set("origin", origin), set("referer", `${origin}/`)] },
    condition: {
      urlFilter: `|${origin}/`,
      initiatorDomains: [chrome.runtime.id],
      tabIds: [chrome.tabs.TAB_ID_NONE],
      resourceTypes: ["xmlhttprequest"],
      excludedRequestMethods: ["get"],
    },
  };
}

/** @param {URL} url */
function basicAuthorization({ username, password }) {
  const bytes = `${username}:${password}`.replace(/%([\da-f]{2})/gi, (_, hex) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  return `Basic ${btoa(bytes)}`;
}

/** fetch() says only "Failed to fetch"; webRequest knows why.
 * @param {string} url */
function watchForFailure(url) {
  const { promise, resolve } = Promise.withResolvers();
  let latest = networkError(url, "ERR_FAILED");
  const listener = (/** @type {chrome.webRequest.WebResponseErrorDetails} */ details) => {
    if (details.initiator !== location.origin || details.error === "net::ERR_ABORTED") return;
    // After a redirect the failing URL is not ours, so another one serves if ours is never reported.
    latest = networkError(details.url, details.error);
    if (details.url === url) resolve(latest);
  };
  chrome.webRequest.onErrorOccurred.addListener(listener, { urls: ["<all_urls>"], tabId: chrome.tabs.TAB_ID_NONE });
  return {
    explain() {
      setTimeout(() => resolve(latest), ERROR_REPORT_MS);
      return promise;
    },
    stop: () => chrome.webRequest.onErrorOccurred.removeListener(listener),
  };
}

/** @param {Response} response @returns {Promise<Blob>} */
async function readBounded(response) {
  const declared = Number(response.headers.get("content-length"));
  const chunks = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (Math.max(size, declared) > MAX_PAGE_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return new Blob(chunks);
}

/** @param {Blob} blob @returns {Promise<string>} */
function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
