/* exported SlidingList */

/** A list that keeps no room for undrawn rows: at either end, it adds some and drops as many from the other. */
class SlidingList {
  static #FEWEST_LOST = 10;
  static #THROTTLE = 150;

  /** @param {MutationRecord[]} records made while scrolling @param {Element} scroller
   * @returns {Element | undefined} the parent of the rows, if the scroller has such a list */
  static holderAmong(records, scroller) {
    if (scroller === document.scrollingElement) return undefined;
    for (const [holder, changes] of Map.groupBy(records, ({ target }) => target)) {
      if (!scroller.contains(holder) || !(holder.offsetHeight > scroller.scrollHeight * 0.7) || holder.closest(CodeMarks.EDITORS)) continue;
      const lost = new Set(changes.flatMap(({ removedNodes }) => [...removedNodes].map((row) => row.textContent)));
      for (const row of holder.childNodes) lost.delete(row.textContent);
      if (lost.size >= SlidingList.#FEWEST_LOST) return holder;
    }
    return undefined;
  }

  /** @param {PageReader} reader @param {Element} scroller @param {Element} holder
   * @returns {Promise<{html: string, isWhole: boolean}>} */
  static async read({ scrolling, waiter, clock, isOnDark }, scroller, holder) {
    const capture = new Capture({ faded: scrolling.faded, isOnDark });
    const end = Date.now() + 2 * BUDGETS.feed;
    const hasTime = () => scrolling.hasTime() && Date.now() < end;
    const slide = async (/** @type {number} */ top) => {
      const before = holder.textContent;
      // Such a list may ignore a scroll that comes soon after the last, so it gets a second one.
      for (const pause of [0, SlidingList.#THROTTLE]) {
        await clock.sleep(pause);
        const since = Date.now();
        scrolling.scrollTo(scroller, { top: scroller.scrollHeight / 2 });
        scrolling.scrollTo(scroller, { top });
        await waiter.react(since);
        if (holder.textContent !== before) return true;
      }
      return false;
    };
    while (hasTime() && (await slide(0)));
    const [texts, html] = [[], []];
    let hasGap = false;
    do {
      const rows = [...holder.children];
      const now = rows.map((row) => row.textContent);
      let shared = Math.min(texts.length, now.length);
      while (shared && !texts.slice(-shared).every((text, n) => text === now[n])) shared--;
      hasGap ||= texts.length > 0 && !shared;
      texts.push(...now.slice(shared));
      html.push(...rows.slice(shared).map((row) => capture.row(row)));
    } while (hasTime() && (await slide(scroller.scrollHeight)));
    return { html: html.join(""), isWhole: !hasGap && hasTime() };
  }
}
