/** Takes the calls of the popup and the dashboard, and passes them to the host. */

import { withoutCredentials } from "./credentials.js";
import { BridgeError, tooLarge } from "./errors.js";
import { callHost } from "./host.js";
import { MAX_PAGE_BYTES } from "./limits.js";
import { CAPTURE_SCRIPTS } from "./scripts.js";

const TAB_ANSWER_MS = 10_000;

/** Call at the worker's top level. */
export function servePages() {
  chrome.runtime.onMessage.addListener((message, sender, respond) => {
    // A content script has our id too, but the origin of the site that it runs in.
    if (sender.origin !== location.origin || !sender.url?.startsWith(chrome.runtime.getURL("ui/"))) return false;
    perform(message).then(
      (result) => respond({ result }),
      (error) => respond({ error: { code: error.code ?? "internal_error", message: error.message } }),
    );
    return true;
  });
}

/** @param {{name: string, args: any}} call */
async function perform({ name, args }) {
  return callHost(name, name === "convert" ? await captureTab(args.tabId) : args);
}

/** @param {number} tabId one of the user's own tabs */
async function captureTab(tabId) {
  const run = async (/** @type {object} */ what) =>
    (await chrome.scripting.executeScript({ target: { tabId }, injectImmediately: true, ...what }))[0].result;
  // The browser shows us only a web page's address. An injection into view-source: would never end.
  const { url = "" } = await chrome.tabs.get(tabId);
  if (!url.startsWith("http")) throw new BridgeError("not_scriptable", "the tab shows no web page");
  let page;
  try {
    const isNew = await Promise.race([run({ func: () => typeof Capture !== "function" }), silence()]);
    if (isNew) await run({ files: CAPTURE_SCRIPTS });
    page = await run({ func: captureDocument });
  } catch (error) {
    throw error instanceof BridgeError ? error : new BridgeError("not_scriptable", error.message);
  }
  if (!page) throw new BridgeError("not_scriptable", "the tab shows no web page");
  if (page.html.length > MAX_PAGE_BYTES) throw tooLarge();
  const { profile } = await chrome.storage.local.get("profile");
  return { ...withoutCredentials(page, new URL(url)), profile: profile.slice(0, 8) };
}

/** A page runs no script of ours while it shows a dialog or hangs. @returns {Promise<never>} */
function silence() {
  const error = new BridgeError("tab_silent", "the page does not answer");
  return new Promise((_, reject) => setTimeout(reject, TAB_ANSWER_MS, error));
}

/* global Capture */
/** Runs in the tab, so it can use nothing of this module. */
function captureDocument() {
  if (document.contentType === "application/pdf") return null;
  const capture = new Capture();
  const html = Capture.fillSlots(capture.page(), capture.frames.map(Capture.unread));
  const notes = [...capture.notes];
  if (capture.frames.length) notes.push(Capture.notRead("the page's frames."));
  if (document.readyState === "loading") notes.push(Capture.notRead("what the page was still loading."));
  // The status is that of the address first loaded, which an app may have left since.
  const [loaded] = performance.getEntriesByType("navigation");
  const isSamePage = loaded?.name.split("#")[0] === location.href.split("#")[0];
  return { url: location.href, status: (isSamePage && loaded.responseStatus) || 200, html, notes };
}
