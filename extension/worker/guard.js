/** Which hosts the reading of a page may reach. The native host sends the lists (web2md/config/host_lists.py),
 * and this turns them into the browser's network rules. */

import { exactly, RuleSet } from "./session-rules.js";

/**
 * @typedef {{domains: string[], exceptions?: string[], patterns: string[]}} HostSet
 *   a domain covers its subdomains, but for the exceptions; a pattern is a whole host
 * @typedef {{allow: string[], never: HostSet, loopback: HostSet, isLocal: boolean}} Tables
 * @typedef {{within: string, never: string[]}} Fence where a crawl's page may lead, as in web2md/core/http.py
 */

// These outrank setup.js's rules. A pass (see `passRule`) outranks the block on loopback, but not the host lists.
const [LOOPBACK_PRIORITY, PASS_PRIORITY, LIST_PRIORITY] = [10, 11, 12];
/** The rule that lets a tab go within its fence would switch off any lower rule for pages. */
export const ABOVE_FENCE = 3;
const EVERY_TYPE = Object.values(chrome.declarativeNetRequest.ResourceType);
const NO_TAB = [chrome.tabs.TAB_ID_NONE];
const OWN_FETCHES = { tabIds: NO_TAB, initiatorDomains: [chrome.runtime.id], resourceTypes: ["xmlhttprequest"] };

const fetchRules = new RuleSet();

/** Ends a reading that was led to a refused host. The native host words the error. */
export class Stopped extends Error {
  /** @param {string} url */
  constructor(url) {
    super("stopped");
    this.origin = new URL(url).origin;
  }
}

export class Guard {
  #tables;
  #fence;

  /** @param {Tables} tables @param {?Fence} [fence] */
  constructor(tables, fence) {
    this.#tables = tables;
    this.#fence = fence;
    /** Equal for guards with the same lists. */
    this.key = JSON.stringify([tables, fence ?? null]);
  }

  /** Whether a document or a fetch may not go here. @param {string} url */
  refuses(url) {
    if (!/^https?:/.test(url)) return false;
    const { allow, never, loopback, isLocal } = this.#tables;
    const host = hostOf(url);
    const isAllowed = allow.length === 0 || isWithin(host, allow);
    return includesHost(never, host) || !isAllowed || (!isLocal && includesHost(loopback, host));
  }

  withoutFence() {
    return new Guard(this.#tables);
  }

  /** Whether a fetch or a tab itself, unlike its frames, may not go here. @param {string} url */
  fencesOff(url) {
    if (!this.#fence || !/^https?:\/\/[^/]*\//.test(url)) return false; // a bare origin says too little
    const address = Object.assign(new URL(url), { username: "", password: "", hash: "" }).href;
    return !address.startsWith(this.#fence.within) || this.#fence.never.some((each) => RegExp(each, "i").test(address));
  }

  /** @param {number[]} tabIds */
  rulesForTabs(tabIds) {
    const documents = { tabIds, resourceTypes: ["main_frame", "sub_frame"] };
    return [
      ...this.#listRules({ tabIds, resourceTypes: EVERY_TYPE }, documents),
      ...(this.#tables.isLocal ? [] : blocking(this.#tables.loopback, documents, LOOPBACK_PRIORITY)),
      ...(this.#fence ? fenceRules(this.#fence, { tabIds, resourceTypes: ["main_frame"] }) : []),
    ];
  }

  /** A site's service worker makes its requests outside any tab, so they are known only by their site.
   * @param {string[]} sites those open in our tabs
   * @param {string[]} spared those open in the user's tabs, which share the service worker and must keep working */
  rulesForServiceWorkers(sites, spared) {
    const { never } = this.#tables;
    const initiatorDomains = sites.filter((site) => site && !spared.includes(site));
    if (!initiatorDomains.length) return [];
    const excludedInitiatorDomains = [...never.domains, ...spared.filter((host) => isWithin(host, initiatorDomains))];
    const scope = { tabIds: NO_TAB, initiatorDomains, excludedInitiatorDomains, resourceTypes: EVERY_TYPE };
    return blocking(never, scope, LIST_PRIORITY);
  }

  /** Applies the lists to the worker's own fetches. No rule can tell one fetch from another, so the newest
   * lists apply to all of them, and loopback is blocked for all, except at an address that has a pass. */
  coverFetches() {
    const loopback = blocking(this.#tables.loopback, OWN_FETCHES, LOOPBACK_PRIORITY);
    return fetchRules.replace([...this.#listRules(OWN_FETCHES, OWN_FETCHES), ...loopback]);
  }

  /** The fragment for a fetch. Redirects inherit it, so rules can spare the fetches that are not a crawl's. */
  get fetchMark() {
    return this.#fence ? "web2md" : "web2md!";
  }

  rulesForFetches() {
    const unspared = (/** @type {string} */ pattern) => ({ ...OWN_FETCHES, regexFilter: `(${pattern}).*[^!]$` });
    return (this.#fence?.never ?? []).map((pattern) => block(unspared(pattern), ABOVE_FENCE));
  }

  /** Whether the worker may fetch this, but only with a pass. @param {string} url */
  needsPass(url) {
    return includesHost(this.#tables.loopback, hostOf(url)) && !this.refuses(url);
  }

  /** @param {object} requests the scope of `never` @param {object} documents the scope of `allow` */
  #listRules(requests, documents) {
    const { allow, never } = this.#tables;
    const outside = { ...documents, urlFilter: "|http", excludedRequestDomains: allow };
    return [...blocking(never, requests, LIST_PRIORITY), ...(allow.length ? [block(outside, LIST_PRIORITY)] : [])];
  }
}

/** A pass: lets the worker fetch one loopback address. @param {URL} url @param {string} method */
export function passRule(url, method) {
  const only = { urlFilter: exactly(url), requestDomains: [hostOf(url.href)], requestMethods: [method.toLowerCase()] };
  return { priority: PASS_PRIORITY, action: { type: "allow" }, condition: { ...OWN_FETCHES, ...only } };
}

/** @param {string} url */
export const hostOf = (url) => new URL(url).hostname.replace(/\.+$/, "");

/** @param {string} host @param {string[]} domains */
export const isWithin = (host, domains) => domains.some((domain) => host === domain || host.endsWith(`.${domain}`));

/** @param {HostSet} set @param {string} host */
const includesHost = ({ domains, exceptions = [], patterns }, host) =>
  (isWithin(host, domains) && !isWithin(host, exceptions)) || new RegExp(`^(?:${patterns.join("|")})$`).test(host);

/** @param {object} condition @param {number} priority */
const block = (condition, priority) => ({ priority, action: { type: "block" }, condition });

/** @param {HostSet} set @param {object} scope @param {number} priority */
function blocking({ domains, exceptions = [], patterns }, scope, priority) {
  const byPattern = patterns.map((host) => ({
    regexFilter: `^[a-z]+://(?:[^/]*@)?${host}(?::\\d+)?/`,
    isUrlFilterCaseSensitive: true,
  }));
  const byDomain = { requestDomains: domains, excludedRequestDomains: exceptions };
  return [byDomain, ...byPattern].map((hosts) => block({ ...scope, ...hosts }, priority));
}

/** @param {Fence} fence @param {object} scope */
function fenceRules({ within, never }, scope) {
  const inside = { ...scope, urlFilter: `|${within.replace(/[|^]/g, "*")}` };
  const bounds = [
    block({ ...scope, urlFilter: "|http" }, ABOVE_FENCE - 2),
    { priority: ABOVE_FENCE - 1, action: { type: "allow" }, condition: inside },
  ];
  return [...(within ? bounds : []), ...never.map((regexFilter) => block({ ...scope, regexFilter }, ABOVE_FENCE))];
}
