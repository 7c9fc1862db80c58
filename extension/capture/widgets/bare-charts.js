/** Charts with no words on them, which only their shape tells from an ornament: sparklines, and tables styled as bars. */
{
  const FEWEST_POINTS = 5;
  const LONGEST_NAME = 30;

  /** @param {Element} element */
  const isOverIconSize = (element) => {
    const { width, height } = element.getBoundingClientRect();
    return width >= 48 && height >= 12;
  };

  /** Data steps evenly from left to right, at heights that do not repeat as a pattern's do.
   * @param {number[][]} points @returns {number} how many of them are a series, or 0 */
  const seriesLength = (points) => {
    const step = points[1]?.[0] - points[0]?.[0];
    const end = points.findIndex(([x], n) => n && !(Math.abs(x - points[n - 1][0] - step) <= step / 5));
    const series = end < 0 ? points : points.slice(0, end);
    return step > 0 && series.length >= FEWEST_POINTS && new Set(series.map(([, y]) => y)).size > 3 ? series.length : 0;
  };

  /** @param {Element} line @returns {number[][]} where each of its segments ends */
  const corners = (line) => {
    if (line.points) return [...line.points].map(({ x, y }) => [x, y]);
    const segments = line.getAttribute("d")?.match(/[MLCSQ][-\d.,e\s]+/g) ?? [];
    return segments.map((segment) => (segment.match(/-?[\d.]+(e-?\d+)?/g) ?? []).slice(-2).map(Number));
  };

  /** @param {Element} svg @returns {number[]} the length of each series, an area's outline aside */
  const plotted = (svg) => {
    const lines = [...svg.querySelectorAll("path, polyline, polygon")].filter((line) => !line.closest("defs"));
    const strokes = lines.filter((line) => getComputedStyle(line).fill === "none");
    const bars = [...svg.querySelectorAll("rect")].map((bar) => bar.getBoundingClientRect());
    const standing = bars.filter(({ bottom }) => Math.abs(bottom - bars.at(-1).bottom) < 1).map(({ x, y }) => [x, y]);
    const lengths = (/** @type {number[][][]} */ all) => all.map(seriesLength).filter(Boolean);
    const drawn = lengths([...strokes.map(corners), standing]);
    return drawn.length ? drawn : lengths(lines.map(corners));
  };

  Widgets.add("svg", (svg) => {
    if (svg.ownerSVGElement || !isOverIconSize(svg) || svg.querySelector("text, foreignObject") || svg.closest("mjx-container, .katex")) return null;
    const lengths = svg.querySelectorAll("*").length < 1000 ? plotted(svg) : [];
    if (!lengths.length) return null;
    const chart = Widgets.ask("chart", svg);
    if (chart?.series) return ChartTable.ofSeries(chart);
    const values = Widgets.ask("values", svg);
    if (lengths.length > 1 || values?.length !== lengths[0]) return chart?.isLayer ? null : { notRead: Figure.UNREAD };
    return { html: `<p>Chart: ${Markup.text(`${Figure.title(svg)} ${values.join(", ")}`)}</p>` };
  });

  Widgets.add("canvas", (canvas) => {
    if (Figure.isSizeable(canvas) || !isOverIconSize(canvas)) return null;
    const chart = Widgets.ask("chart", canvas);
    if (chart?.series) return ChartTable.ofSeries(chart);
    return Figure.isNamed(canvas) || canvas.clientWidth > 2 * canvas.clientHeight ? { notRead: Figure.UNREAD } : null;
  });

  // The cells are drawn as bars, and their text is left for screen readers. Only numbers and short names are taken.
  Widgets.add('table:has(td[style*="--"])', (table) => {
    const cells = [...table.querySelectorAll("td")];
    const isBar = (/** @type {HTMLElement} */ cell) => /--[\w-]+:\s*(calc|[\d.])/.test(cell.style.cssText) && getComputedStyle(cell).display !== "table-cell";
    if (!Figure.isSizeable(table) || !cells.every(isBar) || cells.some(({ innerText }) => /\p{L}{4}/u.test(innerText))) return null;
    const text = (/** @type {HTMLElement} */ cell) => (cell.checkVisibility() ? cell.innerText.trim() : "");
    const rows = [...table.rows].map((row) => [...row.cells].map(text));
    if (rows.flat().some(({ length }) => length > LONGEST_NAME) || !cells.every((cell) => /\d/.test(text(cell)))) return { notRead: Figure.UNREAD };
    const [axis, ...names] = table.tHead ? rows.shift() : [];
    if (rows.some((_, n) => table.rows[table.rows.length - 1 - n].cells[0].localName !== "th")) return { notRead: Figure.UNREAD };
    const series = rows[0].slice(1).map((_, n) => ({ name: names[n], points: rows.map((row) => [row[0], row[n + 1]]) }));
    return ChartTable.ofSeries({ title: table.caption && text(table.caption).slice(0, 2 * LONGEST_NAME), axis, series });
  });
}
