/* exported Overflow */

/**
 * Layout cannot be interrupted, so a page that is too large to lay out by the deadline would give no text at all.
 * This takes off its end first, in our own tabs only. Sizes are in elements, with text counted in as well.
 */
class Overflow {
  /** No smaller page is timed or shortened. */
  static #LARGE = 80_000;
  /** The part that is timed. */
  static #START = 20_000;
  /** As many take as long to lay out as one element. */
  static #CHARACTERS = 64;
  /** A row of fewer elements is kept whole, or its last cells would read as empty. */
  static #LONGEST_ROW = 500;
  /** Of the time that is left. The rest is for the capture. */
  static #LAYOUT_SHARE = 0.6;
  /** The same, where taking off the end needs time as well. */
  static #SHORTENED_SHARE = 0.4;

  /** How much of the page is left. */
  share = 1;
  /** Whether more was still to arrive when it was shortened. */
  hasUnknownEnd = false;
  #reader;
  /** A guess, unless a first part of the page has been timed. */
  #msPerElement = 0.015;
  #isTimed = false;
  /** The size that has been found to fit. */
  #accepted = 0;
  /** Hides what the browser is not to lay out yet. @type {?CSSStyleSheet} */
  #veil = null;
  /** When to stop a parser that has already given more than fits. It goes on only to tell how much is lacking. */
  #parseUntil = Infinity;

  /** @param {PageReader} reader */
  constructor(reader) {
    this.#reader = reader;
  }

  /** To be called now and then while the document is parsed. */
  watch() {
    if (this.#veil) return void (Date.now() > this.#parseUntil && this.fit());
    const size = Overflow.#size();
    if (size < Overflow.#LARGE || !this.#reader.deadline) return;
    if (size <= this.#room()) this.#timeStart();
    if (size <= this.#room()) return this.#unveil();
    this.#hide(":root");
    this.#parseUntil = Date.now() + this.#timeLeft() / 3;
  }

  /** To be called before anything lays the page out. @param {boolean} [isNew] whether the parser has just added to it */
  fit(isNew = document.readyState === "loading") {
    if (!this.#veil && !isNew && document.all.length < Math.max(Overflow.#LARGE, this.#accepted)) return;
    const size = Overflow.#size();
    // A tab that the user has taken has no deadline.
    if (size >= Overflow.#LARGE && this.#reader.deadline) {
      if (isNew || size > this.#room()) this.#timeStart();
      const room = size > this.#room() ? this.#room(Overflow.#SHORTENED_SHARE) : size;
      this.#accepted = room;
      if (size > room) this.#shorten(size, room);
    }
    this.#unveil();
  }

  /** Learns how fast this page is laid out on this machine, and hands over its start. */
  #timeStart() {
    if (this.#isTimed) return;
    this.#isTimed = true;
    const { node: last } = Overflow.#reach(Overflow.#START);
    const holder = last instanceof Element ? last : last.parentElement;
    // A style cannot hide the end of one long text, which the guess suits well.
    if (holder.childElementCount < Overflow.#LONGEST_ROW && holder.textContent.length > Overflow.#START * Overflow.#CHARACTERS) return;
    this.#hide(Overflow.#after(last instanceof Element ? last : (last.previousElementSibling ?? holder)));
    const start = Date.now();
    void document.body.offsetHeight;
    this.#msPerElement = Math.max(Date.now() - start, 1) / Overflow.#START;
    this.#reader.sendStart();
  }

  /** @param {Element} last @returns {string} a selector for all that comes after it */
  static #after(last) {
    const places = [];
    for (let node = last; node.parentElement; node = node.parentElement) {
      places.unshift(Array.prototype.indexOf.call(node.parentElement.children, node) + 1);
    }
    const path = (/** @type {number} */ depth) => places.slice(0, depth).map((place) => ` > :nth-child(${place})`).join("");
    return places.map((place, depth) => `:root${path(depth)} > :nth-child(n + ${place + 1})`).join();
  }

  /** @param {string} selector */
  #hide(selector) {
    if (!this.#veil) document.adoptedStyleSheets.push((this.#veil = new CSSStyleSheet()));
    this.#veil.replaceSync(`${selector} { display: none !important }`);
  }

  #unveil() {
    if (this.#veil) document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== this.#veil);
    this.#veil = null;
  }

  /** @param {number} size @returns {{node: Node, excess: number}} where the page comes to it, and the characters past it */
  static #reach(size) {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    let left = size;
    while (left > 0 && walker.nextNode()) {
      const node = walker.currentNode;
      if (node.nodeType === Node.ELEMENT_NODE) left--;
      else if (!/^(script|style)$/.test(node.parentNode.localName)) left -= node.length / Overflow.#CHARACTERS;
    }
    return { node: walker.currentNode, excess: -left * Overflow.#CHARACTERS };
  }

  #timeLeft() {
    return Math.max(this.#reader.deadline - Date.now(), 0);
  }

  #room(share = Overflow.#LAYOUT_SHARE) {
    // A table is laid out anew when it gains rows, so what was laid out before earns no more room.
    return Math.max(Overflow.#LARGE, this.#accepted * 1.1, (this.#timeLeft() * share) / this.#msPerElement);
  }

  static #size() {
    return document.body ? document.all.length + PageSize.textLength() / Overflow.#CHARACTERS : 0;
  }

  /** @param {number} size @param {number} room */
  #shorten(size, room) {
    const { activity } = this.#reader;
    const isArriving = document.readyState === "loading";
    const { node: end, excess } = Overflow.#reach(room);
    const lineEnd = end instanceof Text ? end.data.indexOf("\n", end.length - excess) + 1 : 0;
    if (end instanceof Text && excess > Overflow.#CHARACTERS) end.data = end.data.slice(0, lineEnd || end.length - excess);
    const row = end.parentElement.closest("tr");
    const last = row?.getElementsByTagName("*").length < Overflow.#LONGEST_ROW ? row : end;
    activity.stop(); // or it would read all that is removed
    // Style sheets stay, since they may hide some of what is left.
    const holders = new Set();
    for (let { ownerNode: node } of document.styleSheets) for (; node; node = node.parentNode) holders.add(node);
    const removeFrom = (/** @type {?Node} */ first) => {
      for (let node = first, next; node; node = next) {
        next = node.nextSibling;
        if (!holders.has(node)) node.remove();
        else if (!node.sheet) removeFrom(node.firstChild);
      }
    };
    for (let node = last; node !== document.body; node = node.parentNode) removeFrom(node.nextSibling);
    this.share *= room / size;
    this.hasUnknownEnd ||= isArriving;
    if (isArriving) window.stop();
    activity.watch(document);
    activity.markActive();
  }
}
