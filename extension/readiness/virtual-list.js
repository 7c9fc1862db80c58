/* exported VirtualList */

/** A list that keeps only the rows near the viewport in the document. Gathers them as they pass. */
class VirtualList {
  static #INDEXES = ["aria-rowindex", "aria-posinset", "data-index", "data-item-index", "data-row-index"];

  /** @typedef {{html: string, text: string, index: number, top: number, left: number, height: number}} Row */
  /** In order. @type {Row[]} */
  #rows = [];
  /** The rows by their own index, or else by their text. @type {Map<string, Row[]>} */
  #known = new Map();
  /** The rows that were present at the last look, by their elements. @type {Map<Element, Row>} */
  #present = new Map();
  #isIndexed = true;
  #firstHeight;
  #order = new RowOrder();
  #hasGap = false;
  #holder;
  #scrollerAnchor;

  /** @param {Anchor} holder the rows' parent, or an ancestor of it @param {Anchor} scroller */
  constructor(holder, scroller) {
    this.#holder = holder;
    this.#scrollerAnchor = scroller;
    this.#firstHeight = this.#scroller.scrollHeight;
  }

  get #scroller() {
    return this.#scrollerAnchor.find();
  }

  holder() {
    return this.#holder.find();
  }

  /**
   * Finds the lists whose rows were taken away or written over while the scroller moved.
   * @param {MutationRecord[]} records @param {Element} scroller @returns {Element[]} their holders
   */
  static among(records, scroller) {
    /** @type {Map<Element, number>} */
    const losses = new Map();
    /** @type {Map<Node, ?Element>} */
    const holders = new Map();
    for (const { type, target, removedNodes } of records) {
      // Some lists empty a row before they remove it.
      const lost =
        type === "characterData"
          ? 1
          : [...removedNodes].filter((node) => node instanceof Element || node.textContent.trim()).length;
      if (!lost || !target.isConnected) continue;
      if (!holders.has(target)) holders.set(target, VirtualList.#holderOf(target, scroller));
      const holder = holders.get(target);
      if (holder && !holder.closest(CodeMarks.EDITORS)) losses.set(holder, (losses.get(holder) ?? 0) + lost);
    }
    const found = [...losses.keys()].filter((holder) => losses.get(holder) >= 2 && !VirtualList.#scrollsApart(holder, scroller));
    // A row may itself look like a list.
    return found.filter((holder) => !found.some((other) => other !== holder && other.contains(holder)));
  }

  /** Whether the rows have a scroller of their own. They may be redrawn while another moves, but they stay the same rows.
   * @param {Element} holder @param {Element} scroller */
  static #scrollsApart(holder, scroller) {
    const overflow = (/** @type {Element} */ element) => getComputedStyle(element).overflowY;
    // The body's overflow is the page's, unless the root has its own.
    const isPage = (/** @type {Element} */ element) => element === document.body && overflow(document.documentElement) === "visible";
    for (let node = holder; node && !Undrawn.holds(node, scroller); node = node.assignedSlot ?? node.parentElement ?? node.getRootNode().host) {
      if (/auto|scroll/.test(overflow(node)) && node.scrollHeight > node.clientHeight * 1.2 && !isPage(node)) return true;
    }
    return false;
  }

  /** The nearest ancestor whose rows fill much of the view, yet little of what can be scrolled.
   * @param {Node} node @param {Element} scroller @returns {?Element} */
  static #holderOf(node, scroller) {
    for (
      let holder = node instanceof Element ? node : (node.parentElement ?? node.host);
      holder;
      holder = holder.parentElement ?? holder.getRootNode().host
    ) {
      if (VirtualList.#isLooseGroup(holder) && holder.parentElement !== scroller) continue;
      const boxes = VirtualList.#inUse(holder, scroller).map((row) => row.getBoundingClientRect());
      const span =
        boxes.reduce((low, box) => Math.max(low, box.bottom), -Infinity) -
        boxes.reduce((high, box) => Math.min(high, box.top), Infinity);
      if (boxes.length >= 2 && span >= scroller.clientHeight / 2) {
        return span < scroller.scrollHeight * 0.9 && VirtualList.#leavesRoom(holder, span, scroller) ? holder : null;
      }
      if (holder === scroller) break;
    }
    return null;
  }

  /** Whether space is set aside for rows that are not there, in the holder or a bare wrapper of it.
   * @param {Element} holder @param {number} span @param {Element} scroller */
  static #leavesRoom(holder, span, scroller) {
    const { length } = holder.textContent;
    let wrapper = holder;
    while (wrapper !== scroller && wrapper.parentElement?.textContent.length < length * 1.5) {
      wrapper = wrapper.parentElement;
    }
    return wrapper.scrollHeight > span + scroller.clientHeight / 2;
  }

  /** Passes through wrappers, such as a table that is drawn anew around each set of rows.
   * @param {Element} holder */
  static parentOfRows(holder) {
    for (;;) {
      const rows = VirtualList.#rowsOf(holder);
      const only = rows.length === 1 ? rows[0] : rows.find((row) => row.localName === "tbody");
      if (!only?.firstElementChild) return holder;
      holder = only;
    }
  }

  /** The rows, less spare ones, which are parked where no scrolling reaches with their old text still in them.
   * @param {Element} holder @param {Element} scroller */
  static #inUse(holder, scroller) {
    const start = Math.min(Undrawn.origin(scroller), holder.getBoundingClientRect().top) - scroller.clientHeight;
    return VirtualList.#rowsOf(VirtualList.parentOfRows(holder)).filter((row) => row.getBoundingClientRect().bottom > start);
  }

  /** @param {Element} parent */
  static #rowsOf(parent) {
    const rows = [...parent.children].filter((row) => (row.textContent.trim() || row.shadowRoot) && row.getClientRects().length);
    return rows.length > 1 ? rows.flatMap((row) => (VirtualList.#isLooseGroup(row) ? VirtualList.#rowsOf(row) : row)) : rows;
  }

  /** Whether it only groups rows that its parent places. Some of the list's rows may then lie outside it.
   * @param {Element} box */
  static #isLooseGroup(box) {
    return box.childElementCount > 1 && box.offsetHeight === 0 && getComputedStyle(box.lastElementChild).position === "absolute" &&
      box.lastElementChild.offsetParent !== box;
  }

  /** Takes in the rows that are there now, unless some may have been skipped since the last look.
   * @param {Capture} capture @param {boolean} regardless whether to take them even so @returns {boolean} whether it did */
  gather(capture, regardless) {
    const visibleRows = this.#visibleRows();
    const taken = new Set();
    const matches = visibleRows.map((visibleRow) => {
      const row = this.#recognise(visibleRow, taken, visibleRows);
      if (row) taken.add(row);
      return row;
    });
    const last = this.#rows.at(-1);
    const adjoins =
      visibleRows[0]?.index === last?.index + 1 || (!this.#shifts() && visibleRows[0]?.top <= last?.top + last?.height + 1);
    const hasGap = last && visibleRows.length > 0 && !taken.size && !adjoins;
    if (hasGap && !regardless) return false;
    this.#hasGap ||= hasGap;

    this.#present = new Map();
    let place = taken.size ? this.#rows.lastIndexOf(matches.find(Boolean)) : this.#rows.length;
    visibleRows.forEach(({ element, key, ...seen }, n) => {
      const row = matches[n] ?? { html: "", text: "" };
      if (matches[n]) place = this.#rows.lastIndexOf(row) + 1;
      else this.#rows.splice(place++, 0, row);
      if (row.text !== seen.text || !row.html) {
        row.html = capture.row(element);
        if (!this.#known.get(key)?.push(row)) this.#known.set(key, [row]);
      }
      this.#present.set(element, Object.assign(row, seen));
    });
    const look = [...this.#present.values()].map((row) => [row, row.text]);
    if (look.length) this.#order.see(look, this.#isIndexed ? this.#scroller.scrollHeight : undefined);
    return true;
  }

  /** The rows that are there now, as they are laid out. */
  #visibleRows() {
    const scroller = this.#scroller;
    const origin = Undrawn.origin(scroller);
    const visibleRows = VirtualList.#inUse(this.holder(), scroller).map((element) => {
      const { top, left, height } = element.getBoundingClientRect();
      const text = element.textContent + (element.shadowRoot?.textContent ?? "");
      const index = parseInt(
        VirtualList.#INDEXES.map((name) => element.getAttribute(name)).find((value) => value !== null),
      );
      return { element, text, index, top: top - origin, left, height, key: index >= 0 ? `#${index}` : `=${text}` };
    });
    // An index that only numbers the recycled elements says nothing of the rows.
    const isFarDown = Undrawn.offset(scroller) >= 2 * scroller.clientHeight;
    const restarts = isFarDown && visibleRows.some(({ index, text }) => index === 0 && text !== this.#rows[0]?.text);
    this.#isIndexed &&= !restarts && visibleRows.every(({ index }) => index >= 0);
    if (!this.#isIndexed) {
      for (const visibleRow of visibleRows) Object.assign(visibleRow, { index: NaN, key: `=${visibleRow.text}` });
    }
    return visibleRows.sort((a, b) => a.index - b.index || Math.round(a.top - b.top) || a.left - b.left);
  }

  /** @param {any} visibleRow @param {Set<Row>} taken @param {any[]} visibleRows @returns {Row | undefined} */
  #recognise({ element, key, text, top, left, height }, taken, visibleRows) {
    const alike = this.#known.get(key) ?? [];
    if (this.#isIndexed) return alike[0];
    if (alike.length && getComputedStyle(element).position === "sticky") return alike.at(-1);
    const isWithin = (/** @type {number} */ slack) => (/** @type {Row} */ row) =>
      !taken.has(row) && Math.abs(row.top - top) < slack && Math.abs(row.left - left) < 2;
    const { clientHeight } = this.#scroller;
    const isGone = (/** @type {Row} */ row) =>
      !visibleRows.some((other) => other.text === row.text && Math.abs(other.top - row.top) < 1);
    const last = this.#present.get(element);
    const isUnique = () => visibleRows.filter((other) => other.text === text).length === 1;
    return (
      alike.findLast(isWithin(height / 2)) ??
      // Rows move as a list learns their heights.
      (last?.text === text && isUnique() && isWithin(3 * clientHeight)(last) ? last : undefined) ??
      (this.#shifts() && isUnique() ? alike.findLast(isWithin(3 * clientHeight)) : undefined) ??
      // A placeholder has given way to the real row.
      [...this.#present.values()].find(
        (row) => isWithin(1)(row) && isGone(row) && (!this.#shifts() || row.text.length < text.length / 2),
      )
    );
  }

  /** Whether a row's position can no longer be trusted to stay the same. */
  #shifts() {
    return this.#scroller.scrollHeight !== this.#firstHeight;
  }

  /** Whether the last look found several rows that say the same, as placeholders do. */
  showsPlaceholders() {
    return new Set([...this.#present.values()].map(({ text }) => text)).size < this.#present.size - 1;
  }

  /** @returns {number} how far down the rows that are there reach, or 0 if they leave the view unfilled */
  reach() {
    const rows = this.#visibleRows();
    const [first, last] = [
      Math.min(...rows.map(({ top }) => top)),
      Math.max(...rows.map(({ top, height }) => top + height)),
    ];
    const [scrollTop, { clientHeight, scrollHeight }] = [Undrawn.offset(this.#scroller), this.#scroller];
    const slack = clientHeight / 10;
    return first <= scrollTop + slack && last >= Math.min(scrollTop + clientHeight, scrollHeight) - slack ? last : 0;
  }

  /** Whether rows were skipped, or changed places. */
  isShaken() {
    return this.#hasGap || this.#order.hasChanged;
  }

  /** To be asked back at the top. Rows that are known by their text, and not by their place, may move. */
  hasNewTop() {
    return (this.#isIndexed || !this.#shifts()) && this.#order.hasNewTop(this.#visibleRows().map(({ text }) => text));
  }

  /** @returns {string} all of the rows, in order */
  html() {
    const rows = this.#isIndexed ? this.#rows.toSorted((a, b) => a.index - b.index) : this.#rows;
    return rows.map(({ html }) => html).join("");
  }
}
