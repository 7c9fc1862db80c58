/** One request with no tab, with the user's cookies if asked. */

import { requireAccess } from "./access.js";
import { BridgeError, networkError, tooLarge, webUrl } from "./errors.js";
import { passRule, Stopped } from "./guard.js";
import { MAX_PAGE_BYTES, PAGE_MS } from "./limits.js";
import { withRules } from "./session-rules.js";

const ERROR_REPORT_MS = 1000;
const MAX_REDIRECTS = 20;

/**
 * @typedef {object} PageResponse
 * @property {string} url
 * @property {number} status
 * @property {Record<string, string>} headers
 * @property {string} [html]
 * @property {string} [base64]
 * @property {string[]} notes
 * @property {string[]} [stoppedFrames]
 * @property {object[]} [pictures] see pictures.js
 */

/** @typedef {import("./guard.js").Guard} Guard */
/** @typedef {RequestInit & {method: string, headers: Headers, signal: AbortSignal}} Options */

/**
 * @param {{url: string, method?: string, headers?: Record<string, string>, body?: ?string, cookies?: boolean}} request
 * @param {Guard} guard
 * @param {AbortSignal} signal
 * @returns {Promise<PageResponse>}
 */
export async function fetchResponse({ url, method, headers, body, cookies }, guard, signal) {
  const target = webUrl(url);
  const deadline = AbortSignal.timeout(PAGE_MS);
  await Promise.all([requireAccess(target.href), guard.coverFetches()]);
  try {
    return await send(target, guard, {
      method: method ?? "GET",
      headers: new Headers(headers),
      body,
      credentials: cookies ? "include" : "omit",
      signal: AbortSignal.any([signal, deadline]),
    });
  } catch (error) {
    if (!deadline.aborted) throw error;
    throw new BridgeError("timeout", `${target.host} did not answer within ${PAGE_MS / 1000} s`);
  }
}

/** @param {URL} target @param {Guard} guard @param {Options} options @returns {Promise<PageResponse>} */
async function send(target, guard, options, hops = 0) {
  // fetch() refuses a URL that holds credentials.
  if (target.username) options.headers.set("authorization", basicAuthorization(target));
  target.username = target.password = "";
  // A fragment is never sent. It exempts this request from `relayedFileRules`, which are meant for a tab.
  target.hash = guard.fetchMark;
  const request = new Request(target, options);
  const rules = [
    ...guard.rulesForFetches(),
    ...(request.method !== "GET" && !hops ? [ownOriginRule(target)] : []),
    ...(guard.needsPass(target.href) ? [passRule(target, request.method)] : []),
  ];
  const watch = watchForFailure(target.href);
  let failure;
  try {
    const response = await withRules(rules, () => fetch(request));
    if (guard.refuses(response.url)) throw new Stopped(response.url);
    const base64 = await toBase64(await readBounded(response));
    return {
      url: response.url,
      status: response.status,
      headers: Object.fromEntries(response.headers),
      base64,
      notes: [],
    };
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    failure = await watch.explain();
  } finally {
    watch.stop();
  }
  const { url, error, method, isRedirected } = failure;
  if (guard.refuses(url) || (isRedirected && guard.fencesOff(url))) throw new Stopped(url);
  await requireAccess(url);
  if (!isRedirected || error !== "net::ERR_BLOCKED_BY_CLIENT" || !guard.needsPass(url)) throw networkError(url, error);
  // A loopback URL redirected to another, which our rules blocked. Fetch that one with a pass of its own.
  if (hops === MAX_REDIRECTS) throw networkError(url, "ERR_TOO_MANY_REDIRECTS");
  const next = new URL(url);
  if (next.origin !== target.origin) options.headers.delete("authorization");
  return send(next, guard, { ...options, method, body: method === request.method ? options.body : null }, hops + 1);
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

/** fetch() says only "Failed to fetch"; webRequest knows where and why.
 * @param {string} url */
function watchForFailure(url) {
  /** @type {PromiseWithResolvers<{url: string, error: string, method?: string, isRedirected?: boolean}>} */
  const { promise, resolve } = Promise.withResolvers();
  const redirected = new Set();
  const isOurs = (/** @type {any} */ details) =>
    redirected.has(details.requestId) || (details.initiator === location.origin && details.url === url);
  let latest = url;
  const onRedirect = (/** @type {any} */ details) => {
    if (!isOurs(details)) return;
    redirected.add(details.requestId);
    if (details.redirectUrl.startsWith("http")) latest = details.redirectUrl;
  };
  const onError = (/** @type {any} */ details) => {
    if (!isOurs(details) || details.error === "net::ERR_ABORTED") return;
    resolve({ ...details, isRedirected: redirected.has(details.requestId) });
  };
  const filter = { urls: ["<all_urls>"], tabId: chrome.tabs.TAB_ID_NONE };
  chrome.webRequest.onBeforeRedirect.addListener(onRedirect, filter);
  chrome.webRequest.onErrorOccurred.addListener(onError, filter);
  return {
    explain() {
      setTimeout(() => resolve({ url: latest, error: "ERR_FAILED" }), ERROR_REPORT_MS);
      return promise;
    },
    stop() {
      chrome.webRequest.onBeforeRedirect.removeListener(onRedirect);
      chrome.webRequest.onErrorOccurred.removeListener(onError);
    },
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
export function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
