/** Where a reading may go. The host sends the tables (web2md/config/host_lists.py); this makes network rules of them. */

import { exactly, RuleSet } from "./session-rules.js";

/**
 * @typedef {{domains: string[], exceptions?: string[], patterns: string[]}} HostSet
 *   a domain covers its subdomains, but for the exceptions; a pattern is a whole host
 * @typedef {{allow: string[], never: HostSet, loopback: HostSet, isLocal: boolean}} Tables
 */

// Above the rules of setup.js, which hold for every tab of ours. A pass lifts the loopback rules, never the lists.
const [LOOPBACK_PRIORITY, PASS_PRIORITY, LIST_PRIORITY] = [10, 11, 12];
const EVERY_TYPE = Object.values(chrome.declarativeNetRequest.ResourceType);
const NO_TAB = [chrome.tabs.TAB_ID_NONE];
const OWN_FETCHES = { tabIds: NO_TAB, initiatorDomains: [chrome.runtime.id], resourceTypes: ["xmlhttprequest"] };

const fetchRules = new RuleSet();

/** Ends a reading that was led to a refused host. The host puts the reason into words. */
export class Stopped extends Error {
  /** @param {string} url */
  constructor(url) {
    super("stopped");
    this.origin = new URL(url).origin;
  }
}

export class Guard {
  #tables;

  /** @param {Tables} tables */
  constructor(tables) {
    this.#tables = tables;
    /** Equal for guards that judge alike. */
    this.key = JSON.stringify(tables);
  }

  /** Whether a document or a fetch may not go here. @param {string} url */
  refuses(url) {
    if (!/^https?:/.test(url)) return false;
    const { allow, never, loopback, isLocal } = this.#tables;
    const host = hostOf(url);
    return holds(never, host) || (allow.length > 0 && !isWithin(host, allow)) || (!isLocal && holds(loopback, host));
  }

  /** @param {number[]} tabIds */
  rulesForTabs(tabIds) {
    const documents = { tabIds, resourceTypes: ["main_frame", "sub_frame"] };
    return [
      ...this.#listRules({ tabIds, resourceTypes: EVERY_TYPE }, documents),
      ...(this.#tables.isLocal ? [] : blocking(this.#tables.loopback, documents, LOOPBACK_PRIORITY)),
    ];
  }

  /** A site's service worker makes its requests outside any tab, so they are known only by their site.
   * @param {string[]} sites in our tabs @param {string[]} spared in the user's tabs, which share the service worker */
  rulesForServiceWorkers(sites, spared) {
    const { never } = this.#tables;
    const initiatorDomains = sites.filter((site) => site && !spared.includes(site));
    if (!initiatorDomains.length) return [];
    const excludedInitiatorDomains = [...never.domains, ...spared.filter((host) => isWithin(host, initiatorDomains))];
    const scope = { tabIds: NO_TAB, initiatorDomains, excludedInitiatorDomains, resourceTypes: EVERY_TYPE };
    return blocking(never, scope, LIST_PRIORITY);
  }

  /** No rule can tell one of the worker's fetches from another. So the newest lists bind them all, and
   * all are kept off this machine, but for each address that has a pass. */
  coverFetches() {
    const loopback = blocking(this.#tables.loopback, OWN_FETCHES, LOOPBACK_PRIORITY);
    return fetchRules.replace([...this.#listRules(OWN_FETCHES, OWN_FETCHES), ...loopback]);
  }

  /** Whether the worker may fetch this, but only with a pass. @param {string} url */
  needsPass(url) {
    return holds(this.#tables.loopback, hostOf(url)) && !this.refuses(url);
  }

  /** @param {object} requests what `never` binds @param {object} documents what `allow` binds */
  #listRules(requests, documents) {
    const { allow, never } = this.#tables;
    const outside = { ...documents, urlFilter: "|http", excludedRequestDomains: allow };
    return [...blocking(never, requests, LIST_PRIORITY), ...(allow.length ? [block(outside, LIST_PRIORITY)] : [])];
  }
}

/** Lets the worker fetch one address on this machine. @param {URL} url @param {string} method */
export function passRule(url, method) {
  const only = { urlFilter: exactly(url), requestDomains: [hostOf(url.href)], requestMethods: [method.toLowerCase()] };
  return { priority: PASS_PRIORITY, action: { type: "allow" }, condition: { ...OWN_FETCHES, ...only } };
}

/** @param {string} url */
export const hostOf = (url) => new URL(url).hostname.replace(/\.+$/, "");

/** @param {string} host @param {string[]} domains */
export const isWithin = (host, domains) => domains.some((domain) => host === domain || host.endsWith(`.${domain}`));

/** @param {HostSet} set @param {string} host */
const holds = ({ domains, exceptions = [], patterns }, host) =>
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
