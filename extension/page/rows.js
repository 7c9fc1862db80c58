/* exported VirtualList */

/** A list that keeps only the rows near the viewport in the document. Gathers them as they pass. */
class VirtualList {
  static #INDEXES = ["aria-rowindex", "aria-posinset", "data-index", "data-item-index", "data-row-index"];

  /** @typedef {{html: string, text: string, top: number, left: number, height: number}} Row */
  /** @type {Set<Row>} */
  #rows = new Set();
  /** The rows by their own index, or else by their text. @type {Map<string, Row[]>} */
  #known = new Map();
  /** The rows that were present at the last step, by their elements. @type {Map<Element, Row>} */
  #present = new Map();
  #holder;
  #scroller;

  /** @param {Element} holder the rows' parent, or a lasting ancestor of it @param {Element} scroller */
  constructor(holder, scroller) {
    this.#holder = holder;
    this.#scroller = scroller;
  }

  /**
   * Finds the lists whose rows were taken away or written over while the scroller moved.
   * @param {MutationRecord[]} records @param {Element} scroller @returns {VirtualList[]}
   */
  static among(records, scroller) {
    /** @type {Map<Element, number>} */
    const losses = new Map();
    /** @type {Map<Node, ?Element>} */
    const holders = new Map();
    for (const { type, target, removedNodes } of records) {
      const lost = type === "characterData" ? 1 : [...removedNodes].filter((node) => node.textContent.trim()).length;
      if (!lost || !target.isConnected) continue;
      if (!holders.has(target)) holders.set(target, VirtualList.#holderOf(target, scroller));
      const holder = holders.get(target);
      if (holder) losses.set(holder, (losses.get(holder) ?? 0) + lost);
    }
    const found = [...losses].filter(([, lost]) => lost >= 2).map(([holder]) => holder);
    // A row may itself look like a list.
    return found.filter((holder) => !found.some((other) => other !== holder && other.contains(holder))).map((holder) => new VirtualList(holder, scroller));
  }

  /** The nearest ancestor whose rows fill much of the view, yet little of what can be scrolled.
   * @param {Node} node @param {Element} scroller @returns {?Element} */
  static #holderOf(node, scroller) {
    for (let holder = node instanceof Element ? node : (node.parentElement ?? node.host); holder; holder = holder.parentElement ?? holder.getRootNode().host) {
      const boxes = VirtualList.#rowsOf(VirtualList.#parentOfRows(holder)).map((row) => row.getBoundingClientRect());
      const span = boxes.reduce((low, box) => Math.max(low, box.bottom), -Infinity) - boxes.reduce((high, box) => Math.min(high, box.top), Infinity);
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
    while (wrapper !== scroller && wrapper.parentElement?.textContent.length < length * 1.5) wrapper = wrapper.parentElement;
    return wrapper.scrollHeight > span + scroller.clientHeight / 2;
  }

  /** Passes through wrappers, such as a table that is drawn anew around each set of rows.
   * @param {Element} holder */
  static #parentOfRows(holder) {
    for (;;) {
      const rows = VirtualList.#rowsOf(holder);
      const only = rows.length === 1 ? rows[0] : rows.find((row) => row.localName === "tbody");
      if (!only?.firstElementChild) return holder;
      holder = only;
    }
  }

  /** @param {Element} parent */
  static #rowsOf(parent) {
    return [...parent.children].filter((row) => (row.textContent.trim() || row.shadowRoot) && row.getClientRects().length);
  }

  /** Takes in the rows that are there now. @param {Capture} capture */
  gather(capture) {
    const origin = this.#scroller.scrollTop - (this.#scroller === document.scrollingElement ? 0 : this.#scroller.getBoundingClientRect().top);
    const before = this.#present;
    const taken = new Set();
    this.#present = new Map();
    for (const element of VirtualList.#rowsOf(VirtualList.#parentOfRows(this.#holder))) {
      const { top, left, height } = element.getBoundingClientRect();
      const text = element.textContent + (element.shadowRoot?.textContent ?? "");
      const place = { top: top + origin, left, height };
      const index = VirtualList.#INDEXES.map((name) => element.getAttribute(name)).find((value) => value !== null);
      const key = index ? `#${index} ${Math.round(left)}` : `=${text}`;
      const isAt = (/** @type {Row} */ row, slack = height / 2) => !taken.has(row) && Math.abs(row.top - place.top) < slack && Math.abs(row.left - left) < 2;
      const last = before.get(element);
      const alike = this.#known.get(key) ?? [];
      let row =
        alike.findLast((other) => index || isAt(other)) ??
        // Rows shift as a list learns their heights, and a sticky one follows the scroll.
        (last?.text === text && !index && isAt(last, this.#scroller.clientHeight) ? last : undefined) ??
        // A placeholder has given way to the real row.
        [...before.values()].find((other) => !index && isAt(other, 1) && !this.#isStillThere(other, before));
      if (!row) this.#rows.add((row = { html: "", text: "", ...place }));
      if (!alike.includes(row)) this.#known.set(key, alike), alike.push(row);
      if (row.text !== text || !row.html) row.html = capture.row(element);
      Object.assign(row, place, { text });
      taken.add(row);
      this.#present.set(element, row);
    }
  }

  /** @param {Row} row @param {Map<Element, Row>} before */
  #isStillThere(row, before) {
    return [...before].some(([element, other]) => other === row && element.isConnected && element.textContent === row.text);
  }

  /** @returns {number} how far down the rows that are there reach, or 0 if they leave the view unfilled */
  reach() {
    const rows = [...this.#present.values()];
    const [first, last] = [Math.min(...rows.map(({ top }) => top)), Math.max(...rows.map(({ top, height }) => top + height))];
    const { scrollTop, clientHeight, scrollHeight } = this.#scroller;
    const slack = clientHeight / 10;
    return first <= scrollTop + slack && last >= Math.min(scrollTop + clientHeight, scrollHeight) - slack ? last : 0;
  }

  /** @returns {[Element, string]} the element that now holds rows, and all of them in order */
  whole() {
    const rows = [...this.#rows].sort((a, b) => (Math.abs(a.top - b.top) >= 1 ? a.top - b.top : a.left - b.left));
    return [VirtualList.#parentOfRows(this.#holder), rows.map(({ html }) => html).join("")];
  }
}
