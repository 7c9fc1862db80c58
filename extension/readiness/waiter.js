/* exported Waiter */

/** Decides when a document has stopped gaining text. docs/rendering.md gives the rules in prose. */
class Waiter {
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
  #thirdPartyScripts = new Map();
  /** The timers that were still repeating when the page was ready. @type {Set<string>} */
  #background = new Set();
  /** @type {Work[]} */
  #abandoned = [];
  #reader;

  /** @param {PageReader} reader */
  constructor(reader) {
    this.#reader = reader;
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
    const { growth } = this.#reader.activity;
    return this.finished ? [...this.#thirdPartyScripts].filter(([, before]) => before === growth).map(([url]) => url) : [];
  }

  /** @returns {string} why a page that was ready in time may still lack something, or "" */
  doubt() {
    const { activity } = this.#reader;
    const open = this.#reader.pending.local();
    const isUnanswered = (/** @type {Work} */ work) =>
      Waiter.#awaitsAnswer(work, this.#reader.capture().meter) && Date.now() - work.start > Waiter.#HEARTBEAT_MS;
    if (document.readyState === "loading") return "The page never finished loading";
    if (this.#reader.capture().meter.hasSpinner) return "Part of the page still showed a loading sign";
    if (open.some(isUnanswered)) return "One of the page's requests had no answer yet";
    const isOwnScript = (/** @type {Work} */ { kind, url, start }) =>
      kind === "script" && Pending.isOwnSite(url) && Date.now() - start > Waiter.#HEARTBEAT_MS;
    if ([...open, ...this.#abandoned.filter(Waiter.#isImport)].some(isOwnScript)) {
      return "One of the page's scripts had not arrived";
    }
    const wasCutShort =
      !this.#reader.scrolling.rows.size &&
      activity.editedAt > Math.max(activity.progressAt + Waiter.#HEARTBEAT_MS, Date.now() - Waiter.#HEARTBEAT_MS);
    return wasCutShort ? "The page was still changing" : "";
  }

  /** @param {() => Promise<number>} delay how long to wait before asking again; 0 for ready @param {number} since */
  async #until(delay, since) {
    const { activity, clock } = this.#reader;
    const quietIn = () => {
      const mayAct = this.#isScripted() && this.#idleFor(since) < Waiter.#PATIENCE_MS;
      return mayAct ? activity.activeAt + Waiter.QUIET_MS - Date.now() : 0;
    };
    while (Date.now() < this.#reader.deadline) {
      await clock.turn();
      if (quietIn() > 0) {
        await clock.sleep(quietIn());
        continue;
      }
      const { version } = activity;
      const wait = await delay();
      if (wait <= 0 && quietIn() <= 0) return true;
      if (wait > 0 && version === activity.version) await activity.next(wait);
      if (wait > 0 && this.#idleFor(since) > Waiter.#PATIENCE_MS) await clock.sleep(Waiter.QUIET_MS);
    }
    return false;
  }

  /** @param {boolean} forText */
  async #pageDelay(forText) {
    const { pending } = this.#reader;
    const isError = this.#reader.status() >= 400;
    const idleFor = this.#idleFor(0);
    const least = isError ? Waiter.#ERROR_PAGE_PATIENCE_MS : Waiter.#PATIENCE_MS;
    const local = pending.local();
    for (const work of local.filter(Pending.isThirdPartyScript)) {
      if (!this.#thirdPartyScripts.has(work.url)) this.#thirdPartyScripts.set(work.url, this.#reader.activity.growth);
    }
    // While the page is plainly busy, there is no need for a message or a look at it.
    if (local.some((work) => !this.#isKnownIdle(work) && this.#isLive(work, least, 0))) return Waiter.RECHECK_MS;

    const all = await pending.all();
    const { meter } = this.#reader.capture();
    const isBlank = meter.state === "blank" && !isError && this.#isScripted();
    const live = all.filter((work) => this.#isLive(work, this.#patience(work, meter, isError), 0, meter));
    const isLacking = (meter.hasSpinner && forText) || !this.#selectorMatches();
    const hasGrace = isLacking && !isError && idleFor < Waiter.#GRACE_MS && this.#isScripted();
    this.#abandoned = all;
    if (!live.length && !hasGrace && !(isBlank && forText)) return 0;
    // It may be waiting for us.
    if (idleFor > Waiter.#HEARTBEAT_MS && (isBlank || meter.hasSpinner)) await this.#reader.scrolling.reveal();
    return Waiter.#untilFirst(live);
  }

  /** @param {number} since */
  async #reactionDelay(since) {
    const { pending } = this.#reader;
    const isResponse = (/** @type {Work} */ work) =>
      work.kind === "document"
        ? document.readyState !== "loading"
        : work.start >= since && !this.#background.has(work.signature);
    const patience = (/** @type {Work} */ work) => {
      const { kind } = work;
      if (kind === "document") return Infinity;
      if (Waiter.#awaitsAnswer(work, { hasNamedEmptyBlock: false })) return Waiter.#LONG_PATIENCE_MS;
      // Any other slow answer is waited for only if the page shows that it is coming.
      const isSlow = this.#idleFor(since) > Waiter.#HEARTBEAT_MS;
      if (kind === "request" && isSlow && this.#reader.capture().meter.hasSpinner) return Waiter.#LONG_PATIENCE_MS;
      return kind === "timer" ? Waiter.#REACTION_TIMER_MS : Waiter.#PATIENCE_MS;
    };
    const live = (/** @type {Work[]} */ all) =>
      all.filter((work) => work.kind !== "subframe" && isResponse(work) && this.#isLive(work, patience(work), since));
    const local = live(pending.local());
    const waits = local.length ? local : live(await pending.all());
    return waits.length ? Waiter.#untilFirst(waits) : 0;
  }

  /** How long this work may go on without progress, given what the page shows.
   * @param {Work} work @param {ContentMeter} meter @param {boolean} isError */
  #patience(work, meter, isError) {
    const { state, hasSpinner, hasEmptyBlock } = meter;
    const isStillArriving = document.readyState === "loading" && work.start < performance.timeOrigin + 1000;
    if (work.kind === "document") {
      return isStillArriving && state === "content" && !hasSpinner ? Waiter.#LONG_PATIENCE_MS : Infinity;
    }
    if (state === "interstitial") return Waiter.#LONG_PATIENCE_MS;
    if (isError) return Waiter.#ERROR_PAGE_PATIENCE_MS;
    if (work.repeats) return hasSpinner ? Waiter.#LONG_PATIENCE_MS : Waiter.#PATIENCE_MS;
    if (state === "blank") return Infinity;
    // A frame's own text is FrameReader's business, but a frame may also have something to tell its parent.
    if (work.kind === "subframe" && !hasSpinner) return this.#reader.activity.ask().hearsFrames ? Waiter.#GRACE_MS : 0;
    if (this.#isKnownIdle(work) && state === "content" && !hasSpinner && !hasEmptyBlock) return 0;
    const isFeed = work.kind === "request" && Waiter.#FEED_PATH.test(URL.parse(work.url)?.pathname ?? "");
    const isOpenEnded = Pending.isThirdPartyScript(work) || work.kind === "stream" || isFeed || Waiter.#isLongPoll(work);
    if (hasSpinner) return isOpenEnded ? Waiter.#LONG_PATIENCE_MS : Infinity;
    if (isOpenEnded) return Waiter.#PATIENCE_MS;
    if (state === "thin") return Infinity;
    const mayBringText = Waiter.#awaitsAnswer(work, meter) || Waiter.#isImport(work);
    return mayBringText ? Waiter.#ANSWER_PATIENCE_MS : Waiter.#PATIENCE_MS;
  }

  /** @param {Work} work @param {number} patience @param {number} since @param {ContentMeter} [meter] */
  #isLive(work, patience, since, meter) {
    const { activity, deadline } = this.#reader;
    const now = Date.now();
    const limit = Math.min(now - this.#idleFor(since) + patience, deadline);
    if (work.kind === "pause" || Math.max(work.due ?? 0, now) >= limit) return false;
    if (!work.repeats || meter?.hasSpinner || meter?.state === "interstitial") return true;
    // It gets another turn after any change to the text, and a short while in any case.
    const changedAt = Math.max(activity.progressAt, activity.touchedAt, since);
    return now - changedAt < Waiter.#HEARTBEAT_MS || work.ranAt < changedAt + Waiter.QUIET_MS;
  }

  /** @param {Work[]} live */
  static #untilFirst(live) {
    return Math.max(
      Math.min(Waiter.RECHECK_MS, ...live.map(({ due = Infinity }) => due - Date.now())),
      Waiter.QUIET_MS,
    );
  }

  /** @param {number} since */
  #idleFor(since) {
    return Date.now() - Math.max(this.#reader.activity.progressAt, since);
  }

  /** @param {Work} work */
  #isKnownIdle(work) {
    return Pending.isThirdPartyScript(work) && Boolean(this.#reader.job.idleScripts?.includes(work.url));
  }

  /** @param {Work} work */
  static #isLongPoll({ kind, url, use }) {
    if (kind !== "request") return false;
    const { pathname = "", search = "" } = URL.parse(url) ?? {};
    return (
      Waiter.#POLL_PATH.test(pathname) ||
      Waiter.#POLL_QUERY.test(search) ||
      Waiter.#POLL_CALLER.test(use?.caller ?? "")
    );
  }

  /** Whether this is a module that the page's code asked for: no script element accounts for it.
   * @param {Work} work */
  static #isImport({ kind, url, optional, arrivedAt }) {
    const hasNoElement = optional === undefined && document.readyState !== "loading";
    return kind === "script" && hasNoElement && !arrivedAt && Pending.isOwnSite(url);
  }

  /** Whether this is a request whose answer the page may well show. @param {Work} work @param {ContentMeter} meter */
  static #awaitsAnswer(work, { hasNamedEmptyBlock }) {
    if (work.kind !== "request" || work.use?.isAwaited === false || Waiter.#isLongPoll(work)) return false;
    return hasNamedEmptyBlock || Pending.isOwnSite(work.url);
  }

  #selectorMatches() {
    const { waitFor } = this.#reader.job;
    try {
      return !waitFor || [document, ...this.#reader.shadowRoots].some((root) => root.querySelector(waitFor));
    } catch {
      return true; // not a selector that this browser knows
    }
  }

  #isScripted() {
    // A script may have removed itself, but not what it has set going.
    return this.#reader.activity.hasRunScript || Visibility.hasScript();
  }
}
