/* exported ListSweep */

/** Scrolls down once, as a reader would, and gathers the rows of a scroller's virtualised lists. */
class ListSweep {
  /** How often to go back for rows that a step may have skipped. */
  static #MAX_RETRIES = 3;

  #reader;
  #scroller;
  #lists;

  /** @param {PageReader} reader @param {Anchor} scroller @param {Anchor[]} holders of each list's rows */
  constructor(reader, scroller, holders) {
    this.#reader = reader;
    this.#scroller = scroller;
    this.#lists = holders.map((holder) => new VirtualList(holder, scroller));
  }

  /** @param {() => void} onStep @returns {Promise<Sweep & {lists: VirtualList[]}>} */
  async read(onStep) {
    const { activity, clock, scrolling, waiter } = this.#reader;
    const [lists, capture, feed] = [this.#lists, scrolling.newRowCapture(), new Feed(scrolling)];
    const { offsetWidth } = this.#scroller.find();
    const offset = () => Undrawn.offset(this.#scroller.find());
    await this.#goToTop();
    let [top, lastGood, retries, isShaken, notRead] = [0, 0, 0, false, ""];
    for (;;) {
      // The page may resize or replace it meanwhile.
      const scroller = this.#scroller.find();
      const [since, end, clientHeight] = [Date.now(), scroller.scrollHeight, scroller.clientHeight];
      scrolling.scrollTo(scroller, { top });
      await clock.turn();
      await clock.turn();
      const isAtEnd = offset() + clientHeight >= end - 2;
      if (isAtEnd) await scrolling.reveal();
      // Most lists draw at once. Wait in full only for one that has not, or that has asked for more.
      const asked = activity.ask().jobs.some(({ kind, start }) => start >= since && /request|task/.test(kind));
      const reach = () => Math.min(...lists.map((list) => list.reach()));
      const gather = () => lists.map((list) => list.gather(capture, retries >= ListSweep.#MAX_RETRIES)).every(Boolean);
      if (!reach() && !asked) await scrolling.framesRun();
      if (!reach() || asked || isAtEnd) await waiter.react(since);
      capture.meter.hasSpinner = false;
      let joined = gather();
      if (capture.meter.hasSpinner || lists.some((list) => list.showsPlaceholders())) {
        await waiter.react(since);
        joined = gather();
      }
      onStep();

      const [position, { scrollHeight }] = [offset(), this.#scroller.find()];
      if (scrollHeight > end + clientHeight / 4 && (isAtEnd || asked)) feed.loads++;
      if (joined && isAtEnd && scrollHeight <= end + 2) {
        // It has been emptied, or keeps going back to its end.
        isShaken = position ? !top : lastGood > 0;
        break;
      }
      if (!scrolling.hasTime()) notRead = Undrawn.advice("the end of a list that is too long for the time allowed");
      else if (feed.loads) notRead = feed.excess();
      if (notRead) break;
      if (joined) {
        // Scroll to just before the end of the drawn rows, so that the next view overlaps this one.
        [lastGood, retries] = [position, 0];
        top = Math.max(position + clientHeight * 0.8, Math.min(reach() - clientHeight * 0.1, position + clientHeight * 3));
      } else {
        retries++;
        const tried = Math.min(top, position);
        top = Math.min((lastGood + tried) / 2, tried - clientHeight / 4);
      }
    }
    // At another width, rows wrap and cards change lines.
    isShaken ||= this.#scroller.find().offsetWidth !== offsetWidth || lists.some((list) => list.isShaken());
    if (!isShaken && !notRead) {
      await this.#goToTop();
      isShaken = lists.some((list) => list.hasNewTop());
    }
    return { lists, capture, isShaken, notRead };
  }

  /** Waits as well: a slow list goes on showing its last rows for a moment. */
  async #goToTop() {
    const since = Date.now();
    this.#reader.scrolling.scrollTo(this.#scroller.find(), { top: 0 });
    await this.#reader.waiter.react(since);
  }
}
