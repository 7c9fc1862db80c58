/** Any large SVG or canvas: its data as a table, its nodes and arrows, or else a line to say that it was not read. */
{
  const NAMING = /^(series|name|label|id|x|category)$/;

  /** @param {Element} drawing @returns {?WidgetReading} */
  const fromLibrary = (drawing) => {
    const chart = Widgets.ask("chart", drawing);
    if (chart?.isLayer) return { html: "" };
    if (chart?.links) return { html: `<p>Diagram:</p><ul>${chart.links.map((link) => `<li>${Markup.text(link)}</li>`).join("")}</ul>` };
    if (chart?.labels?.length) return ChartTable.ofLabels("", chart.labels);
    return chart?.series ? ChartTable.ofSeries(chart) : null;
  };

  /** @param {Element} drawing @param {Label[]} labels @param {Axes} axes @returns {?WidgetReading} */
  const fromRecords = (drawing, labels, { categories }) => {
    const records = Widgets.ask("records", drawing);
    if (!records) return null;
    // A category may be given by its place on the axis.
    const places = new Set(records.map(({ x }) => x));
    if (places.size === categories.length && categories.every((_, n) => places.has(n))) {
      for (const record of records) Object.assign(record, { x: categories[record.x].text, index: undefined });
    }
    // A record may hold more than the chart shows, such as a key. Words stay only if they are drawn, or name the record.
    const drawn = new Set(labels.map(({ text }) => text));
    const isShown = (/** @type {unknown} */ value) => typeof value === "number" || drawn.has(value) || /^-?\d[\d.:TZ /-]*$/.test(value);
    const fields = [...new Set(records.flatMap(Object.keys))].filter(
      (field) => records.some((record) => isShown(record[field]) || (NAMING.test(field) && record[field] !== records[0][field])),
    );
    const kept = records.map((record) => Object.fromEntries(fields.map((field) => [field, record[field]])));
    const table = ChartTable.ofRecords(Figure.title(drawing), kept);
    const words = (/** @type {object[]} */ some) => some.flatMap(Object.values).filter((value) => typeof value === "string");
    const [before, after] = [words(records), words(kept)];
    // Numbers without their names, be these on an axis or in a legend outside the drawing, are not the whole chart.
    const isDated = kept.some((record) => Object.values(record).some((value) => value > 1e9 || /^\d{4}-\d\d/.test(value)));
    const namesAxis = isDated || categories.some(({ text }) => after.some((word) => word.includes(text.replace(/…|\.{3}/, ""))));
    const isWhole = categories.length ? namesAxis : after.length || !before.length;
    return isWhole ? table : { notRead: Figure.UNREAD, ...table };
  };

  /** Marks that are labelled for screen readers or with a tooltip. @param {Element} svg @returns {?WidgetReading} */
  const fromMarks = (svg) => {
    const marks = [...svg.querySelectorAll("[aria-label], :has(> title)")].filter(
      (mark) =>
        /\d/.test(Figure.title(mark)) &&
        !mark.querySelector("[aria-label], :scope > * > title") &&
        !mark.closest("text, defs, [aria-roledescription=axis], [aria-roledescription=legend], [class*=legend]") &&
        getComputedStyle(mark).display !== "none",
    );
    if (!marks.length) return null;
    // A line through many points has one label at most.
    const points = (/** @type {Element} */ path) => (path.getAttribute("d") ?? "").split(/[LC]/i).length;
    const isPartial = [...svg.querySelectorAll("path")].some((path) => points(path) > Math.max(marks.length, 6));
    // "Q1" and "Region 2" are names, and leave the values unsaid.
    const lacksValues = marks.every((mark) => /^[\p{L} ]*(\d|(19|20)\d\d)$/u.test(Figure.title(mark).trim()));
    return { ...((isPartial || lacksValues) && { notRead: Figure.UNREAD }), ...ChartTable.ofLabels(Figure.title(svg), marks.map(Figure.title)) };
  };

  Widgets.add("svg", (svg, capture) => {
    if (svg.ownerSVGElement || !Figure.isSizeable(svg) || svg.closest("mjx-container, .katex, [class*=MathJax]")) return null;
    const known = fromLibrary(svg);
    if (known) return known;
    const labels = Figure.labels(svg, capture);
    const axes = new Axes(svg, labels);
    const { ticks } = axes;
    const diagram = !axes.hasScale && readDiagram(svg, labels);
    if (diagram) return diagram;
    const shapes = svg.querySelectorAll("path, rect, circle, line, polygon, polyline, ellipse").length;
    // An illustration or a logo has few words, no arrows and no such name.
    const hasTooltips = svg.querySelectorAll(":is(path, rect, circle) > title").length > 1;
    const isInformative = shapes > 0 && (labels.length > 2 || hasTooltips || Figure.isNamed(svg) || svg.querySelector("[marker-end]"));
    let table = isInformative ? fromRecords(svg, labels, axes) : null;
    if (!table || table.notRead) table = fromMarks(svg) ?? axes.measure() ?? table;
    const words = labels.filter((label) => !ticks.has(label)).map(({ text }) => text);
    if (table) {
      const onAxis = new Set(table.notRead ? [] : axes.categories.map(({ text }) => text));
      const unsaid = words.filter((word) => !onAxis.has(word) && !table.html.includes(Markup.text(word)));
      return { ...table, html: table.html + Figure.line("Other labels", unsaid) };
    }
    if (!isInformative) return null;
    // Text that is laid out as HTML reads well as it is.
    if (!ticks.size && svg.querySelector("foreignObject :is(h1, h2, h3, ul, ol, table, pre)")) return null;
    return { html: Figure.line("Labels of a drawing", [Figure.title(svg), ...words].filter(Boolean)), notRead: Figure.UNREAD };
  });

  /** Whether it is a backdrop, an effect or a captcha. @param {Element} canvas */
  const isDecoration = (canvas) => {
    if (/captcha/i.test(`${canvas.id} ${canvas.className}`)) return true;
    if (Figure.isNamed(canvas)) return false;
    const { position, zIndex, pointerEvents } = getComputedStyle(canvas);
    if (zIndex < 0 || (position === "fixed" && pointerEvents === "none") || canvas.matches("[aria-hidden=true], [role=presentation], [role=none]")) return true;
    const box = canvas.getBoundingClientRect();
    return [...document.querySelectorAll("h1, h2")].some((heading) => {
      const { left, right, top, bottom } = heading.getBoundingClientRect();
      return right > left && left < box.right && right > box.left && top >= box.top && bottom <= box.bottom;
    });
  };

  // Some libraries set the ticks in HTML over the canvas.
  Widgets.add("div:has(> canvas)", (wrapper, capture) => {
    const canvases = [...wrapper.querySelectorAll(":scope > canvas")].filter(Figure.isSizeable);
    if (!canvases.length || !wrapper.querySelector(":scope > div") || wrapper.clientHeight > 1.2 * canvases[0].clientHeight) return null;
    const labels = Figure.labels(wrapper, capture);
    const { ticks } = new Axes(wrapper, labels);
    if (ticks.size <= labels.length / 2) return null;
    const words = labels.filter((label) => !ticks.has(label)).map(({ text }) => text);
    return { html: canvases.map((canvas) => capture.row(canvas)).join("") + Figure.line("Other labels", words) };
  });

  Widgets.add("canvas", (canvas) => {
    if (!Figure.isSizeable(canvas)) return null;
    return fromLibrary(canvas) ?? (isDecoration(canvas) ? null : { notRead: Figure.UNREAD });
  });

  // Maps that are made of image tiles.
  Widgets.add(".leaflet-container, .gm-style, .ol-viewport", (map, capture) => {
    if (!Figure.isSizeable(map)) return null;
    const markers = [...map.querySelectorAll("[title]:not(a, button)")].filter((marker) => marker.checkVisibility());
    const labels = Figure.labels(map, capture).filter(({ element }) => !element.closest("[class*=control]"));
    const texts = [...markers.map(({ title }) => title), ...labels.map(({ text }) => text)];
    return { html: Figure.line("Labels of a map", texts), notRead: Figure.UNREAD };
  });
}
