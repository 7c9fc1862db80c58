/* exported GridSweep */

/** Scrolls a grid across and down, as a reader would, and gathers every cell. Also reads a list that only a wheel moves. */
class GridSweep {
  /** Of a view. An odd share keeps scrolled columns from lining up with pinned ones. */
  static #STRIDE = 0.87;
  static #MAX_RETRIES = 3;

  #reader;
  #grid;
  #sheet;
  #down;
  #across;
  /** Whether the grid ignores its scroll position, or has none, and is moved by wheel events. */
  #isWheeled;
  /** Whether the grid has been caught drawing late, so that each step waits in full. */
  #isSlow;
  #top = 0;
  #stride = GridSweep.#STRIDE;

  /** @param {PageReader} reader @param {Grid} grid */
  constructor(reader, grid) {
    const capture = new Capture({ faded: reader.scrolling.faded, isOnDark: reader.isOnDark });
    this.#reader = reader;
    this.#grid = grid;
    this.#sheet = new Sheet((element) => grid.write(element, capture));
    this.#down = grid.scroller(Undrawn.DOWN);
    this.#across = grid.scroller(Undrawn.ACROSS);
    this.#isWheeled = !this.#down;
    this.#isSlow = Boolean(grid.canvas);
  }

  /** @returns {Promise<?WidgetReading>} null if no row was found */
  async read() {
    const [grid, sheet] = [this.#grid, this.#sheet];
    const { scrolling } = this.#reader;
    const frame = this.#down ?? grid.canvas ?? grid.root;
    const view = Math.min(frame.clientHeight, this.#down ? Infinity : innerHeight);
    await this.#move(0, 0);
    if (!(await this.#drawsColumnsLate())) this.#across = null;
    let [joinedAt, retries, idleBands, hasGap, isAtEnd] = [0, 0, 0, false, false];
    while (!isAtEnd && scrolling.hasTime()) {
      if (!(await this.#readBand())) break;
      const band = sheet.endBand(this.#isWheeled && this.#top ? NaN : this.#top, false);
      const lacksCells = () => sheet.hasHoles() || sheet.size().columns < Number(grid.root.ariaColCount);
      if (band && this.#across && this.#stride === GridSweep.#STRIDE && lacksCells()) {
        // The cells came late, or pinned columns fill much of the view.
        this.#isSlow ||= sheet.hasHoles();
        this.#stride /= 2;
        continue;
      }
      if (!band && retries++ < GridSweep.#MAX_RETRIES) {
        this.#isSlow = true;
        await this.#move(0, (joinedAt + this.#top) / 2);
        continue;
      }
      if (!band) {
        hasGap = true;
        await this.#readBand();
        sheet.endBand(this.#top);
      }
      [joinedAt, retries] = [this.#top, 0];
      // Go to just before the end of the drawn rows, so that the next band overlaps this one.
      const drawn = ((!grid.canvas && band?.bottom) || 0) - frame.getBoundingClientRect().top;
      const stride = Math.max(view * (this.#isWheeled ? 0.6 : 0.8), Math.min(drawn - view * 0.2, view * 3));
      idleBands = band?.added === 0 ? idleBands + 1 : 0;
      isAtEnd = !(await this.#goDown(stride, idleBands < GridSweep.#MAX_RETRIES));
    }
    await this.#move(0, 0);
    if (!sheet.size().rows) sheet.endBand(0);
    const { rows } = sheet.size();
    if (!rows) return null;
    const lack =
      grid.shortfall(sheet) ||
      (hasGap && "some rows") ||
      (isAtEnd && this.#across && sheet.hasHoles() && "some cells") ||
      ((!isAtEnd || (!joinedAt && !grid.root.ariaRowCount && grid.isHollow(Undrawn.DOWN))) && `all but the first ${rows} rows`);
    return { html: grid.html(sheet), notRead: lack ? Undrawn.advice(`${lack} of a ${grid.kind}`) : undefined };
  }

  /** @param {number} stride @param {boolean} hasGained whether the last few bands had new rows
   * @returns {Promise<boolean>} whether there is more to look at */
  async #goDown(stride, hasGained) {
    const [from, down] = [this.#top, this.#down];
    if (this.#isWheeled) return (await this.#move(0, from + stride)) && hasGained;
    const hasChanged = await this.#move(0, from + stride);
    if (!from && (!hasChanged || !this.#top) && getComputedStyle(down).overflowY === "hidden") {
      await this.#move(0, 0);
      this.#isWheeled = true;
      return this.#goDown(stride, hasGained);
    }
    if (this.#top > from + 1) return true;
    // At its end, a grid may ask for more rows.
    const [since, end] = [Date.now(), down.scrollHeight];
    await this.#reader.scrolling.reveal();
    await this.#reader.waiter.react(since);
    return down.scrollHeight > end + 2;
  }

  async #drawsColumnsLate() {
    if (!this.#across) return false;
    const hasChanged = await this.#move(this.#across.scrollWidth, 0);
    await this.#move(0, 0);
    return hasChanged;
  }

  /** @returns {Promise<boolean>} false if the time ran out */
  async #readBand() {
    const across = this.#across;
    await this.#move(0, this.#top);
    while (this.#reader.scrolling.hasTime()) {
      const left = across?.scrollLeft ?? 0;
      this.#sheet.add(this.#grid.look(), left);
      if (!across || left + across.clientWidth >= across.scrollWidth - 2) return true;
      await this.#move(left + across.clientWidth * this.#stride, this.#top);
      if (across.scrollLeft <= left) return true;
    }
    return false;
  }

  /** @param {number} left @param {number} top @returns {Promise<boolean>} whether the grid then drew something else */
  async #move(left, top) {
    const { activity, scrolling, waiter } = this.#reader;
    const [since, before] = [Date.now(), this.#grid.text()];
    let hasMoved = Boolean(this.#across) && scrolling.scrollTo(this.#across, { left });
    if (!this.#isWheeled) hasMoved = scrolling.scrollTo(this.#down, { top }) || hasMoved;
    else if (top !== this.#top) hasMoved = this.#wheel(top - this.#top);
    this.#top = this.#isWheeled ? top : this.#down.scrollTop;
    if (!hasMoved) return false;
    activity.tell("hurry"); // many draw only once the scrolling has paused
    await scrolling.drawn();
    const hasAsked = activity.ask().jobs.some(({ kind, start }) => start >= since && /request|task/.test(kind));
    if (hasAsked) activity.tell("unhurry"); // or the request's own time limit might end it
    if (this.#isSlow || hasAsked || this.#grid.text() === before) await waiter.react(since);
    activity.tell("unhurry");
    scrolling.finishAnimations();
    return this.#grid.text() !== before;
  }

  /** @param {number} deltaY @returns {true} */
  #wheel(deltaY) {
    const { cells } = this.#grid.look();
    const target = this.#grid.canvas ?? cells[cells.length >> 1]?.element ?? this.#grid.root;
    const { x, y } = target.getBoundingClientRect();
    const event = { deltaY, clientX: x + 1, clientY: y + 1, bubbles: true, cancelable: true, composed: true };
    // Some scrollers read only the older field, in which a notch of 120 stands for about 50 pixels.
    target.dispatchEvent(new WheelEvent("wheel", { ...event, wheelDeltaY: Math.round(-deltaY * 2.4) }));
    return true;
  }
}
