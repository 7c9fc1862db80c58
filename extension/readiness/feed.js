/* exported Feed */

/** Counts what scrolling makes a page load, to tell a long feed from an endless one. */
class Feed {
  loads = 0;
  #startedAt = Date.now();
  #scrolling;
  #share;

  /** @param {Scrolling} scrolling @param {number} [share] of the usual loads and time */
  constructor(scrolling, share = 1) {
    this.#scrolling = scrolling;
    this.#share = share;
  }

  /** @returns {string} what is lacking if it is time to give up, or else "" */
  excess() {
    const isLate = Date.now() - this.#startedAt > BUDGETS.feed * this.#share || !this.#scrolling.hasTime();
    const isEndless = this.loads >= BUDGETS.feedLoads * this.#share || (this.loads > 1 && isLate);
    return isEndless ? `the rest of a page that keeps loading more as it is scrolled. Reading stopped after ${this.loads} loads.` : "";
  }
}
