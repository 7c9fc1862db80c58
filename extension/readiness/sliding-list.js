/* exported SlidingList */

/** A list that keeps no room for undrawn rows: at either end, it adds some and drops as many from the other. */
class SlidingList {
  static #FEWEST_LOST = 10;
  static #THROTTLE = 150;

  /** @param {MutationRecord[]} records made while scrolling @param {Element} scroller
   * @returns {Element | undefined} the parent of the rows, if the scroller has such a list */
  static holderAmong(records, scroller) {
    for (const [holder, changes] of Map.groupBy(records, ({ target }) => target)) {
      if (!scroller.contains(holder) || !(holder.offsetHeight > scroller.scrollHeight * 0.7) || holder.closest(CodeMarks.EDITORS)) continue;
      const lost = new Set(changes.flatMap(({ removedNodes }) => [...removedNodes].map((row) => row.textContent)));
      for (const row of holder.childNodes) lost.delete(row.textContent);
      if (lost.size >= SlidingList.#FEWEST_LOST) return holder;
    }
    return undefined;
  }

  /** @param {PageReader} reader @param {Element} scroller @param {Element} holder
   * @returns {Promise<?{html: string, capture: Capture, isWhole: boolean}>} null if its rows were only updated */
  static async read({ scrolling, waiter, clock }, scroller, holder) {
    const capture = scrolling.newRowCapture();
    const end = Date.now() + 2 * BUDGETS.feed;
    const hasTime = () => scrolling.hasTime() && Date.now() < end;
    let hasSlid = false;
    /** By how many rows it last slid, if that can be told. @type {number | undefined} */
    let shift;
    const slide = async (/** @type {number} */ top) => {
      const [before, text] = [SlidingList.#texts(holder), holder.textContent];
      // Such a list may ignore a scroll that comes soon after the last, so it gets a second one.
      for (const pause of [0, SlidingList.#THROTTLE]) {
        await clock.sleep(pause);
        const since = Date.now();
        scrolling.scrollTo(scroller, { top: scroller.scrollHeight / 2 });
        scrolling.scrollTo(scroller, { top });
        await waiter.react(since);
        if (holder.textContent === text) continue;
        shift = SlidingList.#shift(before, SlidingList.#texts(holder));
        // A page has many other reasons to grow, or to change all of its text.
        const isLikely = hasSlid || scroller !== document.scrollingElement;
        const isSlide = shift || (isLikely && (shift === undefined || holder.children.length !== before.length));
        if (isSlide) return (hasSlid = true);
      }
      return false;
    };
    while (hasTime() && (await slide(0)));
    const [texts, html] = [[], []];
    let [hasGap, lastCount] = [false, 0];
    do {
      const rows = [...holder.children];
      const now = rows.map((row) => row.textContent);
      let shared = Math.min(texts.length, now.length);
      while (shared && !texts.slice(-shared).every((text, n) => text === now[n])) shared--;
      if (!shared && lastCount && shift >= 0) shared = lastCount - shift;
      lastCount = rows.length;
      hasGap ||= texts.length > 0 && !shared;
      texts.push(...now.slice(shared));
      html.push(...rows.slice(shared).map((row) => capture.row(row)));
    } while (hasTime() && (await slide(scroller.scrollHeight)));
    if (!hasSlid && hasTime() && holder.isConnected) return null;
    return { html: html.join(""), capture, isWhole: !hasGap && hasTime() && holder.isConnected };
  }

  /** @param {Element} holder @returns {Set<string>[]} the pieces of text in each row */
  static #texts(holder) {
    return [...holder.children].map((row) => {
      const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
      const texts = new Set();
      while (walker.nextNode()) texts.add(walker.currentNode.data);
      return texts;
    });
  }

  /** A row whose price has changed still has a name that no other has.
   * @param {Set<string>[]} before @param {Set<string>[]} now @returns {number | undefined} how far up most rows have moved */
  static #shift(before, now) {
    const [from, to] = [before, now].map((rows) => Map.groupBy(rows.flatMap((texts, n) => [...texts].map((text) => ({ text, n }))), ({ text }) => text));
    const shifts = [...from].flatMap(([text, [{ n }, twin]]) => (!twin && to.get(text)?.length === 1 ? n - to.get(text)[0].n : []));
    return [...Map.groupBy(shifts, (shift) => shift).values()].sort((a, b) => b.length - a.length)[0]?.[1];
  }
}
