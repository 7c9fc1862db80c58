/* exported Axes */

/** The axes of a chart in SVG, found by how its labels line up, and its values as measured against them. */
class Axes {
  static #NUMBER = /^\D{0,3}\d[\d.,:\s]*\D{0,3}$/;
  static #AMOUNT = /^([-−]?)\p{Sc}?(\d+(?:,\d{3})*(?:\.\d+)?) ?([kKMGB]?)%?$/u;
  static #FACTORS = { k: 1e3, K: 1e3, M: 1e6, G: 1e9, B: 1e9 };

  /** The numbers on any axis. @type {Set<Label>} */
  ticks;
  /** The names along an axis, in order. @type {Label[]} */
  categories = [];
  #svg;
  /** The direction in which values grow, and that in which categories follow each other. */
  #along = "y";
  #across = "x";
  /** @type {Label[]} */
  #scale = [];

  /** @param {Element} svg @param {Label[]} labels */
  constructor(svg, labels) {
    this.#svg = svg;
    const numbers = labels.filter(({ text }) => Axes.#NUMBER.test(text));
    const [upright, level] = [Axes.#aligned(numbers, "y"), Axes.#aligned(numbers, "x")];
    this.ticks = new Set([...upright, ...level]);
    if (!this.ticks.size) return;
    if (!upright.length) [this.#along, this.#across] = ["x", "y"];
    this.#scale = upright.length ? upright : level;
    const words = Axes.#aligned(labels.filter((label) => !numbers.includes(label)), this.#across);
    // A legend also stands in a row, but not along the whole chart.
    const spread = words.length && Axes.#middle(words.at(-1).box, this.#across) - Axes.#middle(words[0].box, this.#across);
    if (spread > svg.getBoundingClientRect()[this.#across === "x" ? "width" : "height"] / 2) this.categories = words;
  }

  /** Whether it has a scale of values, as no diagram does. */
  get hasScale() {
    return this.#scale.length > 3 && Boolean(this.#calibrate());
  }

  /** Bars and dots, by category and colour. A drawing is only exact to a pixel, and says so. @returns {?WidgetReading} */
  measure() {
    const valueAt = this.#calibrate();
    if (!valueAt || !this.categories.length) return null;
    const places = this.categories.map(({ box }) => Axes.#middle(box, this.#across));
    const step = (places.at(-1) - places[0]) / (places.length - 1);
    const unit = 10 ** Math.floor(Math.log10(Math.abs(valueAt(1) - valueAt(0))));
    const [start, end, breadth] = this.#along === "y" ? ["bottom", "top", "width"] : ["left", "right", "height"];
    /** @type {Map<string, unknown[][]>} */
    const colours = new Map();
    for (const mark of this.#svg.querySelectorAll("rect, circle, line")) {
      const [box, style, tag] = [mark.getBoundingClientRect(), getComputedStyle(mark), mark.localName];
      const colour = tag === "line" ? parseFloat(style.strokeWidth) > 3 && style.stroke : style.fill;
      const place = places.findIndex((place) => Math.abs(place - Axes.#middle(box, this.#across)) < step / 2);
      const isShown = mark.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && style.fillOpacity !== "0";
      if (!/^rgb(?!a.*, 0\))/.test(colour) || !isShown || place < 0 || box[breadth] > step * 1.1 || mark.closest("[class*=legend]")) continue;
      const [low, high] = [valueAt(box[start]), valueAt(box[end])];
      // A bar rises from the axis's foot, or else lies on another bar or hangs below zero.
      const foot = Math.min(...this.#scale.map(({ text }) => Axes.#amount(text)));
      const length = low + high < 0 ? low - high : high - low + (foot > 0 && low < foot + 3 * unit ? foot : 0);
      const value = tag === "circle" || Math.abs(box[start] - box[end]) < 0.1 ? (low + high) / 2 : length;
      if (!colours.has(colour)) colours.set(colour, []);
      colours.get(colour).push([this.categories[place].text, Math.round(value / unit) * unit]);
    }
    // Two marks of a colour at one label mean that labels were left out, so that neither can be named.
    const series = [...colours.values()].map((points) => ({ points }));
    if (!series.length || series.some(({ points }) => new Map(points).size < points.length)) return null;
    const title = `${Figure.title(this.#svg)} (measured from the drawing, so approximate)`.trim();
    return { ...ChartTable.ofSeries({ title, series }), notRead: "a chart's exact values and its legend. Use `pictures` to see it." };
  }

  /** @returns {?(pixel: number) => number} the value at a place, if the scale is linear */
  #calibrate() {
    const rules = [...this.#svg.querySelectorAll("line, path")].map((rule) => rule.getBoundingClientRect());
    const across = rules.filter((box) => box[this.#along === "y" ? "height" : "width"] < 0.1).map((box) => box[this.#along]);
    // A label only stands near its tick or grid line.
    const points = this.#scale.map(({ text, box }) => {
      const middle = Axes.#middle(box, this.#along);
      const [rule] = across.toSorted((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
      return { value: Axes.#amount(text), pixel: rule ?? middle };
    });
    if (points.length < 3) return null;
    const [first, last] = [points[0], points.at(-1)];
    const slope = (last.value - first.value) / (last.pixel - first.pixel);
    const valueAt = (/** @type {number} */ pixel) => first.value + slope * (pixel - first.pixel);
    return Number.isFinite(slope) && points.every(({ value, pixel }) => Math.abs((valueAt(pixel) - value) / slope) < 2) ? valueAt : null;
  }

  /** @param {string} text */
  static #amount(text) {
    const [, sign, digits, factor] = Axes.#AMOUNT.exec(text) ?? [];
    return (sign ? -1 : 1) * Number(digits?.replaceAll(",", "")) * (Axes.#FACTORS[factor] ?? 1);
  }

  /** @param {DOMRect} box @param {string} direction */
  static #middle(box, direction) {
    return direction === "x" ? box.x + box.width / 2 : box.y + box.height / 2;
  }

  /** The longest run of three or more labels in one row (x) or column (y). @param {Label[]} labels @param {string} direction */
  static #aligned(labels, direction) {
    const runs = (direction === "x" ? ["top"] : ["right", "left"]).flatMap((side) => [
      ...Map.groupBy(labels, ({ box }) => Math.round(box[side] / 2)).values(),
    ]);
    const longest = runs.reduce((best, run) => (run.length > best.length ? run : best), []);
    return longest.length > 2 ? longest.toSorted((a, b) => a.box[direction] - b.box[direction]) : [];
  }
}
