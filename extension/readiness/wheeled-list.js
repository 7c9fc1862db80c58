/* exported WheeledList */

/** A virtualised list with a scroll bar of its own making, which GridSweep reads as a grid of one column. */
class WheeledList extends Grid {
  kind = "list";
  #scroller;

  /** @param {Element} scroller */
  constructor(scroller) {
    super(Undrawn.in(scroller)?.holder ?? scroller);
    this.#scroller = scroller;
  }

  look() {
    const cells = [...this.root.children].map((element) => ({
      element,
      isHeader: false,
      row: parseInt(element.ariaRowIndex ?? element.dataset?.index),
      column: 1,
      box: element.getBoundingClientRect(),
      text: element.textContent,
    }));
    return { cells: cells.filter(({ box, text }) => box.height > 1 && text), others: [] };
  }

  /** @param {Axis} axis */
  scroller(axis) {
    return axis === Undrawn.DOWN ? this.#scroller : null;
  }

  /** @param {Element} row @param {Capture} capture */
  write(row, capture) {
    return `<div>${capture.row(row)}</div>`; // a sheet drops the outermost tags
  }

  /** @param {Sheet} sheet */
  html(sheet) {
    return sheet.contents().join("");
  }
}
