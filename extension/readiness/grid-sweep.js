/* exported GridSweep */

/** Scrolls a grid across and down, as a reader would, and gathers every cell. Also reads a list that only a wheel moves. */
class GridSweep {
  /** Of a view. An odd share keeps scrolled columns from lining up with pinned ones. */
  static #STRIDE = 0.87;
  static #MAX_RETRIES = 3;
  static #FAR = 1e6;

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
  #root;
  #capture;
  #order = new RowOrder();
  /** Whether the page took the grid from under us: it emptied it, scrolled it or replaced it. */
  #isLost = false;

  /** @param {PageReader} reader @param {Grid} grid @param {Anchor} root its root */
  constructor(reader, grid, root) {
    this.#reader = reader;
    this.#grid = Object.assign(grid, { root: root.find() });
    this.#root = root;
    this.#capture = reader.scrolling.newRowCapture();
    this.#sheet = new Sheet((element) => grid.write(element, this.#capture));
    this.#down = grid.scroller(Undrawn.DOWN);
    this.#across = grid.scroller(Undrawn.ACROSS);
    this.#isWheeled = !this.#down;
    this.#isSlow = Boolean(grid.canvas);
  }

  /** @returns {Promise<?(Sweep & {html: string})>} null if no row was found */
  async read() {
    const [grid, sheet] = [this.#grid, this.#sheet];
    const { scrolling } = this.#reader;
    const frame = () => this.#down ?? grid.canvas ?? grid.root;
    const view = Math.min(frame().clientHeight, this.#down ? Infinity : innerHeight);
    const { offsetWidth } = grid.root;
    await this.#rewind();
    this.#isLost = this.#top > view / 2;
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
      this.#order.see(sheet.leads(), this.#down?.scrollHeight);
      [joinedAt, retries] = [this.#top, 0];
      // Go to just before the end of the drawn rows, so that the next band overlaps this one.
      const drawn = ((!grid.canvas && band?.bottom) || 0) - frame().getBoundingClientRect().top;
      const stride = Math.max(view * (this.#isWheeled ? 0.6 : 0.8), Math.min(drawn - view * 0.2, view * 3));
      idleBands = band?.added === 0 ? idleBands + 1 : 0;
      isAtEnd = !(await this.#goDown(stride, idleBands < GridSweep.#MAX_RETRIES));
    }
    const since = Date.now();
    await this.#rewind();
    if (!sheet.size().rows) sheet.endBand(0);
    const { rows } = sheet.size();
    if (!rows) return null;
    const lack =
      grid.shortfall(sheet) ||
      (hasGap && "some rows") ||
      (isAtEnd && this.#across && sheet.hasHoles() && "some cells") ||
      ((!isAtEnd || (!joinedAt && !grid.root.ariaRowCount && grid.isHollow(Undrawn.DOWN))) && `all but the first ${rows} rows`);
    const notRead = lack ? Undrawn.advice(`${lack} of a ${grid.kind}`) : undefined;
    // A slow grid goes on showing its last rows for a moment.
    const hasNewTop = async () => this.#hasNewTop() && (await this.#reader.waiter.react(since)) && this.#hasNewTop();
    const isShaken = this.#isLost || this.#order.hasChanged || grid.root.offsetWidth !== offsetWidth || (await hasNewTop());
    return { html: grid.html(sheet), capture: this.#capture, isShaken, notRead };
  }

  /** A wheel tells no position, so it is turned well past the top, until nothing more comes. */
  async #rewind() {
    for (let turns = 0; turns < GridSweep.#MAX_RETRIES; turns++) {
      if (this.#isWheeled) this.#top += GridSweep.#FAR;
      if (!(await this.#move(0, 0)) || !this.#isWheeled) return;
    }
  }

  #hasNewTop() {
    const sheet = new Sheet(() => "");
    sheet.add(this.#grid.look());
    sheet.endBand(0);
    return this.#order.hasNewTop(sheet.leads().map(([, text]) => text));
  }

  /** Goes on in the elements that a framework has put in place of the grid's. */
  #followRemount() {
    const grid = this.#grid;
    grid.root = this.#root.find();
    if (this.#down?.isConnected === false) this.#down = grid.scroller(Undrawn.DOWN) ?? this.#down;
    if (this.#across?.isConnected === false) this.#across = grid.scroller(Undrawn.ACROSS) ?? this.#across;
  }

  /** @param {number} stride @param {boolean} hasGained whether the last few bands had new rows
   * @returns {Promise<boolean>} whether there is more to look at */
  async #goDown(stride, hasGained) {
    const from = this.#top;
    const hasChanged = await this.#move(0, from + stride);
    if (this.#isWheeled) {
      this.#isLost ||= !this.#grid.root.isConnected || !this.#grid.text().trim();
      return hasChanged && hasGained;
    }
    const down = this.#down;
    if (!from && (!hasChanged || !this.#top) && getComputedStyle(down).overflowY === "hidden") {
      await this.#move(0, 0);
      this.#isWheeled = true;
      return this.#goDown(stride, hasGained);
    }
    if (this.#top > from + 1) return true;
    this.#isLost ||= !down.isConnected || (from > 0 && (!this.#top || down.scrollHeight - this.#top > 2 * down.clientHeight));
    if (this.#isLost) return false;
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
    await this.#move(0, this.#top);
    const across = this.#across;
    while (this.#reader.scrolling.hasTime()) {
      const left = across?.scrollLeft ?? 0;
      const down = !this.#isWheeled && this.#down;
      this.#isLost ||= down && down.isConnected && Math.abs(Undrawn.offset(down) - this.#top) > down.clientHeight;
      this.#sheet.add(this.#grid.look(), left);
      if (!across || left + across.clientWidth >= across.scrollWidth - 2) return true;
      await this.#move(left + across.clientWidth * this.#stride, this.#top);
      this.#isLost ||= !across.isConnected;
      if (across.scrollLeft <= left) return true;
    }
    return false;
  }

  /** @param {number} left @param {number} top @returns {Promise<boolean>} whether the grid then drew something else */
  async #move(left, top) {
    const { activity, scrolling, waiter } = this.#reader;
    this.#followRemount();
    const [since, before] = [Date.now(), this.#grid.text()];
    let hasMoved = Boolean(this.#across) && scrolling.scrollTo(this.#across, { left });
    if (!this.#isWheeled) hasMoved = scrolling.scrollTo(this.#down, { top }) || hasMoved;
    else if (top !== this.#top) hasMoved = this.#wheel(top - this.#top);
    this.#top = this.#isWheeled ? top : Undrawn.offset(this.#down);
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
