/* exported Pending */

/**
 * Something that may yet change a document's text.
 * @typedef {import("../wake/shared.js").Job & {optional?: boolean, landedAt?: number}} Work
 */

/** Lists a document's unfinished work: that which the page knows of, and that which only the worker sees. */
class Pending {
  /** How long after a module has arrived it may still be compiling, unseen. */
  static #COMPILE_MS = 200;
  /** How long a navigation may take to show among the worker's requests. */
  static #DEPARTURE_MS = 250;
  static #LONGEST_REFRESH_S = 10;

  /** When the page last asked to go elsewhere. */
  leftAt = 0;
  #agent;

  /** @param {Agent} agent */
  constructor(agent) {
    this.#agent = agent;
  }

  /** @param {string} url */
  static isOwnSite(url) {
    const site = (/** @type {string} */ address) => URL.parse(address)?.hostname.split(".").slice(-2).join(".");
    return site(url) === site(origin);
  }

  /** Whether this is another site's script that the page does not wait for, such as an analytics tag.
   * @param {Work} work */
  static isStranger({ kind, url, optional }) {
    return kind === "script" && Boolean(optional) && !Pending.isOwnSite(url);
  }

  /** @returns {Work[]} */
  local() {
    const { jobs, awaitsLoad } = this.#agent.activity.ask();
    const now = Date.now();
    if (document.readyState === "loading") jobs.push({ kind: "parser", start: 0 });
    else if (document.readyState !== "complete" && awaitsLoad) jobs.push({ kind: "load", start: 0 });
    if (now - this.leftAt < Pending.#DEPARTURE_MS || this.#awaitsRefresh()) jobs.push({ kind: "document", start: now });
    return jobs;
  }

  /** @returns {Promise<Work[]>} */
  async all() {
    const { activity } = this.#agent;
    const requests = await this.#agent.requests();
    const local = this.local();
    const isNews = (/** @type {Work} */ { url, landedAt }) =>
      landedAt
        ? Date.now() - landedAt < Pending.#COMPILE_MS && !activity.hasRun(url, landedAt)
        : !local.some((work) => work.url === url);
    const news = requests
      .filter(isNews)
      .map((work) => (work.landedAt ? { ...work, due: work.landedAt + Pending.#COMPILE_MS } : work));
    // A script that came as markup is never fetched, and so never finishes.
    const isReal = (/** @type {Work} */ { kind, start }) =>
      kind !== "script" ||
      Date.now() - start < Pending.#COMPILE_MS ||
      requests.some((request) => request.kind === "script");
    return [...local.filter(isReal), ...news];
  }

  /** Whether a refresh is due that is worth following. */
  #awaitsRefresh() {
    const order = document.querySelector('meta[http-equiv="refresh" i]')?.content ?? this.#agent.job.refresh ?? "";
    const [, seconds, target] = /^\s*(\d+)[\d.]*\s*[;,]?\s*(?:url\s*=\s*)?['"]?([^'"]*)/i.exec(order) ?? [];
    if (!seconds || seconds > Pending.#LONGEST_REFRESH_S) return false;
    // The browser counts from the load event, and in a hidden tab may be a second late.
    const loadedAt = performance.getEntriesByType("navigation")[0]?.loadEventEnd || Infinity;
    const destination = URL.parse(target, location.href);
    if (performance.now() > loadedAt + seconds * 1000 + 2000 || !destination?.protocol.startsWith("http")) return false;
    // A page that reloads itself to stay current, or moves on after it has been read, is the page.
    const { state, length } = this.#agent.capture().gauge;
    const goesElsewhere = destination.href.split("#")[0] !== location.href.split("#")[0];
    return goesElsewhere ? seconds <= 1 || length < 500 : state === "blank" || state === "interstitial";
  }
}
