/** The `fetch` operation. The proof that a user has passed a bot check is often a partitioned cookie, such as
 * Cloudflare's `cf_clearance`, which the browser sends only from a tab of that site. */

import { showFileRules } from "./downloads.js";
import { tooLarge } from "./errors.js";
import { fetchResponse } from "./fetch.js";
import { MAX_PAGE_BYTES, PAGE_MS } from "./limits.js";
import { readInTab } from "./reading.js";

/** The page to open for a tab on the site: it is small, has no side effect, and works even as a 404. */
const QUIET_PATH = "/robots.txt";
/** How long that page may take: enough for a bot check that passes with no click. */
const LOAD_MS = 9000;

/** @type {typeof fetchResponse} */
export async function fetchPastChallenge(request, guard, signal) {
  const response = await fetchResponse(request, guard, signal);
  const isChallenge = response.headers["cf-mitigated"] === "challenge" || "x-amzn-waf-action" in response.headers;
  if (!isChallenge || !request.cookies) return response;
  const { method = "GET", body = null } = request;
  const isSameOrigin = new URL(response.url).origin === new URL(request.url).origin;
  if (!isSameOrigin && method !== "GET") return response;
  const url = method === "GET" ? response.url : request.url;
  const init = { method, body, headers: isSameOrigin ? request.headers : {} };
  const use = async (/** @type {number} */ tabId) => {
    const args = [url, JSON.stringify(init), MAX_PAGE_BYTES, PAGE_MS];
    const call = chrome.scripting.executeScript({ target: { tabId }, injectImmediately: true, func: fetchHere, args });
    // A page that hangs would never answer.
    const end = AbortSignal.any([signal, AbortSignal.timeout(PAGE_MS)]);
    const [{ result }] = await Promise.race([
      call,
      new Promise((_, reject) => (end.onabort = () => reject(end.reason))),
    ]);
    return result;
  };
  const job = { deadline: Date.now() + LOAD_MS, guard: guard.withoutFence(), signal };
  // If the tab fails too, return the first response, which is then reported as a bot check.
  const repeated = await readInTab(new URL(QUIET_PATH, response.url), job, { rules: showFileRules, use }).catch(
    () => null,
  );
  if (repeated?.isTooLarge) throw tooLarge();
  return repeated ?? response;
}

/** Runs in the tab, apart from the page's scripts. It cannot leave the origin, which the guard has admitted.
 * @param {string} url @param {string} init as JSON @param {number} maxBytes @param {number} ms */
async function fetchHere(url, init, maxBytes, ms) {
  const response = await fetch(url, { ...JSON.parse(init), mode: "same-origin", signal: AbortSignal.timeout(ms) });
  const chunks = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    if ((size += chunk.length) > maxBytes) return { isTooLarge: true };
    chunks.push(chunk);
  }
  const reader = new FileReader();
  reader.readAsDataURL(new Blob(chunks));
  await new Promise((resolve) => (reader.onloadend = resolve));
  const base64 = reader.result.split(",")[1] ?? "";
  return {
    url: response.url,
    status: response.status,
    headers: Object.fromEntries(response.headers),
    base64,
    notes: [],
  };
}
