/* exported DrawnTables */

/**
 * Finds tables that only a style sheet makes, of flex rows or a CSS grid, and gives each cell its place. Read in
 * order, their values would lose their columns at the first empty cell. A row of labels that looks unlike the rows
 * under it is what tells such a table from a grid of cards.
 */
class DrawnTables {
  /** Columns are counted in the header. A part that is no row, such as a group's name, is one cell.
   * @typedef {{cells: [Element, number][], isRow: boolean}} Line */
  static #LONGEST_LABEL = 40;
  /** A taller box is a card. */
  static #TALLEST_LABEL = 70;
  static #MOST_COLUMNS = 40;
  static #LONGEST_BETWEEN_ROWS = 200;
  static #MOST_BETWEEN_ROWS = 3;
  static #MOST_WRAPPERS = 4;
  /** Pixels by which the edges of one column may differ. */
  static #SLACK = 4;
  static #FIELD = "input:not([type=checkbox], [type=hidden])";
  static #NAMED_AS_HEADER = /head|\bth\b/i;

  /** Each cell's row and column, the header being row 0. @type {Map<Element, string>} */
  places = new Map();
  #cutoff;
  /** The last that was found to follow a row. Its like neighbour does too, which spares measuring it. @type {?Element} */
  #follower = null;

  /** @param {Cutoff} cutoff */
  constructor(cutoff) {
    this.#cutoff = cutoff;
  }

  /** Call before the element's children are written. @param {Element} element @param {CSSStyleDeclaration} style */
  look(element, { display }) {
    if (display !== "flex" && display !== "grid" && display !== "table-row") return;
    if (element.childElementCount < 2 || this.places.has(element.firstElementChild)) return;
    if (display !== "grid" && (element.childElementCount < 3 || element.localName === "tr")) return;
    const outermost = DrawnTables.#outermost(element);
    const before = Undrawn.innermost(outermost.previousElementSibling);
    if (before && before === this.#follower && before.className === element.className && before.childElementCount === element.childElementCount) {
      return void (this.#follower = element);
    }
    const parts = display === "grid" ? DrawnTables.#partsOf(element) : [...element.children];
    const labels = DrawnTables.#labelsIn(parts);
    if (!labels || Undrawn.hasOwnText(element) || this.#isInTable(element)) return;

    const columns = labels.map((label) => label.getBoundingClientRect());
    const isAlone = parts.slice(parts.indexOf(labels.at(-1)) + 1).every((part) => !DrawnTables.#boxInFlow(part));
    if (isAlone && labels.length < 3) return;
    // What follows a row heads nothing.
    if (isAlone && before && DrawnTables.#rowOf(before, columns)) return void (this.#follower = element);
    const below = isAlone ? DrawnTables.#linesUnder(outermost, columns) : DrawnTables.#wrapped(parts, columns);
    const head = isAlone ? [...DrawnTables.#placed(parts, columns)] : below.next().value.cells;
    const lines = DrawnTables.#headed(labels, this.#inTime(below));
    for (const [row, cells] of lines.length ? [head, ...lines.map((line) => line.cells)].entries() : []) {
      for (const [cell, column] of cells) this.places.set(cell, `${row} ${column}`);
    }
  }

  /** @param {Iterable<Line>} lines @returns {Iterable<Line>} at least those that there is time to write */
  *#inTime(lines) {
    let cells = 0;
    for (const line of lines) {
      yield line;
      if (this.#cutoff.stopsWithin((cells += line.cells.length))) return;
    }
  }

  /** @param {Element} element @returns {Element} the last that wraps it and nothing else, or itself */
  static #outermost(element) {
    // Counting a parent's children would take quadratic time in a long list.
    const isOnlyChild = () => element.parentElement && !element.previousElementSibling && !element.nextElementSibling;
    while (isOnlyChild() && !Undrawn.hasOwnText(element.parentElement)) element = element.parentElement;
    return element;
  }

  /** @param {Element} element */
  #isInTable(element) {
    for (let node = element; node; node = node.parentElement) if (this.places.has(node)) return true;
    return Boolean(element.closest(`${Grid.ROOTS}, [role=row], nav, pre`));
  }

  /** A grid's rows may be elements with no box of their own. @param {Element} grid @returns {Element[]} */
  static #partsOf(grid) {
    const isRow = (/** @type {Element} */ part) => part.childElementCount > 1 && getComputedStyle(part).display === "contents";
    return [...grid.children].flatMap((part) => (isRow(part) ? DrawnTables.#partsOf(part) : part));
  }

  /** @param {Element} part @returns {?DOMRect} null if it takes no room in its row */
  static #boxInFlow(part) {
    const box = part.getBoundingClientRect();
    return box.width > 1 && !/absolute|fixed/.test(getComputedStyle(part).position) ? box : null;
  }

  /** @param {Element[]} parts @returns {?Element[]} those on the first line, if they could name columns */
  static #labelsIn(parts) {
    const labels = [];
    let first;
    for (const part of parts) {
      const box = DrawnTables.#boxInFlow(part);
      if (!box) continue;
      if (first && DrawnTables.#overlap(box, first) > DrawnTables.#SLACK) break;
      if (box.height > DrawnTables.#TALLEST_LABEL || part.textContent.trim().length > DrawnTables.#LONGEST_LABEL) return null;
      if (labels.push(part) > DrawnTables.#MOST_COLUMNS) return null;
      first ??= box;
    }
    // A choice's words are its value, and name no column.
    const worded = labels.filter((label) => label.textContent.trim() && !label.matches("select, :has(select)"));
    // A header's link only sorts the page that it is on.
    const leadsAway = (/** @type {Element} */ label) =>
      [label, ...label.querySelectorAll("a")].some(({ href, pathname }) => href && pathname !== location.pathname);
    return worded.length >= Math.max(2, labels.length / 2) && !worded.some(leadsAway) ? labels : null;
  }

  /** @param {DOMRect} one @param {DOMRect} other @returns {number} less than 0 for the gap between them */
  static #overlap(one, other) {
    return Math.min(one.right, other.right) - Math.max(one.left, other.left);
  }

  /** @param {DOMRect} box @param {DOMRect[]} columns @returns {number} the first that shares an edge with it, or -1 */
  static #aligned(box, columns) {
    return columns.findIndex(({ left, right }) => Math.min(Math.abs(left - box.left), Math.abs(right - box.right)) < DrawnTables.#SLACK);
  }

  /** A part that takes no room stays with the one before it.
   * @param {Element[]} parts @param {DOMRect[]} columns @returns {Iterable<[Element, number]>} */
  static *#placed(parts, columns) {
    let column = 0;
    for (const part of parts) {
      const box = DrawnTables.#boxInFlow(part);
      if (box) column = DrawnTables.#aligned(box, columns);
      if (column < 0) {
        const overlaps = columns.map((each) => DrawnTables.#overlap(box, each));
        column = overlaps.indexOf(Math.max(...overlaps));
      }
      yield [part, column];
    }
  }

  /** The rows of a grid that holds all its cells side by side.
   * @param {Element[]} parts @param {DOMRect[]} columns @returns {Generator<Line>} */
  static *#wrapped(parts, columns) {
    const cells = [];
    let last = -1;
    for (const [part, column] of DrawnTables.#placed(parts, columns)) {
      if (DrawnTables.#boxInFlow(part)) {
        if (column <= last) yield { cells: cells.splice(0), isRow: true };
        last = column;
      }
      cells.push([part, column]);
    }
    yield { cells, isRow: true };
  }

  /** @param {Element} element @param {DOMRect[]} columns @returns {?[Element, number][]} if its children stand under them */
  static #rowOf(element, columns) {
    if (element.childElementCount < 2 || element.childElementCount > 2 * columns.length || Undrawn.hasOwnText(element)) return null;
    const boxes = [...element.children].map(DrawnTables.#boxInFlow).filter(Boolean);
    const found = new Set(boxes.map((box) => DrawnTables.#aligned(box, columns)).filter((column) => column >= 0));
    const areBeside = boxes.every((box, at) => !at || DrawnTables.#overlap(box, boxes[at - 1]) < DrawnTables.#SLACK);
    return areBeside && found.size >= Math.max(2, boxes.length * 0.75) ? [...DrawnTables.#placed([...element.children], columns)] : null;
  }

  /** @param {Element} header @param {DOMRect[]} columns @returns {Iterable<Line>} */
  static *#linesUnder(header, columns) {
    for (let next = header.nextSibling; next && !(next instanceof Text && next.data.trim()); next = next.nextSibling) {
      if (next instanceof Element) yield* DrawnTables.#linesIn(next, columns, 0);
    }
  }

  /** @param {Element} element @param {DOMRect[]} columns @param {number} depth @returns {Iterable<Line>} */
  static *#linesIn(element, columns, depth) {
    if (getComputedStyle(element).display === "none") return;
    const cells = DrawnTables.#rowOf(element, columns);
    if (cells) return yield { cells, isRow: true };
    // What holds no row is one cell, so its parts wait until a row is found among them.
    let waiting = [];
    const isWrapper = depth < DrawnTables.#MOST_WRAPPERS && !Undrawn.hasOwnText(element);
    for (let child = isWrapper && element.firstElementChild; child; child = child.nextElementSibling) {
      for (const line of DrawnTables.#linesIn(child, columns, depth + 1)) {
        if (waiting && line.isRow) yield* waiting;
        if (line.isRow) waiting = null;
        if (waiting) waiting.push(line);
        else yield line;
      }
      if (waiting?.length > DrawnTables.#MOST_BETWEEN_ROWS) break;
    }
    if (waiting && element.textContent.trim()) yield { cells: [[element, 0]], isRow: false };
  }

  /** @param {Element[]} labels @param {Iterable<Line>} lines @returns {Line[]} those that the labels head, if any */
  static #headed(labels, lines) {
    const looks = new Set(labels.map(DrawnTables.#lookOf).filter(Boolean));
    const isNamed = labels.every((label) => DrawnTables.#isNamedAsHeader(label));
    const isUnlike = (/** @type {Line} */ { cells }) => {
      const own = cells.map(([cell]) => DrawnTables.#lookOf(cell)).filter(Boolean);
      return own.filter((look) => !looks.has(look)).length > own.length / 2 || (isNamed && !DrawnTables.#isNamedAsHeader(cells[0][0]));
    };
    const kept = [];
    let [between, rows, top] = [[], 0, labels[0].getBoundingClientRect().top];
    // Labels that differ among themselves are a name and its value. One may stand out, as the column that sorts.
    for (const line of looks.size <= (labels.length > 2 ? 2 : 1) ? lines : []) {
      if (!line.isRow) {
        if (between.push(line) > DrawnTables.#MOST_BETWEEN_ROWS) break;
        continue;
      }
      // Much text ends the table, unless it is one box between like rows: the details that a row has opened.
      const text = between.map(({ cells }) => cells[0][0].textContent.trim()).join("");
      const isDetails = rows > 0 && between.length === 1 && DrawnTables.#areTwins(kept.at(-1), line);
      if (text.length > DrawnTables.#LONGEST_BETWEEN_ROWS && !isDetails) break;
      const place = Math.max(...line.cells.map(([cell]) => cell.getBoundingClientRect().top));
      if (place <= top) return []; // rows that a script recycles, or boxes beside the header
      // After a break, a row like the header starts the next table. Stripes make only every other row differ.
      if (between.length && !isUnlike(line)) break;
      if (rows < 2 && !isUnlike(line)) return [];
      kept.push(...between, line);
      [between, rows, top] = [[], rows + 1, place];
    }
    if (!kept.some(({ cells }) => cells.length > 1)) return []; // a line that wraps, such as tags and their field
    // One row under buttons is more often a panel under its tabs, and one after a break lines up by chance.
    const hasButtons = labels.some((label) => label.matches(Panels.CONTROL) || label.querySelector(Panels.CONTROL));
    return rows > 1 || (kept.length === 1 && !hasButtons) ? kept : [];
  }

  /** @param {Line} one @param {Line} other */
  static #areTwins(one, other) {
    const [first, second] = [one, other].map(({ cells }) => cells[0][0].parentElement);
    return first.classList[0] === second.classList[0] && one.cells.length === other.cells.length;
  }

  /** @param {Element} cell */
  static #isNamedAsHeader(cell) {
    return DrawnTables.#NAMED_AS_HEADER.test(`${cell.getAttribute("class")} ${cell.parentElement.getAttribute("class")}`);
  }

  /** @param {Element} cell @returns {string} how its first words are drawn, or "" if it is empty */
  static #lookOf(cell) {
    const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      if (!texts.currentNode.data.trim()) continue;
      const { fontWeight, fontSize, color, textTransform } = getComputedStyle(texts.currentNode.parentElement);
      const backgrounds = [cell, cell.parentElement].map((each) => getComputedStyle(each).backgroundColor);
      return [fontWeight, fontSize, color, textTransform, ...backgrounds].join();
    }
    return cell.matches(DrawnTables.#FIELD) || cell.querySelector(DrawnTables.#FIELD) ? "field" : "";
  }
}
