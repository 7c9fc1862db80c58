/* exported Pending */

/** Lists a document's unfinished work: that which the page knows of, and that which only the worker sees. */
class Pending {
  /** When the page last asked to go elsewhere. */
  leftAt = 0;
  /** Whether the page had a `message` listener when it was last asked. */
  listensToFrames = false;
  #reader;

  /** @param {PageReader} reader */
  constructor(reader) {
    this.#reader = reader;
  }

  /** @returns {Work[]} what the document itself knows of, which costs no message */
  local() {
    const { activity } = this.#reader;
    const { jobs, awaitsLoad, listensToFrames } = activity.ask();
    this.listensToFrames = listensToFrames;
    for (const job of jobs) {
      if (job.use) job.wasAnswered = job.kind === "stream" || activity.answered.has(Addresses.endpoint(job.url));
    }
    const now = Date.now();
    if (document.readyState === "loading") jobs.push(...this.#parsing());
    else if (document.readyState !== "complete" && awaitsLoad) jobs.push({ kind: "load", start: 0 });
    if (now - this.leftAt < BUDGETS.navigationStart || this.#awaitsRefresh()) jobs.push({ kind: "document", start: now });
    return jobs;
  }

  /** @returns {Promise<Work[]>} that, and the requests that only the worker sees */
  async all() {
    const { activity, clock } = this.#reader;
    await clock.backgroundTurn();
    const requests = await this.#reader.requests();
    const local = this.local();
    const withDue = (/** @type {Work} */ work) => {
      const isSilent = work.kind === "script" && activity.editedAt < work.arrivedAt;
      return work.arrivedAt
        ? { ...work, due: work.arrivedAt + (isSilent ? BUDGETS.slowCompile : BUDGETS.compile) }
        : work;
    };
    const isNews = (/** @type {Work} */ { url, arrivedAt, due }) =>
      arrivedAt ? Date.now() < due && !activity.hasRun(url, arrivedAt) : !local.some((work) => work.url === url);
    const news = requests.map(withDue).filter(isNews);
    // A script element added through innerHTML is never fetched. So one with no request is dropped, though
    // not at once: a busy browser reports a request late.
    const isReal = (/** @type {Work} */ { kind, start }) =>
      kind !== "script" ||
      Date.now() - start < BUDGETS.slowCompile ||
      requests.some((request) => request.kind === "script");
    const unseen = requests.some(({ kind }) => kind === "script") ? [] : this.#unseenImport();
    return [...local.filter(isReal), ...news, ...unseen];
  }

  /** The worker hears of the document's last byte before the parser has it, so the document's own timing decides.
   * @returns {Work[]} */
  #parsing() {
    const { activity } = this.#reader;
    const parser = { kind: "parser", start: 0 };
    const timing = performance.getEntriesByType("navigation")[0];
    if (!timing || activity.parsedAt) return [parser]; // a script is writing the document anew
    if (!timing.responseEnd) return [parser, { kind: "document", start: performance.timeOrigin }];
    activity.progressAt = Math.max(activity.progressAt, performance.timeOrigin + timing.responseEnd);
    return [parser];
  }

  /** No event marks an `import()`, and its request may be slow to start, so one in an inline script is assumed.
   * @returns {Work[]} */
  #unseenImport() {
    const due = this.#reader.activity.parsedAt + BUDGETS.slowCompile;
    const imports = Date.now() < due && [...document.scripts].some(({ text }) => /\bimport\s*\(/.test(text));
    return imports ? [{ kind: "task", start: 0, due }] : [];
  }

  /** Whether a refresh is due that is worth following. */
  #awaitsRefresh() {
    const order = document.querySelector('meta[http-equiv="refresh" i]')?.content ?? this.#reader.job.refresh ?? "";
    const [, seconds, target] = /^\s*(\d+)[\d.]*\s*[;,]?\s*(?:url\s*=\s*)?['"]?([^'"]*)/i.exec(order) ?? [];
    if (!seconds || seconds * 1000 > BUDGETS.refresh) return false;
    // The browser counts from the load event, and in a hidden tab may be a second late.
    const loadedAt = performance.getEntriesByType("navigation")[0]?.loadEventEnd || Infinity;
    const destination = URL.parse(target, location.href);
    if (performance.now() > loadedAt + seconds * 1000 + 2000 || !destination?.protocol.startsWith("http")) return false;
    // A page with real text is itself what was asked for, though it reloads or later moves on.
    const { state, length } = this.#reader.capture().meter;
    const goesElsewhere = destination.href.split("#")[0] !== location.href.split("#")[0];
    return goesElsewhere ? seconds <= 1 || length < 500 : state === "blank" || state === "interstitial";
  }
}
