/* exported Branches */

/** Recognises the closed branches of a data viewer, which often have no ARIA and no content until they are clicked. */
class Branches {
  /** Text that may stand for an object or an array. */
  static MARK = /^([{[]\s*(\.{3}|…)\s*[}\]],?|\.{3}|…|Object|Array([[(]\d+[\])])?|\d+ (keys?|items?))$/;
  static #ROW = /[{[]\s*(\.{3}|…)\s*[}\]]|:\s*Object$|\bArray[[(][1-9]|[{[]\s*[}\]]\s*[1-9]\d* (key|item)/;
  static #LONGEST_ROW = 120;

  /** Whether it sums up a branch in a row that invites a click, with nothing indented below.
   * @param {Element} mark an element whose text matches `MARK` */
  static isClosed(mark) {
    if (mark.closest("a[href], summary, [aria-expanded]")) return false;
    const isOneLine = (/** @type {?Element} */ part) =>
      part?.textContent.length < Branches.#LONGEST_ROW &&
      part.getBoundingClientRect().height < 2.2 * parseFloat(getComputedStyle(mark).fontSize);
    let row = mark;
    while (isOneLine(row.parentElement)) row = row.parentElement;
    if (!Branches.#ROW.test(row.textContent.trim())) return false;
    const invites = (/** @type {Element} */ part) => !part.closest("a[href]") && getComputedStyle(part).cursor === "pointer";
    if (![row, ...row.querySelectorAll("*")].some(invites)) return false;

    const walker = document.createTreeWalker(row.getRootNode(), NodeFilter.SHOW_TEXT);
    walker.currentNode = row;
    const first = Branches.#nextText(walker);
    let next = first;
    while (next && row.contains(walker.currentNode)) next = Branches.#nextText(walker);
    return !first || !next || next.left <= first.left + 4 || !Branches.#isNear(row, walker.currentNode);
  }

  /** Whether the text is on the line below the row. @param {Element} row @param {Node} text */
  static #isNear(row, { parentElement: other }) {
    return other?.getBoundingClientRect().top - row.getBoundingClientRect().bottom < row.getBoundingClientRect().height;
  }

  /** @param {TreeWalker} walker @returns {?DOMRect} the box of the next text that is drawn, arrows aside */
  static #nextText(walker) {
    const range = new Range();
    while (walker.nextNode()) {
      if (!/[\p{L}\p{N}{}[\]]/u.test(walker.currentNode.data)) continue;
      range.selectNodeContents(walker.currentNode);
      const box = range.getBoundingClientRect();
      if (box.width) return box;
    }
    return null;
  }
}
