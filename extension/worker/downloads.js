/** Network rules that keep whatever is not a page from becoming a download. */

import { ABOVE_FENCE } from "./guard.js";
import { exactly } from "./session-rules.js";

const PAGE_TYPES = ["text/html*", "application/xhtml+xml*"];
const TEXT_TYPE = "text/plain*";
// Rules cannot see a status. These headers mark a redirect or a sign-in challenge, which must go on whatever
// its content type; but a 200 or a 201 can carry them too.
const NOT_FINAL_HEADERS = ["location", "www-authenticate", "proxy-authenticate"].map((header) => ({ header }));
/** A priority above `passRule` of guard.js, which would otherwise switch these rules off. */
const ABOVE_PASSES = 20;
const ATTACHMENT = { header: "content-disposition", excludedValues: ["inline*", "filename*", ""] };

const set = (/** @type {string} */ header, /** @type {string} */ value) => ({ header, operation: "set", value });
const NO_SNIFFING = set("x-content-type-options", "nosniff");
const change = (/** @type {object[]} */ ...responseHeaders) => ({ type: "modifyHeaders", responseHeaders });
/** The browser shows plain text, where it would have saved the file. The body stays as it is. */
const AS_TEXT = [
  set("content-type", "text/plain"),
  NO_SNIFFING,
  { header: "content-disposition", operation: "remove" },
];

/** @param {object} action for an attachment, and for any content type but those that `pass`
 * @param {object} scope @param {string[]} pass @param {object[]} [unless] headers that exempt a response */
function forFiles(action, scope, pass, unless = []) {
  return [
    { responseHeaders: [ATTACHMENT], ...(unless.length && { excludedResponseHeaders: unless }) },
    { excludedResponseHeaders: [{ header: "content-type", values: pass }, ...unless] },
  ].map((condition) => ({ action, condition: { ...scope, ...condition } }));
}

const TOP = { resourceTypes: ["main_frame"] };
const FRAMES = { resourceTypes: ["sub_frame"] };
const FRAME_TYPES = [...PAGE_TYPES, TEXT_TYPE];

/** For our tabs. A file is blocked. One that may be a redirect or a sign-in challenge is shown as text instead. */
export const FILE_RULES = [
  ...forFiles({ type: "block" }, TOP, PAGE_TYPES, NOT_FINAL_HEADERS),
  ...forFiles(change(...AS_TEXT), TOP, PAGE_TYPES),
  // Chrome hides a frame that a rule blocks, so it gets a stand-in.
  ...forFiles({ type: "redirect", redirect: { url: "data:," } }, FRAMES, FRAME_TYPES, NOT_FINAL_HEADERS),
  // Keep a file that became text from showing, or its bytes would be read as the frame's content.
  ...forFiles(change(...AS_TEXT, set("content-security-policy", "frame-ancestors 'none'")), FRAMES, FRAME_TYPES),
  // The browser saves "plain text" that looks binary.
  {
    action: change(NO_SNIFFING),
    condition: { ...FRAMES, responseHeaders: [{ header: "content-type", values: [TEXT_TYPE] }] },
  },
];

/** Lets a response past the rules above. @param {object} condition */
export const allowRule = (condition) => ({ priority: ABOVE_FENCE + 1, action: { type: "allow" }, condition });

/** Makes a tab show a file as text, where the rules above would stop it. @param {object} scope */
export function showFileRules(scope) {
  return [
    allowRule(scope),
    ...forFiles(change(...AS_TEXT), scope, PAGE_TYPES).map((rule) => ({ ...rule, priority: ABOVE_FENCE + 2 })),
  ];
}

/**
 * A site's service worker fetches a tab's page outside any tab, where no rule can tell our request from the
 * user's own. So nothing is stopped, and JSON, which the browser shows, is not touched. `Vary: *` keeps a
 * changed response out of the service worker's cache.
 * @param {object} address the condition that picks our request
 */
function whenRelayed(address) {
  const scope = { ...address, tabIds: [chrome.tabs.TAB_ID_NONE], resourceTypes: ["xmlhttprequest"] };
  const rules = forFiles(change(...AS_TEXT, set("vary", "*")), scope, [...PAGE_TYPES, "application/json*"]);
  return rules.map((rule) => ({ ...rule, priority: ABOVE_PASSES }));
}

/** For a service worker that makes a request of its own for the address. @param {URL} url */
export const relayedFileRules = (url) => whenRelayed({ urlFilter: exactly(url) });

/** A navigation that a service worker passes on has this extension as its initiator, through any redirect.
 * So do the requests of fetch.js, which add a fragment so that this filter skips them. */
export const passedOnFileRules = () => whenRelayed({ initiatorDomains: [chrome.runtime.id], regexFilter: "^[^#]*$" });

/** Whether a top-level response with these headers is a file to the rules above.
 * @param {Record<string, string>} headers */
export function isFile(headers) {
  const isPage = /^(text\/html|application\/xhtml\+xml)/i.test(headers["content-type"] ?? "");
  return !isPage || !/^(inline|filename|$)/i.test(headers["content-disposition"] ?? "");
}
