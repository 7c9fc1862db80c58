/* exported Readiness */

/**
 * Something that may yet change a document's text.
 * @typedef {import("../shims/shared.js").Job & {optional?: boolean, arrivedAt?: number, wasAnswered?: boolean}} Work
 * `optional` marks an `async` script element; `wasAnswered`, a request like one that this page already had answered.
 *
 * All that the decision depends on. Times are as of Date.now().
 * @typedef {object} Snapshot
 * @property {"page" | "text" | "reaction"} goal what is waited for: the page's work to end; that, and also text in
 *   place of a blank or a spinner; or only the work that began at `since`, when we scrolled
 * @property {number} since 0 unless the goal is "reaction"
 * @property {number} now
 * @property {number} deadline
 * @property {number} openedAt when the navigation began
 * @property {number} progressAt when the page last gained text, or an answer to a new request
 * @property {number} editedAt when its text last changed, tickers and counters aside
 * @property {number} touchedAt when its text last changed, tickers and counters included
 * @property {string} origin
 * @property {Work[]} work
 * @property {Pick<ContentMeter, "state" | "hasSpinner" | "hasEmptyBlock" | "hasNamedEmptyBlock">} content
 * @property {boolean} isError whether the status is 400 or above
 * @property {boolean} isParsing whether the document is still arriving
 * @property {boolean} isScripted
 * @property {boolean} lacksSelector whether the caller's `waitFor` matches nothing yet
 * @property {boolean} listensToFrames whether the page has a `message` listener
 * @property {boolean} hasVirtualList whether our own scrolling rewrote its rows
 * @property {string[]} backgroundTimers signatures of the timers that were repeating before we scrolled
 * @property {string[]} idleScripts other sites' scripts that added no text to earlier pages
 * @property {string[]} longPolls endpoints that never answered this site's earlier pages
 *
 * @typedef {{wait: number, reveal: boolean} | {wait: 0, notes: string[], timedOut: boolean}} Decision
 */

/** Decides whether a page is ready. It is pure: it reads no clock and no document, only the snapshot. */
class Readiness {
  /** @param {Snapshot} page
   * @returns {Decision} how long to wait before asking again, and whether to tell the page meanwhile that all of
   *   it is in view; or, with a `wait` of 0, the notes on what it may lack */
  static decide(page) {
    const { now, deadline, goal, content } = page;
    if (now >= deadline) return { wait: 0, notes: Readiness.notes(page, true), timedOut: true };
    const live = page.work.filter((work) => Readiness.#isLive(work, Readiness.#patience(work, page), page));
    if (!live.length && !Readiness.#expectsMore(page)) {
      return { wait: 0, notes: Readiness.notes(page, false), timedOut: false };
    }
    const firstDue = Math.min(BUDGETS.recheck, ...live.map(({ due = Infinity }) => due - now));
    const isStalled = goal !== "reaction" && Readiness.#idleFor(page) > BUDGETS.heartbeat;
    return {
      wait: Math.max(firstDue, BUDGETS.quiet),
      reveal: isStalled && (Readiness.#isBlank(page) || content.hasSpinner),
    };
  }

  /** Whether there is work to wait for whatever the page shows. This spares a busy page the cost of a capture.
   * @param {Omit<Snapshot, "content">} page */
  static isBusy(page) {
    const patience = page.isError ? BUDGETS.errorPage : BUDGETS.work;
    return page.work.some((work) => !Readiness.#isIdleScript(work, page) && Readiness.#isLive(work, patience, page));
  }

  /** @param {Snapshot} page @param {boolean} timedOut @returns {string[]} why the page, as it stands, may be incomplete */
  static notes(page, timedOut) {
    const { now, work, content } = page;
    const isLateScript = (/** @type {Work} */ { kind, url, start, arrivedAt }) =>
      kind === "script" && !arrivedAt && now - start > BUDGETS.heartbeat && Addresses.isSameSite(url, page.origin);
    const isChanging = page.editedAt > Math.max(page.progressAt + BUDGETS.heartbeat, now - BUDGETS.heartbeat);
    const reason = [
      [timedOut, "The page was still loading when the time ran out"],
      [page.isParsing, "The page never finished loading"],
      [content.hasSpinner, "Part of the page still showed a loading sign"],
      [Readiness.unanswered(page).length > 0, "One of the page's requests had no answer yet"],
      [work.some(isLateScript), "One of the page's scripts had not arrived"],
      [isChanging && !page.hasVirtualList, "The page was still changing"],
    ].find(([applies]) => applies);
    return reason ? [`Not read: whatever was still to come. ${reason[1]}, so it may be incomplete.`] : [];
  }

  /** The open requests that the page awaits. A heartbeat caught between its question and its answer is not one.
   * @param {Snapshot} page @returns {Work[]} */
  static unanswered({ work, now }) {
    return work.filter(
      ({ use, wasAnswered, start }) => use?.isAwaited && !(wasAnswered && now - start < BUDGETS.heartbeat),
    );
  }

  /** @param {Snapshot} page @returns {string[]} the endpoints that have had a full wait, and not answered */
  static longPolls(page) {
    return Readiness.unanswered(page)
      .filter(({ kind, start }) => kind === "request" && page.now - start >= BUDGETS.answer - BUDGETS.heartbeat)
      .map(({ url }) => Addresses.endpoint(url));
  }

  /** Whether nothing is left running that could hold up the next page in this tab. @param {Snapshot} page */
  static isFinished(page) {
    return page.work.every((work) => work.due || Readiness.#isIdleScript(work, page));
  }

  /** Whether this is another site's `async` script, such as an analytics tag.
   * @param {Work} work @param {{origin: string}} page */
  static isThirdPartyScript({ kind, url, optional }, { origin }) {
    return kind === "script" && Boolean(optional) && !Addresses.isSameSite(url, origin);
  }

  /** Whether the page looks unfinished enough to wait for, with no work in sight. @param {Snapshot} page */
  static #expectsMore(page) {
    const { goal, content, isError, isScripted } = page;
    if (goal === "reaction" || isError || !isScripted) return false;
    if (goal === "text" && content.state === "blank") return true;
    const isLacking = page.lacksSelector || (goal === "text" && content.hasSpinner);
    return isLacking && Readiness.#idleFor(page) < BUDGETS.unseenWork;
  }

  /** How long this work may go on without progress. The first line that applies decides.
   * @param {Work} work @param {Snapshot} page */
  static #patience(work, page) {
    if (page.goal === "reaction") return Readiness.#patienceAfterScrolling(work, page);
    const { state, hasSpinner, hasEmptyBlock } = page.content;
    const showsText = state === "content" && !hasSpinner;
    if (work.kind === "document") {
      const isStillArriving = page.isParsing && work.start < page.openedAt + BUDGETS.firstLoad;
      return isStillArriving && showsText ? BUDGETS.announced : Infinity;
    }
    if (state === "interstitial") return BUDGETS.announced;
    if (page.isError) return BUDGETS.errorPage;
    if (work.repeats) return hasSpinner ? BUDGETS.announced : BUDGETS.work;
    if (state === "blank") return Infinity;
    // A frame's own text is read separately, but a frame may also post its parent something to show.
    if (work.kind === "subframe" && !hasSpinner) return page.listensToFrames ? BUDGETS.unseenWork : 0;
    if (Readiness.#isIdleScript(work, page) && showsText && !hasEmptyBlock) return 0;
    const mayNeverEnd =
      work.kind === "stream" || Readiness.isThirdPartyScript(work, page) || Readiness.#isLongPoll(work, page);
    if (mayNeverEnd) return hasSpinner ? BUDGETS.announced : BUDGETS.work;
    if (hasSpinner || state === "thin") return Infinity;
    if (Readiness.#mayBringText(work, page)) return Readiness.#fullWait(work, page, BUDGETS.answer);
    return Readiness.#isImport(work, page) ? BUDGETS.answer : BUDGETS.work;
  }

  /** @param {Work} work @param {Snapshot} page */
  static #patienceAfterScrolling(work, page) {
    const { kind, start, signature } = work;
    if (kind === "document") return page.isParsing ? 0 : Infinity;
    if (kind === "subframe" || start < page.since || page.backgroundTimers.includes(signature)) return 0;
    if (kind === "timer") return BUDGETS.scrollTimer;
    const isExpected = Readiness.#mayBringText(work, page) || (kind === "request" && page.content.hasSpinner);
    return isExpected ? BUDGETS.announced : BUDGETS.work;
  }

  /** A request that is new to the page gets its whole budget, however late it began.
   * @param {Work} work @param {Snapshot} page @param {number} budget */
  static #fullWait({ start, wasAnswered }, { progressAt }, budget) {
    return wasAnswered ? budget : budget + Math.max(start - progressAt, 0);
  }

  /** Whether the work is still worth waiting for. @param {Work} work @param {number} patience @param {Snapshot} page */
  static #isLive(work, patience, page) {
    const { now, since, content } = page;
    const limit = Math.min(Math.max(page.progressAt, since) + patience, page.deadline);
    if (work.kind === "pause" || Math.max(work.due ?? 0, now) >= limit) return false;
    const saysWait = page.goal !== "reaction" && (content?.hasSpinner || content?.state === "interstitial");
    if (!work.repeats || saysWait) return true;
    // A repeating timer gets one more run after each change to the text, and a short while in any case.
    const changedAt = Math.max(page.progressAt, page.touchedAt, since);
    return now - changedAt < BUDGETS.heartbeat || work.ranAt < changedAt + BUDGETS.quiet;
  }

  /** @param {Snapshot} page */
  static #idleFor({ now, progressAt, since }) {
    return now - Math.max(progressAt, since);
  }

  /** @param {Snapshot} page */
  static #isBlank({ content, isError, isScripted }) {
    return content.state === "blank" && !isError && isScripted;
  }

  /** @param {Work} work @param {Snapshot} page */
  static #isIdleScript(work, page) {
    return Readiness.isThirdPartyScript(work, page) && page.idleScripts.includes(work.url);
  }

  /** @param {Work} work @param {Snapshot} page */
  static #isLongPoll({ kind, url }, { longPolls }) {
    return kind === "request" && longPolls.includes(Addresses.endpoint(url));
  }

  /** Whether this is a module that the page's code asked for: no script element accounts for it.
   * @param {Work} work @param {Snapshot} page */
  static #isImport({ kind, url, optional, arrivedAt }, { isParsing, origin }) {
    return kind === "script" && optional === undefined && !isParsing && !arrivedAt && Addresses.isSameSite(url, origin);
  }

  /** Whether this is a request whose answer the page may well show. @param {Work} work @param {Snapshot} page */
  static #mayBringText(work, page) {
    if (work.kind !== "request" || !work.use?.isAwaited || Readiness.#isLongPoll(work, page)) return false;
    return page.content.hasNamedEmptyBlock || Addresses.isSameSite(work.url, page.origin);
  }
}
