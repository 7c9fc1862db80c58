/* exported Scrolling */

/**
 * @typedef {object} Sweep one pass over a list or grid
 * @property {Capture} capture that wrote its rows
 * @property {boolean} isShaken whether it changed meanwhile, so that the rows may not fit together
 * @property {string} [notRead]
 */

/** Does what a reader would, short of clicking: looks at every part of the page, and scrolls to its end. */
class Scrolling {
  static #MAX_STEPS = 40;
  /** How often to start again on a list that changed while it was gathered. */
  static #MAX_RESTARTS = 2;
  /** Of those that turn out to hold no list. */
  static #MAX_SCROLLERS = 4;
  /** Of a feed's loads and time, for those above where it opens. The rest is left for the rows that it opened on. */
  static #EARLIER_SHARE = 1 / 3;
  static #SMALLEST_SCROLLER = 100;
  static #SOME_ROWS = "some rows of a list that is drawn only as it is scrolled";

  /** Whether scrolling was given up, with a note that says so. */
  stoppedShort = false;
  /** @type {WeakSet<Element>} */
  faded = new WeakSet();
  /** Each list that was gathered. It gives the element that holds its rows, which a page may draw anew, and all of them.
   * @type {(() => [Element, string])[]} */
  lists = [];
  #reader;
  /** Each grid that was gathered. @type {{anchor: Anchor, scroller: ?Anchor, reading: WidgetReading}[]} */
  #grids = [];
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

  /** @returns {Map<Element, WidgetReading>} each grid that was gathered */
  get readings() {
    return new Map(this.#grids.map(({ anchor, reading }) => [anchor.showing(reading.html), reading]));
  }

  /** Says so if the page has since replaced a gathered list, which leaves its rows no place in a capture. */
  checkLists() {
    if ([...this.rows().keys()].every((holder) => holder.isConnected)) return;
    this.#stopShort(Undrawn.advice(Scrolling.#SOME_ROWS));
  }

  async #scrollPage() {
    const { activity, waiter } = this.#reader;
    const { inner, page, hollows } = this.#scrollers();
    const feeds = [];
    let hasLists = false;
    for (const [n, anchor] of [...inner, ...page].map((scroller) => new Anchor(scroller)).entries()) {
      if (feeds.length >= Scrolling.#MAX_SCROLLERS && inner[n] && !hollows.includes(inner[n])) continue;
      if (await this.#gatherLists(anchor)) hasLists = true;
      else feeds.push(anchor);
    }
    if (hasLists && !feeds.length) return;
    // Each round lets a feed add one more load.
    const feed = new Feed(this);
    for (; !feed.excess() && Date.now() < this.#reader.deadline; feed.loads++) {
      const [since, growth] = [Date.now(), activity.growth];
      const scrollers = feeds.map((anchor) => anchor.find());
      const scrolled = scrollers.filter((scroller) => this.scrollTo(scroller, { top: scroller.scrollHeight })).length;
      if (!(await this.reveal()) && !scrolled) return;
      await waiter.react(since);
      if (activity.growth === growth) return;
    }
    this.#stopShort(feed.excess());
  }

  /** Gathers the grids that have not drawn all of their cells, anew if they were gathered before. */
  async #sweepGrids() {
    const { activity } = this.#reader;
    if (!this.hasTime()) return;
    const isStale = this.#grids.length > 0;
    if (isStale) activity.markActive();
    this.#grids = [];
    const { partialGrids, hollows } = this.#reader.capture(isStale);
    const parts = [...partialGrids.map(({ root }) => root), ...hollows];
    const grids = [...partialGrids, ...hollows.map(Grid.around).filter(Boolean)].map((grid) => grid.withPinned(parts));
    for (const grid of grids.sort((a, b) => b.root.clientWidth - a.root.clientWidth)) {
      const element = grid.canvas ?? grid.root;
      if ([...this.readings.keys()].some((other) => other.contains(element) || element.contains(other))) continue;
      const reading = this.hasTime() && element.isConnected && (await this.#sweepGrid(grid));
      const scroller = reading && grid.scroller(Undrawn.DOWN);
      if (reading) this.#grids.push({ anchor: new Anchor(grid.canvas ?? grid.root), scroller: scroller && new Anchor(scroller), reading });
      activity.markActive();
    }
    for (const scroller of hollows) {
      const isRead = !scroller.isConnected || [...this.readings.keys()].some((other) => other.contains(scroller));
      if (isRead || /auto|scroll|visible/.test(getComputedStyle(scroller).overflowY) || !this.hasTime()) continue;
      const list = new WheeledList(scroller);
      const { html, notRead } = (await this.#sweepGrid(list)) ?? {};
      if (html) this.#keepList(new Anchor(list.root), html);
      this.#stopShort(notRead);
      activity.markActive();
    }
  }

  /** @param {Grid} grid @returns {Promise<?WidgetReading>} null if no row was found */
  async #sweepGrid(grid) {
    const root = new Anchor(grid.root);
    const sweep = await this.#sweepSteadily(() => new GridSweep(this.#reader, grid, root).read());
    return sweep && { html: this.#withoutFrames(sweep.html, sweep.capture), notRead: sweep.notRead };
  }

  /** Starts again if the rows changed during a pass, and says so if they never held still.
   * @template {?Sweep} T @param {() => Promise<T>} pass @returns {Promise<T>} */
  async #sweepSteadily(pass) {
    const first = await pass();
    if (!first?.isShaken) return first;
    for (let restarts = 0; restarts < Scrolling.#MAX_RESTARTS && this.hasTime(); restarts++) {
      await this.#reader.waiter.settle();
      const again = await pass();
      const isBetter = again?.capture.meter.length && !again.isShaken && (first.notRead || !again.notRead);
      if (isBetter && this.hasTime()) return again;
    }
    this.#stopShort(
      Undrawn.advice("the final state of a list or grid that changed as it was scrolled, so rows may be missing, repeated or out of order"),
    );
    return first;
  }

  /** @returns {Capture} one for rows that will have left the page by the time that it is captured */
  newRowCapture() {
    return new Capture({ faded: this.faded, isOnDark: this.#reader.isOnDark });
  }

  /** Says what gathered rows lack, such as their frames, which are gone before they can be read.
   * @param {string} html @param {Capture} capture that wrote it */
  #withoutFrames(html, capture) {
    const { notes } = this.#reader.waiter;
    // Each item of a list may count its fellows, which are all here now.
    for (const note of capture.notes) if (!/of a list's \d+ items/.test(note)) notes.add(note);
    if (capture.hollows.length) notes.add(Capture.notRead(Undrawn.advice(Scrolling.#SOME_ROWS)));
    if (capture.frames.some(Capture.unread)) notes.add(Capture.notRead("a frame. Read its own address."));
    return Capture.fillSlots(html, capture.frames.map(Capture.unread));
  }

  /** @param {Anchor} holder @param {string} html all of its rows */
  #keepList(holder, html) {
    this.lists.push(() => [holder.showing(html), html]);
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

  /** What scrolls, if the page could notice its scrolling.
   * @returns {{inner: Element[], page: Element[], hollows: Element[]}} the inner ones from the largest down */
  #scrollers() {
    const area = (/** @type {Element} */ element) => element.clientWidth * element.clientHeight;
    const { watchesScroll } = this.#reader.activity.ask();
    const { scrollers, hollows } = this.#reader.capture(this.#grids.length > 0);
    const swept = this.#grids.map(({ scroller }) => scroller?.find());
    // A list may poll its position instead of listening, so a long scroller is tried in any case.
    const mayReact = (/** @type {Element} */ element) =>
      watchesScroll || element.hasAttribute("onscroll") || element.scrollHeight > 3 * element.clientHeight;
    const page = watchesScroll && document.scrollingElement ? [document.scrollingElement] : [];
    const inner = scrollers
      .filter((element) => element.clientHeight >= Scrolling.#SMALLEST_SCROLLER && !swept.includes(element))
      .filter((element) => element !== page[0] && element.localName !== "pre" && mayReact(element));
    return { inner: inner.sort((a, b) => area(b) - area(a)), page, hollows };
  }

  /** Scrolls through once. If rows vanish on the way, starts again and gathers them.
   * @param {Anchor} anchor a scroller @returns {Promise<boolean>} whether it has a list */
  async #gatherLists(anchor) {
    const { activity, clock, waiter } = this.#reader;
    if (Undrawn.offset(anchor.find()) > 0) await this.#loadEarlier(anchor);
    /** @type {MutationRecord[]} */
    let records = [];
    activity.onMutations = (batch) => (records = records.concat(batch.filter(({ type }) => type !== "attributes")));
    /** @type {Anchor[]} */
    const gathered = [];
    /** @type {Anchor[]} */
    const found = [];
    const look = () => {
      const known = [...gathered, ...found].map((holder) => holder.find());
      const others = records.filter(({ target }) => !known.some((holder) => holder.contains(target)));
      const holders = VirtualList.among(others, anchor.find()).filter((holder) => !known.some((other) => holder.contains(other)));
      found.push(...holders.map((holder) => new Anchor(holder)));
      if (known.length) records = [];
    };
    const since = Date.now();
    const end = anchor.find().scrollHeight;
    const stride = Math.max(anchor.find().clientHeight * 0.9, end / Scrolling.#MAX_STEPS);
    for (let top = 0; top < end && !found.length && this.hasTime(); top += stride) {
      const scroller = anchor.find();
      if (Scrolling.#isInEditor(scroller, top + stride)) continue;
      if (!this.scrollTo(scroller, { top: top + stride })) this.#announce(scroller);
      await clock.turn();
      await this.framesRun();
      this.finishAnimations();
      look();
    }
    if (!found.length) {
      await waiter.react(since);
      look();
    }
    // Gathering one list may show that there is another further down.
    while (found.length && this.hasTime()) {
      const holders = found.splice(0);
      gathered.push(...holders);
      const { lists, capture, notRead } = await this.#sweepSteadily(() => new ListSweep(this.#reader, anchor, holders).read(look));
      for (const list of lists) {
        const [holder, html] = [new Anchor(list.holder()), this.#withoutFrames(list.html(), capture)];
        this.lists.push(() => [VirtualList.parentOfRows(holder.showing(html)), html]);
      }
      this.#stopShort(notRead);
      activity.markActive();
    }
    if (found.length) this.#stopShort(Undrawn.advice(Scrolling.#SOME_ROWS));
    activity.onMutations = () => {};
    return gathered.length > 0 || this.#gatherSliding(records, anchor.find());
  }

  /** A chat or a log opens at its end, and loads what came earlier at its top. @param {Anchor} anchor a scroller */
  async #loadEarlier(anchor) {
    const feed = new Feed(this, Scrolling.#EARLIER_SHARE);
    for (; !feed.excess(); feed.loads++) {
      const [since, scroller] = [Date.now(), anchor.find()];
      const { scrollHeight } = scroller;
      if (!this.scrollTo(scroller, { top: 0 })) this.#announce(scroller);
      await this.#reader.waiter.react(since);
      if (anchor.find().scrollHeight < scrollHeight + scroller.clientHeight / 4) return;
    }
    this.#stopShort(feed.excess());
  }

  /** @param {MutationRecord[]} records made while scrolling @param {Element} scroller
   * @returns {Promise<boolean>} whether it has a sliding list */
  async #gatherSliding(records, scroller) {
    const holder = SlidingList.holderAmong(records, scroller);
    const anchor = holder && new Anchor(holder);
    const list = holder && (await SlidingList.read(this.#reader, scroller, holder));
    if (!list) return false;
    this.#keepList(anchor, this.#withoutFrames(list.html, list.capture));
    if (!list.isWhole) this.#stopShort(Undrawn.advice(Scrolling.#SOME_ROWS));
    this.#reader.activity.markActive();
    return true;
  }

  /** Whether an editor, which is slow to draw and is read whole anyway, would fill the view.
   * @param {Element} scroller @param {number} top */
  static #isInEditor(scroller, top) {
    const origin = Undrawn.origin(scroller);
    return [...scroller.querySelectorAll(CodeMarks.EDITORS)]
      .map((editor) => editor.getBoundingClientRect())
      .some((box) => box.top <= origin + top && box.bottom >= origin + top + scroller.clientHeight);
  }

  /** Lets the page draw what a scroll has brought into view, which may take it two frames. */
  async drawn() {
    const { clock } = this.#reader;
    await clock.turn();
    await clock.turn();
    await this.framesRun();
    await this.framesRun();
  }

  /** Waits for the animation frame that a scroll handler has asked for, if any. */
  async framesRun() {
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
  scrollTo(scroller, { top, left }) {
    const { scrollTop, scrollLeft } = scroller;
    scroller.scrollTo({ top: top === undefined ? top : top + scrollTop - Undrawn.offset(scroller), left, behavior: "instant" });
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

  /** @param {string} [note] what is lacking, if anything */
  #stopShort(note) {
    if (!note) return;
    this.stoppedShort = true;
    this.#reader.waiter.notes.add(Capture.notRead(note));
  }

  hasTime() {
    return Date.now() < this.#reader.deadline - BUDGETS.afterScrolling;
  }
}
