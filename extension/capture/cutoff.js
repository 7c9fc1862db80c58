/* exported Cutoff */

/** Ends a capture when its time is up, and says how much of the page is lacking. */
class Cutoff {
  /** Nodes that are written however late it is, so that an ordinary page is never cut. */
  static #FEWEST_NODES = 10_000;
  /** Nodes between two looks at the clock, and the most that are added to finish a row or a paragraph. */
  static #LONGEST_ROW = 500;

  #until;
  #held;
  #nodesLeft = Cutoff.#FEWEST_NODES;
  /** The first node that was left out. @type {?Node} */
  #end = null;

  /** @param {number} until as of Date.now()
   * @param {{share: number, hasUnknownEnd: boolean}} [held] how much of the page the document holds */
  constructor(until, held = { share: 1, hasUnknownEnd: false }) {
    this.#until = until;
    this.#held = held;
  }

  get isReached() {
    return this.#end !== null;
  }

  /** @param {number} nodes from the next to be written @returns {boolean} whether the capture will end among them */
  stopsWithin(nodes) {
    return nodes > Cutoff.#FEWEST_NODES + Cutoff.#LONGEST_ROW && Date.now() >= this.#until;
  }

  /** @param {Node} node the next to be written */
  stopsAt(node) {
    if (this.#end) return true;
    if (--this.#nodesLeft > 0) return false;
    if (Date.now() < this.#until) this.#nodesLeft = Cutoff.#LONGEST_ROW;
    else if (Cutoff.#startsRow(node) || this.#nodesLeft < -Cutoff.#LONGEST_ROW) this.#end = node;
    return this.isReached;
  }

  /** @param {Node} node */
  static #startsRow(node) {
    return /^(tr|li|p|dt|h[1-6])$/.test(node.localName) && !node.parentElement?.closest("td, th");
  }

  /** @returns {string} what was left out, or "" */
  lack() {
    const share = this.#held.share * (this.#end ? Cutoff.#shareBefore(this.#end) : 1);
    const hasUnknownEnd = this.#held.hasUnknownEnd || (this.isReached && document.readyState === "loading");
    if (share === 1 && !this.isReached && !hasUnknownEnd) return "";
    const percent = Math.max(1, Math.min(99, Math.round(100 - 100 * share)));
    return (
      `the end of the page, ${hasUnknownEnd ? "at least" : "about"} ${percent}% of it, which is too large to read in time. ` +
      "Use the site's filters, pages or export."
    );
  }

  /** @param {Node} end @returns {number} of the document's elements */
  static #shareBefore(end) {
    while (end.getRootNode().host) end = end.getRootNode().host;
    let [low, high] = [0, document.all.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (end.compareDocumentPosition(document.all[middle]) & Node.DOCUMENT_POSITION_PRECEDING) low = middle + 1;
      else high = middle;
    }
    return low / document.all.length;
  }
}
