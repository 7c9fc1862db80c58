/* exported Settler */

/** Decides when a document has stopped gaining text. docs/rendering.md gives the rules in prose. */
class Settler {
  /** How long a page must have done nothing, to cover the gaps between its steps. */
  static QUIET_MS = 12;
  /** How long work may go on without progress, by what the page shows meanwhile. */
  static PATIENCE_MS = 2600;
  static ERROR_PAGE_PATIENCE_MS = 1000;
  static INTERSTITIAL_PATIENCE_MS = 8000;
  /** A timer that has repeated for this long without progress is a heartbeat or an animation. */
  static HEARTBEAT_MS = 600;
  static SELECTOR_PATIENCE_MS = 1500;
  /** A look at the page for changes that nothing announced. */
  static RECHECK_MS = 250;

  /** Sentences on why the page may be incomplete. @type {Set<string>} */
  notes = new Set();
  /** Whether the last wait ended with nothing left running. */
  finished = false;
  /** Other sites' scripts that were waited for, with the page's growth before each ran. @type {Map<string, number>} */
  #strangers = new Map();
  #agent;
  #leavingAt = 0;

  /** @param {Agent} agent */
  constructor(agent) {
    this.#agent = agent;
  }

  /** The page has asked to go elsewhere; the worker will soon see the request. */
  leaving() {
    this.#leavingAt = Date.now();
  }

  /** @returns {string[]} other sites' scripts that ran and added no text */
  idleScripts() {
    const { growth } = this.#agent.activity;
    return this.finished ? [...this.#strangers].filter(([, before]) => before === growth).map(([script]) => script) : [];
  }

  /**
   * Waits until the page is ready, or the time is up.
   * @param {number} [since] ignore work begun before this time, and take the page's state as known
   * @returns {Promise<boolean>} false if the time ran out
   */
  async settle(since = 0) {
    const { activity, clock } = this.#agent;
    while (Date.now() < this.#agent.deadline) {
      await clock.turn();
      const quietIn = this.#isScripted() ? activity.stirredAt + Settler.QUIET_MS - Date.now() : 0;
      const stalled = Date.now() - Math.max(activity.progressAt, since) > Settler.PATIENCE_MS;
      if (quietIn > 0 && !stalled) {
        await clock.sleep(quietIn);
        continue;
      }
      const { version } = activity;
      const wait = await this.#timeToWait(since, stalled);
      if (wait > 0 && version === activity.version) await activity.next(Math.min(wait, Settler.RECHECK_MS));
      else if (wait > 0) await clock.sleep(1);
      else if (stalled || activity.stirredAt + Settler.QUIET_MS <= Date.now() || !this.#isScripted()) return true;
    }
    this.finished = false;
    return false;
  }

  /** @param {number} since @param {boolean} stalled @returns {Promise<number>} milliseconds; 0 if it is ready */
  async #timeToWait(since, stalled) {
    const { activity, job } = this.#agent;
    const isError = this.#agent.status() >= 400;
    const current = (/** @type {any[]} */ jobs) => jobs.filter(({ start, kind }) => start >= since || kind === "document");
    const idleFor = () => Date.now() - Math.max(activity.progressAt, since);

    // The usual case needs neither a message nor a look at the page.
    const patience = isError ? Settler.ERROR_PAGE_PATIENCE_MS : Settler.PATIENCE_MS;
    const isKnownIdle = (/** @type {any} */ work) => job.idleScripts?.includes(Settler.#strangerName(work));
    const holdsUp = (/** @type {any} */ work) => !isKnownIdle(work) && this.#isWorthWaiting(work, patience - idleFor(), idleFor());
    if (idleFor() < patience && current(this.#localWork()).some(holdsUp)) return patience - idleFor();

    const requests = await this.#agent.requests();
    const local = this.#localWork();
    const all = current([...local, ...requests.filter(({ url }) => !local.some((work) => work.url === url))]);
    // The page's own document is still arriving, or another is on its way.
    if (all.some(({ kind }) => kind === "document") && (document.readyState !== "loading" || !stalled)) return Infinity;
    if (since) return all.some(holdsUp) ? Math.max(patience - idleFor(), 0) || this.#loadingMore(all) : 0;

    const { state, hasSpinner } = this.#agent.capture().gauge;
    const wanting = state !== "content" || hasSpinner;
    if (state === "blank" && !isError && (this.#isScripted() || all.length) && this.#agent.needsText) return Infinity;

    let limit = patience;
    if (state === "interstitial") limit = Settler.INTERSTITIAL_PATIENCE_MS;
    else if (!isError && (wanting || all.some(({ kind }) => kind === "document"))) limit = Infinity;
    const work = all.filter((item) => {
      if (isKnownIdle(item) && !wanting) return false;
      // Under real text, only a first attempt earns more time: not a poll, a stream or a stranger's script.
      const isFirstAttempt = item.kind === "timer" ? item.since === undefined : !Settler.#strangerName(item) && item.kind !== "stream";
      const allowed = state === "content" && !isFirstAttempt ? patience : limit;
      if (item.since !== undefined && wanting) return idleFor() < (state === "interstitial" ? limit : Settler.PATIENCE_MS);
      return this.#isWorthWaiting(item, Math.min(allowed - idleFor(), this.#agent.deadline - Date.now()), idleFor());
    });
    if (work.length) return Settler.RECHECK_MS;
    if (!isError && !this.#selectorMatches() && this.#isScripted() && idleFor() < Settler.SELECTOR_PATIENCE_MS) return Settler.RECHECK_MS;

    this.finished = !all.some((item) => item.due === undefined && !isKnownIdle(item));
    this.#noteUnfinished(all);
    return 0;
  }

  /** A slow answer to scrolling is waited for only if the page shows that it is coming.
   * @param {any[]} all */
  #loadingMore(all) {
    return all.some(({ kind }) => kind === "request") && this.#agent.capture().gauge.hasSpinner ? Settler.RECHECK_MS : 0;
  }

  /** @param {any} work @param {number} timeLeft @param {number} idleFor */
  #isWorthWaiting(work, timeLeft, idleFor) {
    if (work.kind === "pause" || timeLeft <= 0) return false;
    if (work.due === undefined) return true;
    if (work.due - Date.now() > timeLeft) return false;
    if (work.since === undefined) return true;
    // Something that repeats gets another turn after progress, and a short while in any case.
    const period = work.due - (work.ranAt ?? work.start);
    return idleFor < Math.max(Settler.HEARTBEAT_MS, period + Settler.QUIET_MS) && !this.#isBeating(work, idleFor);
  }

  /** Whether it has already run since the last progress, to no effect, and had its short while.
   * @param {any} work @param {number} idleFor */
  #isBeating({ ranAt, start }, idleFor) {
    return (ranAt ?? start) > Date.now() - idleFor + Settler.QUIET_MS && idleFor >= Settler.HEARTBEAT_MS;
  }

  /** @returns {any[]} what the page is known to wait for, without asking the worker */
  #localWork() {
    const { activity } = this.#agent;
    const { jobs, awaitsLoad } = activity.ask();
    const now = Date.now();
    if (document.readyState === "loading") jobs.push({ kind: "parser", start: 0 });
    else if (document.readyState !== "complete" && awaitsLoad) jobs.push({ kind: "load", start: 0 });
    if (now - this.#leavingAt < Settler.RECHECK_MS) jobs.push({ kind: "task", start: now });
    const refresh = this.#refreshDelay();
    // The browser counts from the load event, and in a hidden tab may be a second late.
    if (refresh !== null) jobs.push({ kind: "document", start: 0 });
    for (const work of jobs) {
      if (work.kind === "request" && work.url && Settler.#isOwnSite(work.url)) activity.requested(work.url);
      const stranger = Settler.#strangerName(work);
      if (stranger && !this.#strangers.has(stranger)) this.#strangers.set(stranger, activity.growth);
    }
    return jobs;
  }

  /** @returns {?number} the seconds until a refresh that is worth following and not overdue */
  #refreshDelay() {
    const order = document.querySelector('meta[http-equiv="refresh" i]')?.content ?? this.#agent.job.refresh ?? "";
    const [, seconds, target] = /^\s*(\d+)[\d.]*\s*[;,]?\s*(?:url\s*=\s*)?['"]?([^'"]*)/i.exec(order) ?? [];
    if (!seconds || seconds > 10 || performance.now() > (Number(seconds) + 3) * 1000 + this.#agent.loadTime()) return null;
    const destination = URL.parse(target, location.href);
    if (!destination?.protocol.startsWith("http")) return null;
    const { state, length } = this.#agent.capture().gauge;
    const goesElsewhere = destination.href.split("#")[0] !== location.href.split("#")[0];
    // A page that reloads itself to stay current, or moves on after it has been read, is the page.
    const isStopover = goesElsewhere ? seconds <= 1 || length < 500 : state !== "content" && state !== "thin";
    return isStopover ? Number(seconds) : null;
  }

  #selectorMatches() {
    const { waitFor } = this.#agent.job;
    if (!waitFor) return true;
    try {
      return [document, ...this.#agent.capture().shadowRoots].some((root) => root.querySelector(waitFor));
    } catch {
      return true; // not a selector that this browser knows
    }
  }

  #isScripted() {
    const scripts = 'script:not([type*="json"]), [onload], [onerror], [onpageshow]';
    return document.querySelector(scripts) !== null || this.#agent.activity.growth > 0 || this.#agent.activity.ask().jobs.length > 0;
  }

  /** @param {any[]} all the work that was given up on */
  #noteUnfinished(all) {
    const unanswered = all.find(({ kind, url }) => kind === "request" && url && Settler.#isOwnSite(url));
    if (document.readyState === "loading") this.notes.add("The page never finished loading, so it may be incomplete.");
    else if (unanswered && Date.now() - unanswered.start > Settler.PATIENCE_MS / 2) {
      this.notes.add("One of the page's requests had no answer yet, so it may be incomplete.");
    }
  }

  /** @param {any} work @returns {string | false} a lasting name, if this is another site's optional script */
  static #strangerName({ kind, url, optional }) {
    return kind === "script" && Boolean(optional) && !Settler.#isOwnSite(url) && url;
  }

  /** @param {string} url */
  static #isOwnSite(url) {
    const site = (/** @type {string} */ host) => host.split(".").slice(-2).join(".");
    return site(URL.parse(url)?.hostname ?? "") === site(URL.parse(origin)?.hostname ?? "");
  }
}
