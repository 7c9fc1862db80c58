/* exported Undrawn */

/** Finds room that a scroller keeps for rows or columns that are not in the document. It changes nothing. */
class Undrawn {
  /** @typedef {{start: "top" | "left", end: "bottom" | "right", view: string, length: string, offset: string, overflow: string}} Axis */
  /** @type {Axis} */
  static DOWN = {
    start: "top",
    end: "bottom",
    view: "clientHeight",
    length: "scrollHeight",
    offset: "scrollTop",
    overflow: "overflowY",
  };
  /** @type {Axis} */
  static ACROSS = {
    start: "left",
    end: "right",
    view: "clientWidth",
    length: "scrollWidth",
    offset: "scrollLeft",
    overflow: "overflowX",
  };
  static #MEDIA = "img, svg, canvas, video, iframe, object, embed, input, select, textarea";
  static #SMALLEST_VIEW = 80;
  static #FEWEST_ROWS = 3;

  /** @param {Element} scroller @param {Axis} [axis]
   * @returns {?{share: number, holder: Element}} the share of its length that is drawn, and the parent of its rows;
   *   or null if it seems whole */
  static in(scroller, axis = Undrawn.DOWN) {
    const [view, length] = [scroller[axis.view], scroller[axis.length]];
    if (view < Undrawn.#SMALLEST_VIEW || length < view * 1.2 || scroller.matches(Undrawn.#MEDIA)) return null;
    const isPage = scroller === document.scrollingElement;
    const spans = [];
    /** @type {DOMRect[]} */
    let boxes = [];
    let [holder, most] = [scroller, 0];
    let letters;
    // Only what is longer than the view is opened, so a long article costs little.
    for (const stack = [scroller]; stack.length;) {
      const parent = stack.pop();
      const before = spans.length;
      const own = [];
      for (const child of Undrawn.childrenOf(parent)) {
        const box = child.getBoundingClientRect();
        own.push(box);
        const size = box[axis.end] - box[axis.start];
        const isLeaf = () => Undrawn.hasOwnText(child) || child.matches(`${Undrawn.#MEDIA}, ${CodeMarks.EDITORS}`);
        // Rows may be drawn in a window that stays in view while empty room scrolls behind it.
        const isWindow = () => !isPage && size > view / 2 && getComputedStyle(child).position === "sticky";
        // Or in a wrapper, such as a table, that holds just enough of them to fill the view.
        const isWrapper = () => !isPage && size > view * 0.7 && child.textContent.length > (letters ??= scroller.textContent.length) * 0.7;
        if ((!size || Math.max(size, child[axis.length]) > view || isWindow() || isWrapper()) && !isLeaf()) stack.push(child);
        else if (size && (size < view / 4 || isLeaf() || child.textContent || child.childElementCount || child.shadowRoot)) {
          spans.push([box[axis.start], box[axis.end]]);
        }
      }
      if (spans.length - before > most) [holder, most, boxes] = [parent, spans.length - before, own];
    }
    if (most < Undrawn.#FEWEST_ROWS || holder === document.body || Undrawn.hasOwnText(scroller)) return null;
    if (getComputedStyle(scroller)[axis.overflow] === "hidden" && Undrawn.#scrollsWithin(holder, scroller, axis)) return null;
    const origin = Undrawn.origin(scroller, axis);
    const rowsStart = boxes.reduce((least, box) => Math.min(least, box[axis.start]), Infinity);
    const rowsEnd = boxes.reduce((most, box) => Math.max(most, box[axis.end]), -Infinity);
    let [reached, blank, widest] = [origin, 0, 0];
    for (const [start, end] of [...spans.sort((a, b) => a[0] - b[0]), [origin + length, 0]]) {
      if (start - reached > view / 2) blank += start - reached;
      const isByRows = reached < rowsEnd + view * 3 && start > rowsStart - view * 3;
      if (isByRows) widest = Math.max(widest, start - reached);
      reached = Math.max(reached, end);
    }
    // A short list in a stretched column leaves room too, but does not fill the view as drawn rows do.
    const filled = boxes.reduce((sum, box) => sum + Math.min(box[axis.end] - box[axis.start], view / 3), 0);
    // Text is often followed by up to a view of padding.
    const isPlaced = getComputedStyle(Undrawn.childrenOf(holder).at(-1)).position === "absolute";
    // Undrawn rows leave one or two long gaps by the drawn ones. Others are half-empty panels, or room for pictures.
    const isRoomForRows = blank > length * (isPage ? 0.7 : 0.15) && widest > Math.max(blank / 3, view * (isPlaced ? 0.5 : 1.1));
    const kinds = Map.groupBy(Undrawn.childrenOf(holder), ({ localName }) => localName);
    const areAlike = [...kinds.values()].some((rows) => rows.length >= most * 0.8);
    const isHollow = areAlike && filled > view * 0.7 && isRoomForRows;
    return isHollow ? { share: 1 - blank / length, holder } : null;
  }

  /** Whether the rows have a nearer scroller, so that the outer box's room is not theirs.
   * @param {Element} holder @param {Element} outer @param {Axis} axis */
  static #scrollsWithin(holder, outer, axis) {
    for (let node = holder; node && node !== outer && outer.contains(node); node = node.parentElement) {
      if (node[axis.length] > node[axis.view] * 1.2 && /auto|scroll/.test(getComputedStyle(node)[axis.overflow])) return true;
    }
    return false;
  }

  /** How far it is scrolled from its top or left. The browser counts back from the other end in a reversed box.
   * @param {Element} scroller @param {Axis} [axis] */
  static offset(scroller, axis = Undrawn.DOWN) {
    const offset = scroller[axis.offset];
    if (offset > 0 || scroller === document.scrollingElement) return offset;
    const { display, flexDirection, direction } = getComputedStyle(scroller);
    const isReversed = axis === Undrawn.DOWN ? display.endsWith("flex") && flexDirection === "column-reverse" : direction === "rtl";
    return isReversed || offset < 0 ? offset + scroller[axis.length] - scroller[axis.view] : 0;
  }

  /** Where its content starts, on the screen. @param {Element} scroller @param {Axis} [axis] */
  static origin(scroller, axis = Undrawn.DOWN) {
    return (scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect()[axis.start]) - Undrawn.offset(scroller, axis);
  }

  /** @param {Element} scroller */
  static isHollow(scroller) {
    const scrollsAcross = () => /auto|scroll/.test(getComputedStyle(scroller).overflowX);
    return Boolean(Undrawn.in(scroller) || (scrollsAcross() && Undrawn.in(scroller, Undrawn.ACROSS)));
  }

  /** What a page's scrollers have not drawn, leaving out those that were gathered or have a note of their own.
   * @param {Capture} capture @param {Element[]} gathered @returns {string} "" if nothing */
  static lack({ hollows, partialGrids }, gathered) {
    const known = [...gathered, ...partialGrids.map(({ root }) => root)];
    const isKnown = (/** @type {Element} */ scroller) =>
      known.some((other) => Undrawn.holds(scroller, other) || Undrawn.holds(other, scroller));
    const shares = [...hollows, document.scrollingElement]
      .filter((scroller) => scroller && !isKnown(scroller))
      .flatMap((scroller) => (Undrawn.in(scroller) ?? (hollows.includes(scroller) && Undrawn.in(scroller, Undrawn.ACROSS)))?.share || []);
    const percent = Math.min(99, Math.round(100 - 100 * Math.min(...shares)));
    return shares.length ? Undrawn.advice(`about ${percent}% of a list or grid that is drawn only as it is scrolled`) : "";
  }

  /** Like `contains`, through shadow roots. @param {Element} outer @param {?Node} node */
  static holds(outer, node) {
    while (node && node !== outer) node = node.assignedSlot ?? node.parentNode ?? node.host;
    return Boolean(node);
  }

  /** @param {Element} element @returns {Element[]} as they are laid out, through shadow roots and slots */
  static childrenOf(element) {
    const assigned = element.assignedElements?.();
    if (assigned?.length) return assigned;
    const children = []; // several times quicker than spreading a collection
    for (let child = (element.shadowRoot ?? element).firstElementChild; child; child = child.nextElementSibling) children.push(child);
    return children;
  }

  /** @param {?Element} wrapper @returns {?Element} what it wraps, past any further wrappers */
  static innermost(wrapper) {
    while (wrapper?.childElementCount === 1) wrapper = wrapper.firstElementChild;
    return wrapper;
  }

  /** @param {Element} element */
  static hasOwnText(element) {
    for (let node = element.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === Node.TEXT_NODE && node.data.trim()) return true;
    }
    return false;
  }

  /** @param {string} what is lacking @returns {string} with the way to get it */
  static advice(what) {
    const isOurTab = "web2mdReader" in globalThis;
    return `${what}. ${isOurTab ? "Filter it, page through it or use its export." : "Read the page by its URL, which scrolls it."}`;
  }
}
