/* exported ChartTable */

/** Writes a chart's data as a table, from any of the forms in which it is found. */
class ChartTable {
  static #MOST_ROWS = 2000;
  static #LONGEST_CELL = 300;

  /** One column a series, if each has one value a key; else one row a point.
   * @param {{title?: unknown, axis?: unknown, series: {name?: unknown, points: unknown[][]}[]}} chart @returns {?WidgetReading} */
  static ofSeries({ title, axis, series }) {
    const read = series.filter(({ points }) => points.length);
    if (!read.length) return null;
    const names = read.map(({ name }, n) => name || (read.length > 1 ? `Series ${n + 1}` : "Value"));
    const columns = read.map(({ points }) => new Map(points.map(([key, value]) => [ChartTable.#cell(key), value])));
    const keys = [...new Set(columns.flatMap((column) => [...column.keys()]))];
    const rows = columns.every((column, n) => column.size === read[n].points.length)
      ? [[axis, ...names], ...keys.map((key) => [key, ...columns.map((column) => column.get(key))])]
      : [["Series", axis, "Value"], ...read.flatMap(({ points }, n) => points.map((point) => [names[n], ...point]))];
    return { ...(read.length < series.length && { notRead: Figure.UNREAD }), ...ChartTable.#write(title, rows) };
  }

  /** @param {unknown} title @param {object[]} records @returns {WidgetReading} */
  static ofRecords(title, records) {
    const fields = [...new Set(records.flatMap(Object.keys))];
    return ChartTable.#write(title, [fields, ...records.map((record) => fields.map((field) => record[field]))]);
  }

  /** @param {unknown} title @param {string[]} labels of marks; those like "month: Jan; sales: 117" give columns */
  static ofLabels(title, labels) {
    const record = (/** @type {string} */ label) => {
      const fields = label.split("; ").map((field) => /^(.+?): (.*)$/.exec(field)?.slice(1));
      return fields.length > 1 && fields.every(Boolean) ? Object.fromEntries(fields) : { Point: label };
    };
    return ChartTable.ofRecords(title, labels.map(record));
  }

  /** @param {unknown} value @returns {string} */
  static #cell(value) {
    if (typeof value === "number") return String(Number(value.toPrecision(15)));
    if (Array.isArray(value)) return value.map(ChartTable.#cell).join(", ");
    if (value && typeof value === "object") {
      return Object.entries(value).map(([name, part]) => `${name}: ${ChartTable.#cell(part)}`).join(", ");
    }
    const text = String(value ?? "").replace(/(?<=^\d{4}-\d\d-\d\d)T00:00:00\.000Z$/, "");
    return text.length > ChartTable.#LONGEST_CELL ? `${text.slice(0, ChartTable.#LONGEST_CELL)}…` : text;
  }

  /** @param {unknown} title @param {unknown[][]} rows the header first @returns {WidgetReading} */
  static #write(title, [header, ...rows]) {
    const text = (/** @type {unknown} */ value) => Markup.text(ChartTable.#cell(value));
    const row = (/** @type {string} */ tag, /** @type {unknown[]} */ cells) =>
      `<tr>${cells.map((cell) => `<${tag}>${text(cell)}</${tag}>`).join("")}</tr>`;
    const body = rows.slice(0, ChartTable.#MOST_ROWS).map((cells) => row("td", cells));
    const html = `<p>Chart: ${text(title)}</p><table><thead>${row("th", header)}</thead><tbody>${body.join("")}</tbody></table>`;
    if (body.length === rows.length) return { html };
    return { html, notRead: `the last ${rows.length - body.length} of a chart's ${rows.length} rows. Use \`pictures\` to see it.` };
  }
}
