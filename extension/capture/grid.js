/* exported Grid */

/**
 * @typedef {object} GridCell
 * @property {Element} element
 * @property {boolean} isHeader
 * @property {number} row its `aria-rowindex`, or NaN
 * @property {number} column its `aria-colindex`, or NaN
 * @property {DOMRect} box
 * @property {string} text
 */

/** Finds a grid's cells and scrollers, by ARIA or else by geometry. It changes nothing. */
class Grid {
  static ROOTS = "[role=grid], [role=treegrid], [role=table], table[aria-rowcount]";
  static HEADERS = "[role=columnheader], thead th, thead td";
  static CELLS = "td, th, [role=gridcell], [role=cell], [role=columnheader], [role=rowheader]";
  static #TALLEST_CELL = 120;
  /** How many ancestors may lie between a grid's parts and what joins them. */
  static #NEAR = 6;

  kind = "grid";

  #body;

  /** @param {Element} root @param {Element} [body] what holds its rows, if only lying above that marks a header */
  constructor(root, body) {
    this.root = root;
    this.#body = body;
    /** A canvas's fallback content has no layout. */
    this.canvas = root.closest("canvas");
  }

  /** The grid whose rows a scroller holds, where no role marks it. @param {Element} scroller @returns {?Grid} */
  static around(scroller) {
    const inner = new Grid(scroller);
    const { cells } = inner.look();
    const lefts = new Set(cells.map(({ box }) => Math.round(box.left)));
    if (lefts.size < 2 || cells.length < 3 * lefts.size) return null;
    const { top } = scroller.getBoundingClientRect();
    const isAbove = (/** @type {Element} */ cell) => Math.abs(cell.getBoundingClientRect().bottom - top) < 50;
    for (const root of cells.some(({ isHeader }) => isHeader) ? [] : Grid.ancestors(scroller)) {
      const headers = [...root.querySelectorAll(`${Grid.HEADERS}, th`)];
      if (headers.length) return headers.some(isAbove) && root.offsetHeight < scroller.offsetHeight * 2 ? new Grid(root) : null;
    }
    // With no marks at all, the header is a first row that sticks, or a row just above that has the same columns.
    const stuck = Grid.ancestors(cells[0].element).find((part) => scroller.contains(part.parentElement) && getComputedStyle(part).position === "sticky");
    const labels = cells.filter(({ element }) => stuck?.contains(element));
    const isHead = labels.length >= Math.max(3, lefts.size * 0.7) && labels.length <= lefts.size && !cells.some(({ isHeader }) => isHeader);
    if (isHead && stuck.nextElementSibling) return new Grid(scroller, stuck.nextElementSibling);
    const heads = (/** @type {GridCell} */ { element, box }) => !scroller.contains(element) && isAbove(element) && lefts.has(Math.round(box.left));
    const frames = Grid.ancestors(scroller).filter((root) => root.offsetHeight < scroller.offsetHeight * 2).map((root) => new Grid(root, scroller));
    const headed = frames.find((grid) => grid.look().cells.filter(heads).length >= Math.max(3, lefts.size * 0.7));
    return headed ?? (scroller.scrollWidth > scroller.clientWidth * 1.1 ? inner : null);
  }

  /** @param {Element} element @returns {Element[]} the nearest first */
  static ancestors(element) {
    const found = [];
    for (let node = element.parentElement; node && node !== document.body; node = node.parentElement) {
      if (found.push(node) === Grid.#NEAR) break;
    }
    return found;
  }

  /** @returns {{cells: GridCell[], others: Element[]}} what is drawn now; `others` is all that lies outside the cells */
  look() {
    const visibility = new Visibility(new WeakSet(), false);
    const view = { ...visibility.rootView(), left: -Infinity, top: -Infinity, scrollsSideways: true };
    const [cells, others] = [[], []];
    let parents = 0;
    const visit = (/** @type {Element} */ parent) => {
      const children = Undrawn.childrenOf(parent);
      const top = 10 * parents++; // stands in for layout in a canvas
      const isUnmarkedRow = !this.canvas && !parent.querySelector(Grid.CELLS) && Grid.#lieSideBySide(children);
      for (const child of children) {
        if (isUnmarkedRow || child.matches(Grid.CELLS)) {
          const cell = Grid.#cell(child);
          cell.isHeader ||= this.#body?.compareDocumentPosition(child) === Node.DOCUMENT_POSITION_PRECEDING;
          if (this.canvas) cell.box = new DOMRect(children.indexOf(child) * 10, top, 10, 10);
          const isShown = this.canvas || child.checkVisibility({ visibilityProperty: true });
          if (isShown && cell.box.width > 1 && cell.box.height > 1) cells.push(cell);
        } else if (Grid.#hasContent(child) && (this.canvas || !visibility.hides(child, getComputedStyle(child), view))) {
          const before = [cells.length, others.length];
          if (!Undrawn.hasOwnText(child) || child.querySelector(Grid.CELLS)) visit(child);
          if (cells.length === before[0]) others.splice(before[1], Infinity, child);
        }
      }
    };
    visit(this.root);
    // Where the body's cells are marked, unmarked boxes side by side are a toolbar or a pager.
    const isMarked = (/** @type {GridCell} */ { element }) => element.matches(Grid.CELLS);
    if (!cells.some((cell) => !cell.isHeader && isMarked(cell))) return { cells, others };
    const isInRow = (/** @type {GridCell} */ cell) => isMarked(cell) || cell.element.closest("[role=row]");
    others.push(...new Set(cells.filter((cell) => !isInRow(cell)).map(({ element }) => element.parentElement)));
    return this.canvas ? { cells, others } : Grid.#withHeaders(cells.filter(isInRow), others);
  }

  /** Ties headers to the columns that they stand over: some have no role, and some number only those drawn.
   * @param {GridCell[]} cells @param {Element[]} others */
  static #withHeaders(cells, others) {
    const body = cells.filter(({ isHeader }) => !isHeader);
    const firstRow = body.filter(({ box }) => Math.abs(box.top - body[body.length >> 1].box.top) < 2);
    const headers = cells.filter(({ isHeader }) => isHeader);
    // A header that is a table of its own need not line up with the rows.
    const isApart = headers.length === firstRow.length && headers.every(({ element }, n) => element.cellIndex === n && firstRow[n].element.cellIndex === n);
    for (const [n, header] of headers.entries()) {
      const { x, width } = firstRow[n]?.box ?? {};
      if (isApart && !(header.column >= 0)) header.box = new DOMRect(x, header.box.y, width, header.box.height);
      const below = firstRow.filter(({ box }) => Math.abs(box.left - header.box.left) < 3);
      if (below.length && !below.some(({ column }) => column === header.column)) header.column = below[0].column;
    }
    if (body.length < cells.length) return { cells, others };
    const { top } = body[0].element.closest(Grid.ROOTS)?.getBoundingClientRect() ?? {};
    const strips = others.filter((other) => Math.abs(other.getBoundingClientRect().top - top) < 3);
    const labels = strips.flatMap((strip) => [...strip.querySelectorAll("*")]).filter(Undrawn.hasOwnText).flatMap((element) => {
      const label = Grid.#cell(element);
      const below = firstRow.find(({ box }) => Math.abs(box.left - label.box.left) < 3);
      return below ? { ...label, isHeader: true, column: below.column } : [];
    });
    if (labels.length < Math.max(2, firstRow.length * 0.7)) return { cells, others };
    return { cells: [...labels, ...cells], others: others.filter((other) => !strips.includes(other)) };
  }

  /** Pinned columns may be a narrow grid of their own, against or over the side of this one.
   * @param {Element[]} candidates scrollers and grids @returns {Grid} both together, or else this */
  withPinned(candidates) {
    const [own, scroller] = [this.root.getBoundingClientRect(), this.scroller(Undrawn.DOWN)];
    const isPinned = (/** @type {Element} */ other) => {
      const { left, right, bottom, width } = other.getBoundingClientRect();
      const touches = right > own.left - 3 && left < own.right + 3 && Math.abs(bottom - own.bottom) < 25;
      const isAsLong = () => Math.abs(new Grid(other).scroller(Undrawn.DOWN)?.scrollHeight - scroller?.scrollHeight) < 25;
      return !this.root.contains(other) && width < own.width * 0.6 && touches && isAsLong();
    };
    const pinned = candidates.filter(isPinned);
    const root = pinned.length && Grid.ancestors(this.root).find((frame) => pinned.every((other) => frame.contains(other)));
    return root ? new Grid(root) : this;
  }

  /** All that is drawn now, to tell when it changes. */
  text() {
    return Grid.#textOf(this.root);
  }

  /** @param {Element} element @returns {string} with what is slotted into it */
  static #textOf(element) {
    if (element.getRootNode() === document) return element.textContent;
    const slots = element.matches("slot") ? [element] : [...element.querySelectorAll("slot")];
    return element.textContent + slots.flatMap((slot) => slot.assignedNodes()).map((node) => node.textContent).join("");
  }

  /** A row of filters, or one that is being edited, has fields and no text. @param {Element} element */
  static #hasContent(element) {
    return Boolean(Grid.#textOf(element).trim() || element.querySelector(`:is(${Grid.CELLS}) :is(input, textarea)`));
  }

  /** Whether it is in a row of fields that ends a group of header rows. @param {Element} cell */
  static isFilter({ parentElement: row }) {
    if (row?.role !== "row" || row.nextElementSibling || row.textContent.trim()) return false;
    return Boolean(row.previousElementSibling?.querySelector(Grid.HEADERS) && row.querySelector("input"));
  }

  /** @param {Element[]} elements */
  static #lieSideBySide(elements) {
    if (elements.length < 3) return false;
    const [first, ...rest] = elements.slice(0, 3).map((element) => element.getBoundingClientRect());
    const isBeside = (/** @type {DOMRect} */ box) => Math.abs(box.top - first.top) < 2 && box.left !== first.left;
    return first.height > 1 && first.height < Grid.#TALLEST_CELL && rest.every(isBeside);
  }

  /** @param {Element} element @returns {GridCell} */
  static #cell(element) {
    const index = (/** @type {string} */ name) => parseInt(element.closest(`[${name}]`)?.getAttribute(name));
    const startsTable = element.localName === "th" && !element.parentElement.rowIndex && !element.parentElement.querySelector("td");
    return {
      element,
      isHeader: element.matches(Grid.HEADERS) || (startsTable && element.role !== "rowheader") || Grid.isFilter(element),
      row: index("aria-rowindex"),
      column: parseInt(element.ariaColIndex),
      box: element.getBoundingClientRect(),
      text: Grid.#textOf(element),
    };
  }

  /** What scrolls the grid: inside it, around it, or laid over its canvas. @param {Axis} axis @returns {?Element} */
  scroller(axis) {
    const overflows = (/** @type {Element} */ element) =>
      element[axis.view] > 50 && element[axis.length] > element[axis.view] + 5;
    const overflow = (/** @type {Element} */ element) => getComputedStyle(element)[axis.overflow];
    const scrolls = (/** @type {Element} */ element) => /auto|scroll/.test(overflow(element));
    const area = (/** @type {Element} */ element) => element.clientWidth * element.clientHeight;
    const within = (/** @type {Element} */ parent) => {
      const found = [];
      for (const stack = [parent]; stack.length;) {
        const element = stack.pop();
        if (overflows(element) && overflow(element) !== "visible") found.push(element);
        stack.push(...Undrawn.childrenOf(element).filter((child) => !child.matches(`${Grid.CELLS}, tr, [role=row]`)));
      }
      return found.sort((a, b) => area(b) - area(a));
    };
    if (this.canvas) {
      const frames = Grid.ancestors(this.canvas).filter((frame) => area(frame) < area(this.canvas) * 1.5);
      return within(frames.at(-1) ?? this.canvas).find(scrolls) ?? null;
    }
    const inner = within(this.root);
    const outer = Grid.ancestors(this.root).find((element) => overflows(element) && scrolls(element));
    const isOutgrown = outer && this.root[axis.length] > outer[axis.length] * 0.8;
    return inner.find(scrolls) ?? inner.find((clip) => Undrawn.in(clip, axis)) ?? (isOutgrown ? outer : null);
  }

  /** @param {Element} element a cell or another part @param {Capture} capture */
  write(element, capture) {
    return this.canvas ? `<div>${Markup.text(element.textContent)}</div>` : capture.row(element);
  }

  /** @param {Sheet} sheet */
  html(sheet) {
    return sheet.html();
  }

  /** @param {Sheet} sheet @returns {string} what the grid declares and the sheet lacks, or "" */
  shortfall(sheet) {
    const { rows, headerRows, columns, width } = sheet.size();
    const [rowCount, columnCount] = [this.root.ariaRowCount, this.root.ariaColCount].map(Number);
    // Libraries differ on whether headers count, and some count one that they do not draw.
    const lacks = [
      rowCount > rows + Math.max(headerRows, 1) && `${rowCount - headerRows - rows} of ${rowCount - headerRows} rows`,
      columnCount > columns && rows > 0 && !this.#isSpannedBy(width) && `${columnCount - columns} of ${columnCount} columns`,
    ];
    return lacks.filter(Boolean).join(" and ");
  }

  /** Columns that are switched off are counted too, but have no room. @param {number} width of the columns read */
  #isSpannedBy(width) {
    const across = !this.canvas && this.scroller(Undrawn.ACROSS);
    const pinned = across && Math.max(0, this.root.clientWidth - across.offsetWidth);
    return Boolean(across) && width > across.scrollWidth + pinned - 25;
  }

  /** @param {Axis} axis @returns {boolean} whether it keeps room for rows or columns that it has not drawn */
  isHollow(axis) {
    const scroller = this.scroller(axis);
    return Boolean(scroller && (this.canvas || Undrawn.in(scroller, axis)));
  }
}
