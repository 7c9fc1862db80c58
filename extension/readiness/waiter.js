/* exported Waiter */

/** Takes snapshots of a document until decision.js says that it is ready. It holds no rules of its own. */
class Waiter {
  /** What a reaction to scrolling is judged by at first, to spare a capture at each step. */
  static #UNMEASURED = { state: "content", hasSpinner: false, hasEmptyBlock: false, hasNamedEmptyBlock: false };

  /** Sentences on why the page may be incomplete. @type {Set<string>} */
  notes = new Set();
  /** Whether the page was left with no request or other open-ended work. */
  finished = false;
  /** Other sites' scripts that were waited for, with the page's growth before each ran. @type {Map<string, number>} */
  #thirdPartyScripts = new Map();
  /** @type {string[]} */
  #backgroundTimers = [];
  /** The work that was left when the page was last ready. @type {Work[]} */
  #leftOver = [];
  #reader;

  /** @param {PageReader} reader */
  constructor(reader) {
    this.#reader = reader;
  }

  /** Waits until the page is ready.
   * @param {{forText?: boolean}} [options] whether to wait for a blank page or a spinner even with no work in sight
   * @returns {Promise<boolean>} false if the time ran out */
  async settle({ forText = false } = {}) {
    const goal = forText ? "text" : "page";
    const inTime = await this.#until(() => this.#pageDelay(goal), 0, () => this.#useLull(goal));
    this.finished = inTime && Readiness.isFinished(this.#snapshot(goal, this.#leftOver));
    this.#backgroundTimers.push(...this.#leftOver.filter(({ repeats }) => repeats).map(({ signature }) => signature));
    return inTime;
  }

  /** Waits for the page's response to something that we did. @param {number} since when we did it */
  react(since) {
    return this.#until(() => this.#reactionDelay(since), since);
  }

  /** What the page lacks as it is captured, which may be long after it was first ready.
   * @param {boolean} timedOut @returns {{notes: string[], hasOpenRequest: boolean}} */
  shortfall(timedOut) {
    // Only the worker sees imports, so those are as of the last time that it was asked.
    const imports = this.#leftOver.filter(({ kind, optional }) => kind === "script" && optional === undefined);
    const page = this.#measured(this.#snapshot("page", [...this.#reader.pending.local(), ...imports]));
    return { notes: Readiness.notes(page, timedOut), hasOpenRequest: Readiness.unanswered(page).length > 0 };
  }

  /** What later pages need not wait for; worker/memory.js describes and keeps it. */
  lessons() {
    const { activity, pending } = this.#reader;
    const page = this.#snapshot("page", pending.local());
    const open = page.work.map(({ url }) => Addresses.endpoint(url));
    const idle = [...this.#thirdPartyScripts].filter(([, growth]) => this.finished && growth === activity.growth);
    return {
      idleScripts: idle.map(([url]) => url),
      longPolls: Readiness.longPolls(page),
      answered: page.longPolls.filter((endpoint) => activity.answered.has(endpoint) && !open.includes(endpoint)),
    };
  }

  /** @param {() => Promise<number>} delay how long to wait before asking again; 0 for ready @param {number} since
   * @param {() => void} [inLull] what to do while the page is not yet known to be quiet */
  async #until(delay, since, inLull) {
    const { activity, clock } = this.#reader;
    // A page that is always active, to no effect, would never be quiet.
    const isRestless = () => Date.now() - Math.max(activity.progressAt, since) >= BUDGETS.work;
    const quietIn = () => (this.#isScripted() && !isRestless() ? activity.activeAt + BUDGETS.quiet - Date.now() : 0);
    while (Date.now() < this.#reader.deadline) {
      await clock.turn();
      if (quietIn() > 0) {
        const lull = clock.sleep(quietIn());
        inLull?.();
        await lull;
        continue;
      }
      const { version } = activity;
      const wait = await delay();
      if (wait <= 0 && quietIn() <= 0) return true;
      if (wait > 0 && version === activity.version) await activity.next(wait);
      if (wait > 0 && isRestless()) await clock.sleep(BUDGETS.quiet);
    }
    return false;
  }

  /** A page with no work in sight will most likely stay as it is. @param {Snapshot["goal"]} goal */
  #useLull(goal) {
    if (!Readiness.isBusy(this.#snapshot(goal, this.#reader.pending.local()))) this.#reader.captureAhead();
  }

  /** @param {Snapshot["goal"]} goal */
  async #pageDelay(goal) {
    const { activity, pending, scrolling } = this.#reader;
    const local = this.#snapshot(goal, pending.local());
    for (const { url } of local.work.filter((work) => Readiness.isThirdPartyScript(work, local))) {
      if (!this.#thirdPartyScripts.has(url)) this.#thirdPartyScripts.set(url, activity.growth);
    }
    if (Readiness.isBusy(local)) return BUDGETS.recheck;
    this.#leftOver = await pending.all();
    return this.#follow(this.#measured(this.#snapshot(goal, this.#leftOver)), () => scrolling.reveal());
  }

  /** @param {number} since */
  async #reactionDelay(since) {
    const { pending } = this.#reader;
    const delayFor = (/** @type {Work[]} */ work) => {
      const page = this.#snapshot("reaction", work, since);
      const isSlow = page.now - Math.max(page.progressAt, since) > BUDGETS.heartbeat;
      return this.#follow(isSlow ? this.#measured(page) : { ...page, content: Waiter.#UNMEASURED });
    };
    return (await delayFor(pending.local())) || delayFor(await pending.all());
  }

  /** @param {Snapshot} page @param {() => Promise<unknown>} [reveal] @returns {Promise<number>} the time to wait */
  async #follow(page, reveal) {
    const decision = Readiness.decide(page);
    if (decision.reveal) await reveal();
    // A wait above 0 lets the loop end by its own test of the deadline.
    return decision.timedOut ? BUDGETS.quiet : decision.wait;
  }

  /** @param {Snapshot["goal"]} goal @param {Work[]} work @returns {Omit<Snapshot, "content">} */
  #snapshot(goal, work, since = 0) {
    const { activity, deadline, job, pending, scrolling } = this.#reader;
    return {
      goal,
      since,
      work,
      deadline,
      origin,
      now: Date.now(),
      openedAt: performance.timeOrigin,
      progressAt: activity.progressAt,
      editedAt: activity.editedAt,
      touchedAt: activity.touchedAt,
      isError: this.#reader.status() >= 400,
      isParsing: document.readyState === "loading",
      isScripted: this.#isScripted(),
      listensToFrames: pending.listensToFrames,
      hasVirtualList: scrolling.lists.length + scrolling.readings.size > 0,
      backgroundTimers: this.#backgroundTimers,
      idleScripts: job.idleScripts ?? [],
      longPolls: job.longPolls ?? [],
    };
  }

  /** Adds what only a capture can tell. @param {Omit<Snapshot, "content">} page @returns {Snapshot} */
  #measured(page) {
    const content = this.#reader.capture().meter; // first, since it finds the shadow roots
    return { ...page, content, lacksSelector: !this.#selectorMatches() };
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
    // A script may have removed its own element.
    return this.#reader.activity.hasRunScript || Visibility.hasScript();
  }
}
