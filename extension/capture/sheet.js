/* exported Sheet */

/**
 * Puts the cells of a grid, seen a few at a time, into one table. A band is the rows that are drawn at one
 * height of scrolling, seen from left to right.
 */
class Sheet {
  /** @typedef {{text: string, html: string, span: number}} Entry */
  /** A line's `lead` is the text of its first few cells, which are drawn whichever way the grid was last scrolled.
   * @typedef {{place: number, top: number, height: number, text: string, lead?: string, looks: Set<number>, entries: Map<number, Entry>}} Line */
  /** Puts pinned rows and columns after all that scroll. */
  static #LAST = 1e9;
  /** Pixels by which the edges of one row or column may differ. */
  static #SLACK = 4;
  static #LEAD = 3;

  /** By `aria-rowindex`, or else by distance from the top. @type {Map<number, Line>} */
  #lines = new Map();
  /** @type {Map<number, Line>} */
  #headers = new Map();
  /** @type {Map<number, Line>} */
  #band = new Map();
  /** @type {Line[]} */
  #lastBand = [];
  /** Each is an `aria-colindex`, or else a distance from the left. @type {Set<number>} */
  #columns = new Set();
  /** The band's first look, by the cells' left edges on the screen. @type {Map<number, GridCell[]>} */
  #firstLook = new Map();
  /** Columns pinned at the right. @type {Set<number>} */
  #trailing = new Set();
  /** @type {Map<string, string>} */
  #others = new Map();
  /** The positions, from left to right, at which the band was looked at. @type {Set<number>} */
  #looks = new Set();
  /** By column, that of its narrowest cell. @type {Map<number, number>} */
  #widths = new Map();
  /** The highest `aria-rowindex` of a header, which also counts header rows that are empty. */
  #lastHeaderRow = 0;
  #hasRowIndexes;
  #hasColumnIndexes;
  #write;

  /** @param {(element: Element) => string} write gives an element's HTML */
  constructor(write) {
    this.#write = write;
  }

  /** Adds to the band. @param {{cells: GridCell[], others: Element[]}} look @param {number} [scrollLeft] */
  add({ cells, others }, scrollLeft = 0) {
    for (const other of others) {
      if (!this.#others.has(other.textContent)) this.#others.set(other.textContent, this.#write(other));
    }
    const body = cells.filter(({ isHeader }) => !isHeader);
    if (body.length) {
      this.#hasRowIndexes ??= body.every(({ row }) => row >= 0) && new Set(body.map(({ row }) => row)).size > 1;
      this.#hasColumnIndexes ??= cells.every(({ column, text }) => column >= 0 || !text.trim()) && body.some(({ column }) => column >= 0);
    }
    const edges = Map.groupBy(cells, ({ box }) => Math.round(box.left));
    if (!scrollLeft) this.#firstLook = edges;
    const pinned = scrollLeft && !this.#hasColumnIndexes ? this.#pinned(edges) : new Set();
    const seen = new Map();
    const anchors = this.#hasColumnIndexes ? [] : this.#anchors(cells.filter(({ box }) => !pinned.has(Math.round(box.left))), scrollLeft);
    const shiftAt = (/** @type {number} */ x) => (anchors.findLast(({ left }) => left < x + Sheet.#SLACK) ?? anchors[0])?.shift ?? scrollLeft;
    this.#looks.add(scrollLeft);
    this.#markHeaders(cells);
    for (const cell of cells) {
      const { element, isHeader, box, text } = cell;
      const lines = isHeader ? this.#headers : this.#band;
      const place = this.#placeOf(cell, seen);
      if (!lines.has(place)) {
        lines.set(place, { place, top: box.top, height: box.height, text: "", looks: new Set(), entries: new Map() });
      }
      const { entries, looks } = lines.get(place);
      looks.add(scrollLeft);
      if (pinned.has(Math.round(box.left)) || (this.#hasColumnIndexes && !(cell.column >= 0))) continue;
      const column = this.#hasColumnIndexes ? cell.column : Sheet.#near(this.#columns, box.left + shiftAt(box.left));
      this.#columns.add(column);
      this.#widths.set(column, Math.min(box.width, this.#widths.get(column) ?? Infinity));
      if (isHeader && cell.row > this.#lastHeaderRow) this.#lastHeaderRow = cell.row;
      // A pinned copy of a cell may be the empty one.
      if (entries.get(column)?.html && (entries.get(column).text === text || !text)) continue;
      const known = this.#hasRowIndexes && !isHeader && this.#lines.get(place)?.entries.get(column);
      const span = this.#hasColumnIndexes ? Number(element.ariaColSpan ?? element.colSpan ?? 1) : box.width - Sheet.#SLACK;
      entries.set(column, known?.html && known.text === text ? known : { text, span, html: this.#inside(element) });
    }
    for (const line of scrollLeft ? [] : this.#band.values()) line.lead = Sheet.#textsOf(line).filter(Boolean).slice(0, Sheet.#LEAD).join("\n");
  }

  /** An unmarked header is known again by its words. Its wordless cells would join the row that passes under it.
   * @param {GridCell[]} cells */
  #markHeaders(cells) {
    for (const line of this.#headers.values()) {
      const level = cells.filter(({ box }) => Math.abs(line.top - box.top) < 1);
      const named = level.filter(({ text }) => text && line.text.split("\n").includes(text));
      const parents = new Set(named.map(({ element }) => element.parentElement));
      for (const cell of level) cell.isHeader ||= named.includes(cell) || (!cell.text && parents.has(cell.element.parentElement));
    }
  }

  /** @param {Line} line */
  static #textsOf({ entries }) {
    return [...entries].sort(([a], [b]) => a - b).map(([, { text }]) => text);
  }

  /** Some grids move by whole columns, or resize them as they go, so a known header is a better guide than the scroller.
   * @param {GridCell[]} cells @param {number} scrollLeft
   * @returns {{left: number, shift: number}[]} from left to right, how far each such header is from its column */
  #anchors(cells, scrollLeft) {
    const line = Sheet.#inOrder(this.#headers).at(-1);
    const known = Map.groupBy(line?.entries ?? [], ([, { text }]) => text);
    const drawn = Map.groupBy(cells.filter(({ isHeader, box }) => isHeader && Math.abs(box.top - line?.top) < Sheet.#SLACK), ({ text }) => text);
    return [...drawn].flatMap(([text, [{ box }, twin]]) => {
      const shift = !twin && text.trim() && known.get(text)?.length === 1 ? known.get(text)[0][0] - box.left : NaN;
      // One that is far off is another column of the same name.
      return Math.abs(shift - scrollLeft) < box.width * 3 ? { left: box.left, shift } : [];
    }).sort((a, b) => a.left - b.left);
  }

  /** @param {GridCell} cell @param {Map<number, number>} seen the places of this look's tops */
  #placeOf({ isHeader, row, box }, seen) {
    if (isHeader) return Sheet.#near(this.#headers.keys(), box.top);
    if (this.#hasRowIndexes && row >= 0) return row;
    if (!seen.has(box.top)) seen.set(box.top, Sheet.#near(this.#band.keys(), box.top));
    return seen.get(box.top);
  }

  /** @param {Map<number, GridCell[]>} edges @returns {Set<number>} those of the columns that have not moved sideways */
  #pinned(edges) {
    const words = (/** @type {GridCell[]} */ cells = []) => cells.map(({ text }) => text).join("\n");
    const pinned = [...edges.keys()].filter((left) => words(edges.get(left)) === words(this.#firstLook.get(left)));
    const moved = Math.min(...[...this.#firstLook.keys()].filter((left) => !pinned.includes(left)));
    for (const left of pinned.filter((left) => left > moved)) this.#trailing.add(Sheet.#near(this.#columns, left));
    return new Set(pinned);
  }

  /** @param {Iterable<number>} known @param {number} position @returns {number} a known one that is as good, or itself */
  static #near(known, position) {
    for (const other of known) if (Math.abs(other - position) < Sheet.#SLACK) return other;
    return position;
  }

  /** @param {Element} cell @returns {string} its HTML less its own tags */
  #inside(cell) {
    return this.#write(cell).replace(/^\s*<[^>]*>|<\/[^>]*>\s*$/g, "");
  }

  /** Joins the band to the rows above it, unless some may lie between.
   * @param {number} scrollTop used if the band has no index, and no row in common with the last; may be NaN
   * @param {boolean} [regardless] @returns {?{added: number, bottom: number}} with the band's end on the screen */
  endBand(scrollTop, regardless = true) {
    // Rows outside the view may come and go as the grid moves sideways. The next band has them.
    let band = Sheet.#inOrder(this.#band).filter(({ looks }) => looks.size === this.#looks.size);
    this.#band = new Map();
    this.#looks = new Set();
    for (const line of band) line.text = Sheet.#textsOf(line).join("\n");
    if (!this.#hasRowIndexes) band = this.#locate(band, scrollTop);
    const last = this.#lastBand.at(-1);
    const follows = (/** @type {Line} */ { place }, /** @type {Line} */ above) =>
      place >= above.place && place <= above.place + (this.#hasRowIndexes ? 1 : above.height * 1.5 + 20);
    const adjoins = !last || band.some((line) => follows(line, last));
    if (!adjoins && !regardless) return null;
    const { size } = this.#lines;
    for (const line of band) {
      line.entries = new Map([...(this.#lines.get(line.place)?.entries ?? []), ...line.entries]);
      this.#lines.set(line.place, line);
    }
    // A pinned or focused row may be drawn far from the rest.
    const isBeyond = (/** @type {Line} */ line, /** @type {number} */ n) =>
      n > 0 && band[n - 1].place >= (last?.place ?? band[1].place) && !follows(line, band[n - 1]);
    const end = adjoins && this.#hasRowIndexes ? band.findIndex(isBeyond) : -1;
    this.#lastBand = end < 0 ? band : band.slice(0, end);
    const lowest = this.#lastBand.at(-1);
    return { added: this.#lines.size - size, bottom: lowest ? lowest.top + lowest.height : 0 };
  }

  /** Gives rows with no index their distance from the top. Rows move as a grid learns their heights, and a
   * custom scroller tells no position, so a row that the last band also had is the best guide.
   * @param {Line[]} band @param {number} scrollTop @returns {Line[]} those that scroll */
  #locate(band, scrollTop) {
    const [before, now] = [[...this.#lines.values()], band].map((lines) => Map.groupBy(lines, ({ text }) => text));
    const twin = (/** @type {Line} */ { text }) => now.get(text).length === 1 && before.get(text)?.length === 1 && before.get(text)[0];
    const isStill = (/** @type {Line} */ line) => twin(line) && Math.abs(twin(line).top - line.top) < 1;
    const moving = band.every(isStill) ? band : band.filter((line) => !isStill(line));
    for (const footer of band.filter((line) => !moving.includes(line) && line.top > this.#lastBand[2]?.top).map(twin)) {
      this.#lines.delete(footer.place);
      this.#lines.set((footer.place = Sheet.#LAST + footer.top), footer);
      this.#lastBand = this.#lastBand.filter((line) => line !== footer);
    }
    // A row that stays at the top names the columns, whatever its role.
    const top = !this.#headers.size && band.filter((line) => !moving.includes(line)).map(twin).find((line) => line === Sheet.#inOrder(this.#lines)[0]);
    if (top) {
      this.#lines.delete(top.place);
      this.#headers.set(top.top, top);
    }
    const guide = moving.find((line) => this.#lastBand.includes(twin(line)));
    const offset = guide ? twin(guide).place - guide.top : scrollTop;
    for (const line of moving) {
      const isHere = (/** @type {Line} */ { place }) => Math.abs(place - line.top - offset) < line.height / 2;
      const same = this.#lastBand.includes(twin(line)) ? twin(line) : this.#lastBand.find(isHere);
      line.place = same?.place ?? Sheet.#near(this.#lines.keys(), line.top + offset);
    }
    return moving;
  }

  /** @returns {[number, string][]} the place and the leading text of each row of the last band */
  leads() {
    return this.#lastBand.map(({ place, lead }) => [place, lead]);
  }

  /** Whether a row lacks cells that no neighbour spans, as when they had not been drawn yet. */
  hasHoles() {
    return [...this.#lines.values()].some(
      (line) => line.entries.size > 2 && [...this.#columns].some((column) => !Sheet.#covering(line, column)),
    );
  }

  /** @param {Line} line @param {number} column @returns {Entry | undefined} */
  static #covering({ entries }, column) {
    return entries.get(column) ?? [...entries].find(([start, { span }]) => start < column && column < start + span)?.[1];
  }

  size() {
    const headerRows = Math.max(this.#headers.size, this.#lastHeaderRow);
    const width = [...this.#widths.values()].reduce((sum, each) => sum + each, 0);
    return { rows: this.#lines.size, headerRows, columns: this.#columns.size, width };
  }

  /** @returns {string[]} the HTML of each cell, from the top down */
  contents() {
    return Sheet.#inOrder(this.#lines).flatMap(({ entries }) => [...entries.values()].map(({ html }) => html));
  }

  /** @param {Map<number, Line>} lines */
  static #inOrder(lines) {
    return [...lines.values()].sort((a, b) => a.place - b.place);
  }

  html() {
    const rank = (/** @type {number} */ column) => column + (this.#trailing.has(column) ? Sheet.#LAST : 0);
    const columns = [...this.#columns].sort((a, b) => rank(a) - rank(b));
    // A group's header is written over each of its columns.
    const head = Sheet.#inOrder(this.#headers).map((line) => columns.map((column) => `<th>${Sheet.#covering(line, column)?.html ?? ""}</th>`));
    const body = Sheet.#inOrder(this.#lines).map(({ entries }) => columns.map((column) => `<td>${entries.get(column)?.html ?? ""}</td>`));
    const rows = (/** @type {string[][]} */ lines) => lines.map((cells) => `<tr>${cells.join("")}</tr>`).join("");
    return `<table><thead>${rows(head)}</thead><tbody>${rows(body)}</tbody></table>${[...this.#others.values()].join("")}`;
  }
}
