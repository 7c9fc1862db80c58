/* exported Scrolling */

/** Does what a reader would, short of clicking: looks at every part of the page, and scrolls to its end. */
class Scrolling {
  static #MAX_STEPS = 40;
  /** How often to go back for rows that a step may have skipped. */
  static #MAX_RETRIES = 3;
  static #MAX_SCROLLERS = 4;
  static #SMALLEST_SCROLLER = 100;

  /** Whether scrolling was given up, with a note that says so. */
  stoppedShort = false;
  /** @type {WeakSet<Element>} */
  faded = new WeakSet();
  /** Each list that was gathered. It gives the element that holds its rows, which a page may draw anew, and all of them.
   * @type {(() => [Element, string])[]} */
  lists = [];
  /** Each grid that was gathered. @type {Map<Element, WidgetReading>} */
  readings = new Map();
  #reader;
  /** The scrollers of the grids that were gathered. @type {Set<?Element>} */
  #swept = new Set();
  #loads = 0;
  #startedAt = 0;
  /** @type {WeakSet<Animation>} */
  #finished = new WeakSet();

  /** @param {PageReader} reader */
  constructor(reader) {
    this.#reader = reader;
  }

  async scrollThrough() {
    this.lists = this.lists.filter((list) => list()[0].isConnected); // what took its place is gathered anew
    await this.#sweepGrids();
    await this.#scrollPage();
    // A grid may be drawn only once it has come into view.
    if (!this.readings.size && this.#reader.capture().partialGrids.length) await this.#sweepGrids();
  }

  /** @returns {Map<Element, string>} the whole content of each list that was gathered */
  rows() {
    return new Map(this.lists.map((list) => list()));
  }

  /** Says so if the page has since replaced a gathered list, which leaves its rows no place in a capture. */
  checkLists() {
    if ([...this.rows().keys()].every((holder) => holder.isConnected)) return;
    this.#stopShort(Undrawn.advice("some rows of a list that is drawn only as it is scrolled"));
  }

  async #scrollPage() {
    const { activity, waiter } = this.#reader;
    this.#startedAt = Date.now();
    const scrollers = this.#scrollers();
    const lists = [];
    for (const scroller of scrollers) lists.push(...(await this.#findLists(scroller)));
    if (lists.length) return;
    // Each round lets a feed add one more load.
    while (this.#mayLoadMore()) {
      const [since, growth] = [Date.now(), activity.growth];
      const scrolled = scrollers.filter((scroller) => this.scrollTo(scroller, { top: scroller.scrollHeight })).length;
      if (!(await this.reveal()) && !scrolled) return;
      await waiter.react(since);
      if (activity.growth === growth) return;
      this.#loads++;
    }
  }

  /** Gathers the grids that have not drawn all of their cells, anew if they were gathered before. */
  async #sweepGrids() {
    const { activity } = this.#reader;
    if (!this.hasTime()) return;
    const isStale = this.readings.size > 0;
    if (isStale) activity.markActive();
    this.readings.clear();
    const { partialGrids, hollows } = this.#reader.capture(isStale);
    const parts = [...partialGrids.map(({ root }) => root), ...hollows];
    const grids = [...partialGrids, ...hollows.map(Grid.around).filter(Boolean)].map((grid) => grid.withPinned(parts));
    for (const grid of grids.sort((a, b) => b.root.clientWidth - a.root.clientWidth)) {
      const element = grid.canvas ?? grid.root;
      if ([...this.readings.keys()].some((other) => other.contains(element) || element.contains(other))) continue;
      const reading = this.hasTime() && (await new GridSweep(this.#reader, grid).read());
      if (reading) this.readings.set(element, reading);
      if (reading) this.#swept.add(grid.scroller(Undrawn.DOWN));
      activity.markActive();
    }
    for (const scroller of hollows) {
      const isRead = [...this.readings.keys()].some((other) => other.contains(scroller));
      if (isRead || /auto|scroll|visible/.test(getComputedStyle(scroller).overflowY) || !this.hasTime()) continue;
      const list = new WheeledList(scroller);
      const { html, notRead } = (await new GridSweep(this.#reader, list).read()) ?? {};
      if (html) this.lists.push(() => [list.root, html]);
      if (notRead) this.#stopShort(notRead);
      activity.markActive();
    }
  }

  /** Tells the page that all of it is in view. @returns {Promise<boolean>} whether it reacted */
  async reveal() {
    const { activity, clock } = this.#reader;
    const { version } = activity;
    const jobs = activity.ask().jobs.length;
    activity.tell("rearm");
    // A framework that keeps "in view" as state must have time to see it go false.
    if (activity.version !== version) await clock.sleep(BUDGETS.quiet);
    activity.tell("reveal");
    this.finishAnimations();
    await clock.turn();
    return activity.version !== version || activity.ask().jobs.length > jobs;
  }

  /** Animations stand still in a hidden tab, and their end is never announced. */
  finishAnimations() {
    for (const animation of [document, ...this.#reader.shadowRoots].flatMap((root) => root.getAnimations())) {
      const { target, pseudoElement } = animation.effect ?? {};
      const runsOut = Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate !== 0;
      if (!target || !runsOut || animation.playState === "paused" || this.#finished.has(animation)) continue;
      this.#finished.add(animation);
      animation.finish();
      const fades = animation.effect.getKeyframes().some((keyframe) => "opacity" in keyframe);
      if (fades && !pseudoElement && getComputedStyle(target).opacity > 0.5) this.faded.add(target);
      const { animationName, transitionProperty: propertyName } = animation;
      if (animationName) target.dispatchEvent(new AnimationEvent("animationend", { bubbles: true, animationName }));
      else if (propertyName) {
        target.dispatchEvent(new TransitionEvent("transitionend", { bubbles: true, propertyName }));
      } else animation.dispatchEvent(new AnimationPlaybackEvent("finish"));
    }
  }

  /** @returns {Element[]} the largest things that scroll, if the page could notice their scrolling */
  #scrollers() {
    const area = (/** @type {Element} */ element) => element.clientWidth * element.clientHeight;
    const { watchesScroll } = this.#reader.activity.ask();
    const inner = this.#reader
      .capture(this.readings.size > 0)
      .scrollers.filter((element) => element.clientHeight >= Scrolling.#SMALLEST_SCROLLER)
      .filter((element) => !this.#swept.has(element));
    // A list may poll its position instead of listening, so a long scroller is tried in any case.
    const mayReact = (/** @type {Element} */ element) =>
      element.hasAttribute("onscroll") || element.scrollHeight > 3 * element.clientHeight;
    const page = watchesScroll && document.scrollingElement ? [document.scrollingElement] : [];
    const chosen = inner.filter(
      (element) => element !== page[0] && element.localName !== "pre" && (watchesScroll || mayReact(element)),
    );
    return [...chosen.sort((a, b) => area(b) - area(a)).slice(0, Scrolling.#MAX_SCROLLERS), ...page];
  }

  /** Scrolls through once. If rows vanish on the way, starts again and gathers them.
   * @param {Element} scroller @returns {Promise<(VirtualList | Element)[]>} */
  async #findLists(scroller) {
    const { activity, clock, waiter } = this.#reader;
    /** @type {MutationRecord[]} */
    let records = [];
    activity.onMutations = (batch) => (records = records.concat(batch.filter(({ type }) => type !== "attributes")));
    const since = Date.now();
    const end = scroller.scrollHeight;
    const stride = Math.max(scroller.clientHeight * 0.9, end / Scrolling.#MAX_STEPS);
    let lists = [];
    for (let top = 0; top < end && !lists.length && this.hasTime(); top += stride) {
      if (Scrolling.#isInEditor(scroller, top + stride)) continue;
      if (!this.scrollTo(scroller, { top: top + stride })) this.#announce(scroller);
      await clock.turn();
      await this.#framesRun();
      this.finishAnimations();
      lists = VirtualList.among(records, scroller);
    }
    if (!lists.length) {
      await waiter.react(since);
      lists = VirtualList.among(records, scroller);
    }
    activity.onMutations = () => {};
    if (lists.length) await this.#gather(scroller, lists);
    const holder = !lists.length && SlidingList.holderAmong(records, scroller);
    if (!holder) return lists;
    const { html, isWhole } = await SlidingList.read(this.#reader, scroller, holder);
    this.lists.push(() => [holder, html]);
    if (!isWhole) this.#stopShort(Undrawn.advice("some rows of a list that is drawn only as it is scrolled"));
    activity.markActive();
    return [holder];
  }

  /** Whether an editor, which is slow to draw and is read whole anyway, would fill the view.
   * @param {Element} scroller @param {number} top */
  static #isInEditor(scroller, top) {
    const origin = (scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top) - scroller.scrollTop;
    return [...scroller.querySelectorAll(CodeMarks.EDITORS)]
      .map((editor) => editor.getBoundingClientRect())
      .some((box) => box.top <= origin + top && box.bottom >= origin + top + scroller.clientHeight);
  }

  /** @param {Element} scroller @param {VirtualList[]} lists */
  async #gather(scroller, lists) {
    const { activity, clock, waiter } = this.#reader;
    const capture = new Capture({ faded: this.faded, isOnDark: this.#reader.isOnDark });
    // Back to the top, and wait: a slow list goes on showing its last rows for a moment.
    const start = Date.now();
    this.scrollTo(scroller, { top: 0 });
    await waiter.react(start);
    let [top, lastGood, retries] = [0, 0, 0];
    for (;;) {
      // The window may be resized meanwhile.
      const [since, end, clientHeight] = [Date.now(), scroller.scrollHeight, scroller.clientHeight];
      this.scrollTo(scroller, { top });
      await clock.turn();
      await clock.turn();
      const isAtEnd = scroller.scrollTop + clientHeight >= end - 2;
      if (isAtEnd) await this.reveal();
      // Most lists draw at once. Wait in full only for one that has not, or that has asked for more.
      const asked = activity
        .ask()
        .jobs.some(({ kind, start }) => start >= since && (kind === "request" || kind === "task"));
      const reach = () => Math.min(...lists.map((list) => list.reach()));
      const gather = () => lists.map((list) => list.gather(capture, retries >= Scrolling.#MAX_RETRIES)).every(Boolean);
      if (!reach() && !asked) await this.#framesRun();
      if (!reach() || asked || isAtEnd) await waiter.react(since);
      capture.meter.hasSpinner = false;
      let joined = gather();
      if (capture.meter.hasSpinner || lists.some((list) => list.showsPlaceholders())) {
        await waiter.react(since);
        joined = gather();
      }

      if (scroller.scrollHeight > end + clientHeight / 4 && (isAtEnd || asked)) this.#loads++;
      if (joined && isAtEnd && scroller.scrollHeight <= end + 2) break;
      if (this.#loads && !this.#mayLoadMore()) break;
      if (!this.hasTime()) {
        this.#stopShort(Undrawn.advice("the end of a list that is too long for the time allowed"));
        break;
      }
      const { scrollTop } = scroller;
      if (joined) {
        // Scroll to just before the end of the drawn rows, so that the next view overlaps this one.
        [lastGood, retries] = [scrollTop, 0];
        top = Math.max(
          scrollTop + clientHeight * 0.8,
          Math.min(reach() - clientHeight * 0.1, scrollTop + clientHeight * 3),
        );
      } else {
        retries++;
        top = Math.min((lastGood + scrollTop) / 2, scrollTop - clientHeight / 4);
      }
    }
    for (const list of lists) this.lists.push(() => list.whole());
    activity.markActive();
  }

  /** Lets the page draw what a scroll has brought into view, which may take it two frames. */
  async drawn() {
    const { clock } = this.#reader;
    await clock.turn();
    await clock.turn();
    await this.#framesRun();
    await this.#framesRun();
  }

  /** Waits for the animation frame that a scroll handler has asked for, if any. */
  async #framesRun() {
    const { activity, clock } = this.#reader;
    const dues = activity
      .ask()
      .jobs.filter(({ kind }) => kind === "frame")
      .map(({ due }) => due);
    if (!dues.length) return;
    await clock.sleep(Math.max(...dues) - Date.now() + 1);
    await clock.turn();
  }

  /** @param {Element} scroller @param {{top?: number, left?: number}} position @returns {boolean} whether it moved */
  scrollTo(scroller, position) {
    const { scrollTop, scrollLeft } = scroller;
    scroller.scrollTo({ ...position, behavior: "instant" });
    if (scroller.scrollTop === scrollTop && scroller.scrollLeft === scrollLeft) return false;
    this.#announce(scroller);
    return true;
  }

  /** A hidden tab scrolls, but sends no events. @param {Element} scroller */
  #announce(scroller) {
    const isPage = scroller === document.scrollingElement;
    const { activity } = this.#reader;
    activity.tell("hurry");
    for (const type of ["scroll", "scrollend"]) {
      (isPage ? document : scroller).dispatchEvent(new Event(type, { bubbles: isPage }));
    }
    activity.tell("changed");
    activity.tell("unhurry");
  }

  /** @param {string} note */
  #stopShort(note) {
    this.stoppedShort = true;
    this.#reader.waiter.notes.add(Capture.notRead(note));
  }

  hasTime() {
    return Date.now() < this.#reader.deadline - BUDGETS.afterScrolling;
  }

  #mayLoadMore() {
    const isEndless =
      this.#loads >= BUDGETS.feedLoads ||
      (this.#loads > 1 && (Date.now() - this.#startedAt > BUDGETS.feed || !this.hasTime()));
    if (isEndless) {
      this.#stopShort(
        `the rest of a page that keeps loading more as it is scrolled. Reading stopped after ${this.#loads} loads.`,
      );
    }
    return !isEndless && Date.now() < this.#reader.deadline;
  }
}
