/** What the browser must do for our tabs, and for no others: network rules and early scripts. */

import { FILE_RULES, passedOnFileRules } from "./downloads.js";
import { ABOVE_FENCE, hostOf } from "./guard.js";
import { CAPTURE_SCRIPTS, READINESS_SCRIPTS, SHIM_SCRIPTS } from "./scripts.js";
import { RuleSet } from "./session-rules.js";

const WEB_PAGES = ["http://*/*", "https://*/*"];
const BLOCK = { type: "block" };
const BLANK_IMAGE = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";
const redirectTo = (/** @type {string} */ url) => ({ type: "redirect", redirect: { url } });

const RULES = [
  // Chrome hides an image or frame that a rule blocks, so those get a stand-in instead.
  { action: redirectTo(BLANK_IMAGE), condition: { resourceTypes: ["image"] } },
  { action: BLOCK, condition: { resourceTypes: ["font", "media", "object", "ping"] } },
  ...FILE_RULES,
  // The mark that readiness/reader.js looks for.
  {
    action: {
      type: "modifyHeaders",
      responseHeaders: [{ header: "server-timing", operation: "append", value: "web2md" }],
    },
    condition: { resourceTypes: ["main_frame", "sub_frame"] },
  },
];

/** @type {boolean | undefined} unknown at first, since scripts outlive the worker that registered them */
let registered;

const tabRules = new RuleSet();

/** Makes the rules apply to exactly these tabs. With none, nothing of ours runs in any page.
 * Calls must not overlap.
 * @param {{id: number, guard: import("./guard.js").Guard, sites: Set<string>}[]} tabs */
export async function applyTo(tabs) {
  const wanted = tabs.length > 0;
  const tabIds = tabs.map(({ id }) => id);
  const forTabs = ({ action, condition }) => ({ priority: ABOVE_FENCE, action, condition: { ...condition, tabIds } });
  const rules = wanted ? [...RULES.map(forTabs), ...passedOnFileRules()] : [];
  const theirs = wanted ? (await chrome.tabs.query({ url: WEB_PAGES })).filter(({ id }) => !tabIds.includes(id)) : [];
  const spared = [...new Set(theirs.filter(({ url }) => url).map(({ url }) => hostOf(url)))];
  for (const alike of Map.groupBy(tabs, ({ guard }) => guard.key).values()) {
    const [{ guard }] = alike;
    const sites = [...new Set(alike.flatMap((tab) => [...tab.sites]))];
    rules.push(...guard.rulesForTabs(alike.map(({ id }) => id)), ...guard.rulesForServiceWorkers(sites, spared));
  }
  await Promise.all([
    tabRules.replace(rules),
    wanted === registered || (wanted ? registerScripts() : chrome.scripting.unregisterContentScripts()),
  ]);
  registered = wanted;
}

function registerScripts() {
  const everywhere = {
    matches: WEB_PAGES,
    allFrames: true,
    matchOriginAsFallback: true,
    runAt: "document_start",
    persistAcrossSessions: false,
  };
  return chrome.scripting.registerContentScripts([
    { ...everywhere, id: "shims", world: "MAIN", js: SHIM_SCRIPTS },
    { ...everywhere, id: "page", js: [...CAPTURE_SCRIPTS, ...READINESS_SCRIPTS] },
  ]);
}
