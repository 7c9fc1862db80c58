/* exported Pending */

/**
 * Something that may yet change a document's text.
 * @typedef {import("../shims/shared.js").Job & {optional?: boolean, arrivedAt?: number}} Work
 */

/** Lists a document's unfinished work: that which the page knows of, and that which only the worker sees. */
class Pending {
  /** How long after a module has arrived it may still be compiling, unseen. */
  static #COMPILE_MS = 200;
  /** The same, while nothing shows that it has run: a busy machine starves a hidden tab. */
  static #SLOW_COMPILE_MS = 900;
  /** How long a navigation may take to show among the worker's requests. */
  static #DEPARTURE_MS = 250;
  static #LONGEST_REFRESH_S = 10;

  /** When the page last asked to go elsewhere. */
  leftAt = 0;
  #reader;

  /** @param {PageReader} reader */
  constructor(reader) {
    this.#reader = reader;
  }

  /** @param {string} url */
  static isOwnSite(url) {
    const site = (/** @type {string} */ address) => URL.parse(address)?.hostname.split(".").slice(-2).join(".");
    return site(url) === site(origin);
  }

  /** Whether this is another site's script that the page does not wait for, such as an analytics tag.
   * @param {Work} work */
  static isThirdPartyScript({ kind, url, optional }) {
    return kind === "script" && Boolean(optional) && !Pending.isOwnSite(url);
  }

  /** @returns {Work[]} */
  local() {
    const { jobs, awaitsLoad } = this.#reader.activity.ask();
    const now = Date.now();
    if (document.readyState === "loading") jobs.push({ kind: "parser", start: 0 });
    else if (document.readyState !== "complete" && awaitsLoad) jobs.push({ kind: "load", start: 0 });
    if (now - this.leftAt < Pending.#DEPARTURE_MS || this.#awaitsRefresh()) jobs.push({ kind: "document", start: now });
    return jobs;
  }

  /** @returns {Promise<Work[]>} */
  async all() {
    const { activity, clock } = this.#reader;
    await clock.backgroundTurn();
    const requests = await this.#reader.requests();
    const local = this.local();
    const withDue = (/** @type {Work} */ work) => {
      const isSilent = work.kind === "script" && activity.editedAt < work.arrivedAt;
      return work.arrivedAt
        ? { ...work, due: work.arrivedAt + (isSilent ? Pending.#SLOW_COMPILE_MS : Pending.#COMPILE_MS) }
        : work;
    };
    const isNews = (/** @type {Work} */ { url, arrivedAt, due }) =>
      arrivedAt ? Date.now() < due && !activity.hasRun(url, arrivedAt) : !local.some((work) => work.url === url);
    const news = requests.map(withDue).filter(isNews);
    // A script that came as markup is never fetched, and so never finishes. A busy browser reports a request late.
    const isReal = (/** @type {Work} */ { kind, start }) =>
      kind !== "script" ||
      Date.now() - start < Pending.#SLOW_COMPILE_MS ||
      requests.some((request) => request.kind === "script");
    const unseen = requests.some(({ kind }) => kind === "script") ? [] : this.#unseenImport();
    return [...local.filter(isReal), ...news, ...unseen];
  }

  /** Nothing announces an `import()`, and its request may be slow to start. @returns {Work[]} */
  #unseenImport() {
    const due = this.#reader.activity.parsedAt + Pending.#SLOW_COMPILE_MS;
    const imports = Date.now() < due && [...document.scripts].some(({ text }) => /\bimport\s*\(/.test(text));
    return imports ? [{ kind: "task", start: 0, due }] : [];
  }

  /** Whether a refresh is due that is worth following. */
  #awaitsRefresh() {
    const order = document.querySelector('meta[http-equiv="refresh" i]')?.content ?? this.#reader.job.refresh ?? "";
    const [, seconds, target] = /^\s*(\d+)[\d.]*\s*[;,]?\s*(?:url\s*=\s*)?['"]?([^'"]*)/i.exec(order) ?? [];
    if (!seconds || seconds > Pending.#LONGEST_REFRESH_S) return false;
    // The browser counts from the load event, and in a hidden tab may be a second late.
    const loadedAt = performance.getEntriesByType("navigation")[0]?.loadEventEnd || Infinity;
    const destination = URL.parse(target, location.href);
    if (performance.now() > loadedAt + seconds * 1000 + 2000 || !destination?.protocol.startsWith("http")) return false;
    // A page that reloads itself to stay current, or moves on after it has been read, is the page.
    const { state, length } = this.#reader.capture().meter;
    const goesElsewhere = destination.href.split("#")[0] !== location.href.split("#")[0];
    return goesElsewhere ? seconds <= 1 || length < 500 : state === "blank" || state === "interstitial";
  }
}
