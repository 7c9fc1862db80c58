/** What the browser must do for our tabs, and for no others: network rules and early scripts. */

/** Run in the page's own world, where they wake it and watch its work. */
const WAKE_SCRIPTS = ["shared", "timers", "work", "observers", "manners", "start"].map((name) => `wake/${name}.js`);
/** Turn a document into HTML without changing it. */
const CAPTURE_SCRIPTS = ["sight", "openable", "markup", "gauge", "capture"].map((name) => `page/${name}.js`);
/** Decide when to capture, in our own tabs. */
const AGENT_SCRIPTS = ["clock", "activity", "pending", "settle", "rows", "explore", "frames", "agent"].map((name) => `page/${name}.js`);

const PAGE_TYPES = ["text/html*", "application/xhtml+xml*"];
// Redirects and sign-in challenges come with any content type, and are not the final answer.
const NOT_FINAL = ["location", "www-authenticate", "proxy-authenticate"].map((header) => ({ header }));
const BLOCK = { type: "block" };
const DOCUMENTS = ["main_frame", "sub_frame"];
const BLANK_IMAGE = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";

const RULES = [
  // A stand-in, not an error: pages wait for images to load, and replace those that fail.
  { action: { type: "redirect", redirect: { url: BLANK_IMAGE } }, condition: { resourceTypes: ["image"] } },
  { action: BLOCK, condition: { resourceTypes: ["font", "media", "object", "ping"] } },
  // Whatever is not a page could start a download.
  {
    action: BLOCK,
    condition: {
      resourceTypes: DOCUMENTS,
      responseHeaders: [{ header: "content-disposition", excludedValues: ["inline*", "filename*", ""] }],
      excludedResponseHeaders: NOT_FINAL,
    },
  },
  blockOtherTypes("main_frame", PAGE_TYPES),
  blockOtherTypes("sub_frame", [...PAGE_TYPES, "text/plain*"]),
  // The mark that page/agent.js looks for.
  {
    action: { type: "modifyHeaders", responseHeaders: [{ header: "server-timing", operation: "append", value: "web2md" }] },
    condition: { resourceTypes: DOCUMENTS },
  },
];

/** @param {string} resourceType @param {string[]} values */
function blockOtherTypes(resourceType, values) {
  return {
    action: BLOCK,
    condition: { resourceTypes: [resourceType], excludedResponseHeaders: [{ header: "content-type", values }, ...NOT_FINAL] },
  };
}

/** Whether the rules above stop a top-level response with these headers.
 * @param {Record<string, string>} headers */
export function isFile(headers) {
  const isPage = /^(text\/html|application\/xhtml\+xml)/i.test(headers["content-type"] ?? "");
  return !isPage || !/^(inline|filename|$)/i.test(headers["content-disposition"] ?? "");
}

/** @type {boolean | undefined} unknown at first, since scripts outlive the worker that registered them */
let registered;

/** Makes the rules apply to exactly these tabs. With none, nothing of ours runs in any page.
 * Calls must not overlap.
 * @param {number[]} tabIds */
export async function applyTo(tabIds) {
  const wanted = tabIds.length > 0;
  const rules = RULES.map(({ action, condition }, index) => ({ id: index + 1, action, condition: { ...condition, tabIds } }));
  await Promise.all([
    chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: rules.map(({ id }) => id), addRules: wanted ? rules : [] }),
    wanted === registered || (wanted ? registerScripts() : chrome.scripting.unregisterContentScripts()),
  ]);
  registered = wanted;
}

function registerScripts() {
  const everywhere = {
    matches: ["http://*/*", "https://*/*"],
    allFrames: true,
    matchOriginAsFallback: true,
    runAt: "document_start",
    persistAcrossSessions: false,
  };
  return chrome.scripting.registerContentScripts([
    { ...everywhere, id: "wake", world: "MAIN", js: WAKE_SCRIPTS },
    { ...everywhere, id: "page", js: [...CAPTURE_SCRIPTS, ...AGENT_SCRIPTS] },
  ]);
}
