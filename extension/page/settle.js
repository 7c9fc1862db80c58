/* exported Settler */

/** Decides when a document has stopped gaining text. docs/rendering.md gives the rules in prose. */
class Settler {
  /** How long a page must have done nothing, to cover the gaps between its steps. */
  static QUIET_MS = 12;
  /** A look at the page for changes that nothing announced. */
  static RECHECK_MS = 250;
  /** How long work may go on without progress, by what the page shows meanwhile. */
  static #PATIENCE_MS = 2600;
  static #ERROR_PAGE_PATIENCE_MS = 1000;
  static #ANSWER_PATIENCE_MS = 7000;
  static #LONG_PATIENCE_MS = 8000;
  /** How long a page that seems to be doing nothing is given to lose its spinner, or match a selector. */
  static #GRACE_MS = 1500;
  /** A longer timer that our scrolling sets off is hardly about showing more. */
  static #REACTION_TIMER_MS = 1600;
  /** A timer that has repeated for this long, to no effect, is a heartbeat or an animation. */
  static #HEARTBEAT_MS = 1000;
  /** Words that name a request which is meant to stay open, in its address or in the function that makes it. */
  static #POLL_PATH =
    /poll(?![su])|socket|comet|realtime|heartbeat|keep-?alive|(\b|_)(subscribe|listen|watch|wait|ping|hang|hold|never|forever)(\b|_)/i;
  static #POLL_QUERY = /poll(?![su])|[?&](wait|watch|timeout)=/i;
  static #POLL_CALLER = /poll(?![su])|heartbeat|keepalive/i;
  /** These name long polls and plain lists alike. */
  static #FEED_PATH = /\/(events?|stream|channel|live|notif\w+|updates?|sync)\/?$/i;

  /** Sentences on why the page may be incomplete. @type {Set<string>} */
  notes = new Set();
  /** Whether the page was left with no request or other open-ended work. */
  finished = false;
  /** Strangers' scripts that were waited for, with the page's growth before each ran. @type {Map<string, number>} */
  #strangers = new Map();
  /** The timers that were still repeating when the page was ready. @type {Set<string>} */
  #background = new Set();
  /** @type {Work[]} */
  #abandoned = [];
  #agent;

  /** @param {Agent} agent */
  constructor(agent) {
    this.#agent = agent;
  }

  /** Waits until the page is ready.
   * @param {{forText?: boolean}} [options] whether to wait for a blank page or a spinner even when it seems to be doing nothing
   * @returns {Promise<boolean>} false if the time ran out */
  async settle({ forText = false } = {}) {
    const inTime = await this.#until(() => this.#pageDelay(forText), 0);
    this.finished = inTime && this.#abandoned.every((work) => work.due || this.#isKnownIdle(work));
    for (const { repeats, signature } of this.#abandoned) if (repeats) this.#background.add(signature);
    return inTime;
  }

  /** Waits for the page's response to something that we did. @param {number} since when we did it */
  react(since) {
    return this.#until(() => this.#reactionDelay(since), since);
  }

  /** @returns {string[]} strangers' scripts that ran and added no text */
  idleScripts() {
    const { growth } = this.#agent.activity;
    return this.finished ? [...this.#strangers].filter(([, before]) => before === growth).map(([url]) => url) : [];
  }

  /** @returns {string} why a page that was ready in time may still lack something, or "" */
  doubt() {
    const { activity } = this.#agent;
    const open = this.#agent.pending.local();
    const isUnanswered = (/** @type {Work} */ work) =>
      Settler.#awaitsAnswer(work, this.#agent.capture().gauge) && Date.now() - work.start > Settler.#HEARTBEAT_MS;
    if (document.readyState === "loading") return "The page never finished loading";
    if (this.#agent.capture().gauge.hasSpinner) return "Part of the page still showed a loading sign";
    if (open.some(isUnanswered)) return "One of the page's requests had no answer yet";
    const isOwnScript = (/** @type {Work} */ { kind, url, start }) =>
      kind === "script" && Pending.isOwnSite(url) && Date.now() - start > Settler.#HEARTBEAT_MS;
    if ([...open, ...this.#abandoned.filter(Settler.#isImport)].some(isOwnScript)) {
      return "One of the page's scripts had not arrived";
    }
    const wasCutShort =
      !this.#agent.explorer.rows.size &&
      activity.editedAt > Math.max(activity.progressAt + Settler.#HEARTBEAT_MS, Date.now() - Settler.#HEARTBEAT_MS);
    return wasCutShort ? "The page was still changing" : "";
  }

  /** @param {() => Promise<number>} delay how long to wait before asking again; 0 for ready @param {number} since */
  async #until(delay, since) {
    const { activity, clock } = this.#agent;
    const quietIn = () => {
      const mayStir = this.#isScripted() && this.#idleFor(since) < Settler.#PATIENCE_MS;
      return mayStir ? activity.stirredAt + Settler.QUIET_MS - Date.now() : 0;
    };
    while (Date.now() < this.#agent.deadline) {
      await clock.turn();
      if (quietIn() > 0) {
        await clock.sleep(quietIn());
        continue;
      }
      const { version } = activity;
      const wait = await delay();
      if (wait <= 0 && quietIn() <= 0) return true;
      if (wait > 0 && version === activity.version) await activity.next(wait);
      if (wait > 0 && this.#idleFor(since) > Settler.#PATIENCE_MS) await clock.sleep(Settler.QUIET_MS);
    }
    return false;
  }

  /** @param {boolean} forText */
  async #pageDelay(forText) {
    const { pending } = this.#agent;
    const isError = this.#agent.status() >= 400;
    const idleFor = this.#idleFor(0);
    const least = isError ? Settler.#ERROR_PAGE_PATIENCE_MS : Settler.#PATIENCE_MS;
    const local = pending.local();
    for (const work of local.filter(Pending.isStranger)) {
      if (!this.#strangers.has(work.url)) this.#strangers.set(work.url, this.#agent.activity.growth);
    }
    // While the page is plainly busy, there is no need for a message or a look at it.
    if (local.some((work) => !this.#isKnownIdle(work) && this.#isLive(work, least, 0))) return Settler.RECHECK_MS;

    const all = await pending.all();
    const { gauge } = this.#agent.capture();
    const isBlank = gauge.state === "blank" && !isError && this.#isScripted();
    const live = all.filter((work) => this.#isLive(work, this.#patience(work, gauge, isError), 0, gauge));
    const isLacking = (gauge.hasSpinner && forText) || !this.#selectorMatches();
    const hasGrace = isLacking && !isError && idleFor < Settler.#GRACE_MS && this.#isScripted();
    this.#abandoned = all;
    if (!live.length && !hasGrace && !(isBlank && forText)) return 0;
    // It may be waiting for us.
    if (idleFor > Settler.#HEARTBEAT_MS && (isBlank || gauge.hasSpinner)) await this.#agent.explorer.reveal();
    return Settler.#untilFirst(live);
  }

  /** @param {number} since */
  async #reactionDelay(since) {
    const { pending } = this.#agent;
    const isResponse = (/** @type {Work} */ work) =>
      work.kind === "document"
        ? document.readyState !== "loading"
        : work.start >= since && !this.#background.has(work.signature);
    const patience = (/** @type {Work} */ work) => {
      const { kind } = work;
      if (kind === "document") return Infinity;
      if (Settler.#awaitsAnswer(work, { hasGap: false })) return Settler.#LONG_PATIENCE_MS;
      // Any other slow answer is waited for only if the page shows that it is coming.
      const isSlow = this.#idleFor(since) > Settler.#HEARTBEAT_MS;
      if (kind === "request" && isSlow && this.#agent.capture().gauge.hasSpinner) return Settler.#LONG_PATIENCE_MS;
      return kind === "timer" ? Settler.#REACTION_TIMER_MS : Settler.#PATIENCE_MS;
    };
    const live = (/** @type {Work[]} */ all) =>
      all.filter((work) => work.kind !== "subframe" && isResponse(work) && this.#isLive(work, patience(work), since));
    const local = live(pending.local());
    const waits = local.length ? local : live(await pending.all());
    return waits.length ? Settler.#untilFirst(waits) : 0;
  }

  /** How long this work may go on without progress, given what the page shows.
   * @param {Work} work @param {Gauge} gauge @param {boolean} isError */
  #patience(work, gauge, isError) {
    const { state, hasSpinner, hasHolder } = gauge;
    const isStillArriving = document.readyState === "loading" && work.start < performance.timeOrigin + 1000;
    if (work.kind === "document") {
      return isStillArriving && state === "content" && !hasSpinner ? Settler.#LONG_PATIENCE_MS : Infinity;
    }
    if (state === "interstitial") return Settler.#LONG_PATIENCE_MS;
    if (isError) return Settler.#ERROR_PAGE_PATIENCE_MS;
    if (work.repeats) return hasSpinner ? Settler.#LONG_PATIENCE_MS : Settler.#PATIENCE_MS;
    if (state === "blank") return Infinity;
    // A frame's own text is FrameReader's business, but a frame may also have something to tell its parent.
    if (work.kind === "subframe" && !hasSpinner) return this.#agent.activity.ask().hearsFrames ? Settler.#GRACE_MS : 0;
    if (this.#isKnownIdle(work) && state === "content" && !hasSpinner && !hasHolder) return 0;
    const isFeed = work.kind === "request" && Settler.#FEED_PATH.test(URL.parse(work.url)?.pathname ?? "");
    const isOpenEnded = Pending.isStranger(work) || work.kind === "stream" || isFeed || Settler.#isLongPoll(work);
    if (hasSpinner) return isOpenEnded ? Settler.#LONG_PATIENCE_MS : Infinity;
    if (isOpenEnded) return Settler.#PATIENCE_MS;
    if (state === "thin") return Infinity;
    const mayBringText = Settler.#awaitsAnswer(work, gauge) || Settler.#isImport(work);
    return mayBringText ? Settler.#ANSWER_PATIENCE_MS : Settler.#PATIENCE_MS;
  }

  /** @param {Work} work @param {number} patience @param {number} since @param {Gauge} [gauge] */
  #isLive(work, patience, since, gauge) {
    const { activity, deadline } = this.#agent;
    const now = Date.now();
    const limit = Math.min(now - this.#idleFor(since) + patience, deadline);
    if (work.kind === "pause" || Math.max(work.due ?? 0, now) >= limit) return false;
    if (!work.repeats || gauge?.hasSpinner || gauge?.state === "interstitial") return true;
    // It gets another turn after any change to the text, and a short while in any case.
    const changedAt = Math.max(activity.progressAt, activity.touchedAt, since);
    return now - changedAt < Settler.#HEARTBEAT_MS || work.ranAt < changedAt + Settler.QUIET_MS;
  }

  /** @param {Work[]} live */
  static #untilFirst(live) {
    return Math.max(
      Math.min(Settler.RECHECK_MS, ...live.map(({ due = Infinity }) => due - Date.now())),
      Settler.QUIET_MS,
    );
  }

  /** @param {number} since */
  #idleFor(since) {
    return Date.now() - Math.max(this.#agent.activity.progressAt, since);
  }

  /** @param {Work} work */
  #isKnownIdle(work) {
    return Pending.isStranger(work) && Boolean(this.#agent.job.idleScripts?.includes(work.url));
  }

  /** @param {Work} work */
  static #isLongPoll({ kind, url, use }) {
    if (kind !== "request") return false;
    const { pathname = "", search = "" } = URL.parse(url) ?? {};
    return (
      Settler.#POLL_PATH.test(pathname) ||
      Settler.#POLL_QUERY.test(search) ||
      Settler.#POLL_CALLER.test(use?.caller ?? "")
    );
  }

  /** Whether this is a module that the page's code asked for: no script element accounts for it.
   * @param {Work} work */
  static #isImport({ kind, url, optional, landedAt }) {
    const hasNoElement = optional === undefined && document.readyState !== "loading";
    return kind === "script" && hasNoElement && !landedAt && Pending.isOwnSite(url);
  }

  /** Whether this is a request whose answer the page may well show. @param {Work} work @param {Gauge} gauge */
  static #awaitsAnswer(work, { hasGap }) {
    if (work.kind !== "request" || work.use?.isHeeded === false || Settler.#isLongPoll(work)) return false;
    return hasGap || Pending.isOwnSite(work.url);
  }

  #selectorMatches() {
    const { waitFor } = this.#agent.job;
    try {
      return !waitFor || [document, ...this.#agent.shadowRoots].some((root) => root.querySelector(waitFor));
    } catch {
      return true; // not a selector that this browser knows
    }
  }

  #isScripted() {
    // A script may have removed itself, but not what it has set going.
    return this.#agent.activity.wasStirred || Sight.hasScript();
  }
}
