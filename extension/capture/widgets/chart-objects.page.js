/**
 * The data of charts whose library keeps it in an object of its own.
 *
 * @typedef {{name?: unknown, points: unknown[][]}} Series each point is a key and a value. With no points, it is unread
 * @typedef {{title?: unknown, axis?: unknown, series: Series[]} | {labels: string[]} | {links: string[]}} ChartData
 */
globalThis.web2mdParts.push((/** @type {import("../../shims/shared.js").Shim} */ shim) => {
  const date = (/** @type {unknown} */ value) => (typeof value === "number" ? new Date(value) : value);
  const lone = (/** @type {any[][]} */ fields) => (fields.length === 1 ? fields[0][1] : Object.fromEntries(fields));

  function chartJs(chart) {
    const { labels = [], datasets } = chart.data;
    const key = chart.options.indexAxis ?? "x";
    const series = datasets.map(({ label, data }, index) => {
      const { iScale, _parsed: parsed } = chart.getDatasetMeta(index);
      const points = Object.entries(data).map(([name, value], n) => {
        const isRecord = value?.constructor === Object;
        const place = isRecord ? (value[key] ?? labels[n]) : Array.isArray(data) ? (labels[n] ?? n) : name;
        if (!isRecord) return [/^time/.test(iScale?.type) ? date(place) : place, value];
        // With `parsing`, only the library knows which of a record's fields are drawn.
        const drawn = key in value ? value : parsed[n];
        if (typeof drawn !== "object") return [place, drawn];
        const at = drawn === value ? place : iScale.getLabelForValue(drawn[key]);
        const fields = Object.entries(drawn).filter(([field]) => field !== key && /^[xyrvohlc]$/.test(field));
        return [/^time/.test(iScale?.type) ? date(at) : at, lone(fields)];
      });
      return { name: label, points };
    });
    const { plugins, scales, title } = chart.options;
    return { title: (plugins?.title ?? title)?.text, axis: scales?.[key]?.title?.text, series };
  }

  function eCharts(chart) {
    const model = chart.getModel();
    const series = model.getSeries().map((one) => {
      const data = one.getRawData();
      const all = data.dimensions.map((name) => data.getDimensionInfo(name));
      const drawn = all.filter((info) => !info.isExtraCoord && !info.isCalculationCoord);
      const base = drawn.find((info) => info.coordDim === one.getBaseAxis()?.dim);
      const read = (info, n) => {
        const value = data.get(info.name, n);
        return info.ordinalMeta?.categories[value] ?? (info.type === "time" ? date(value) : value);
      };
      const spokes = one.coordinateSystem?.getIndicatorAxes?.();
      const path = (n) => data.tree?.getNodeByDataIndex(n).getAncestors(true).slice(1).map(({ name }) => name).join(" › ");
      const points = Array.from({ length: data.count() }, (_, n) => [
        base ? read(base, n) : (path(n) ?? data.getName(n)),
        lone(drawn.filter((info) => info !== base).map((info, at) => [spokes?.[at].name ?? info.name, read(info, n)])),
      ]);
      const links = data.graph?.edges.map((edge) => [
        [edge.node1, edge.node2].map((node) => data.getName(node.dataIndex)).join(" → "),
        edge.getModel().get("value"),
      ]);
      // The names that it makes up hold a null character.
      return { name: one.name.includes("\0") ? undefined : one.name, points: [...points, ...(links ?? [])] };
    });
    return { title: model.getComponent("title")?.get("text"), series };
  }

  function highcharts(chart) {
    const read = (one) => {
      const place = (x) => one.xAxis?.categories?.[x] ?? (one.xAxis?.options.type === "datetime" ? date(x) : x);
      // A long series has objects only for the points in view.
      const isWhole = one.points?.length >= (one.options.data?.length ?? 0);
      return (isWhole ? one.points : []).map((point) => [
        point.from ? `${point.from} → ${point.to}` : (point.name ?? place(point.x)),
        lone((one.pointArrayMap ?? ["y"]).map((field) => [field, point[field]])),
      ]);
    };
    const shown = chart.series.filter((one) => !one.options.isInternal && one.options.data?.length);
    const series = shown.map((one) => ({ name: one.name, points: read(one) }));
    return { title: chart.title?.textStr, axis: chart.xAxis[0]?.axisTitle?.textStr, series };
  }

  function apexCharts({ w: { globals, config } }) {
    const { categoryLabels, labels, seriesX, seriesNames } = globals;
    const title = config.title.text;
    if (!globals.axisCharts) return { title, series: [{ points: globals.series.map((value, n) => [seriesNames[n], value]) }] };
    const series = config.series.map(({ name, data }, index) => ({
      name,
      points: data.map((point, n) => {
        const place = point?.x ?? categoryLabels[n] ?? seriesX[index]?.[n] ?? labels[n];
        return [config.xaxis.type === "datetime" ? date(place) : place, point?.y ?? globals.series[index][n]];
      }),
    }));
    return { title, axis: config.xaxis.title.text, series };
  }

  function uPlot({ data: [places, ...columns], series: [axis, ...lines], scales }) {
    // Its times are in seconds, unless the page chose milliseconds.
    const place = (x) => (scales.x.time ? date(x < 1e11 ? x * 1000 : x) : x);
    const points = (values) => Array.from(values, (value, n) => [place(places[n]), value]);
    return { series: columns.map((values, n) => ({ name: lines[n]?.label, points: points(values) })), axis: axis.label === "Value" ? "x" : axis.label };
  }

  /** A mark's description has the fields that it shows, as "name: value; name: value". */
  function vega(view) {
    const items = (mark) => mark.items.flatMap((item) => (item.items ? item.items.flatMap(items) : mark.role === "mark" ? item : []));
    const described = items(view.scenegraph().root).map(({ description }) => description);
    return { labels: [...new Set(described.filter(Boolean))] };
  }

  function plotly({ _fullData: traces, _fullLayout: layout, calcdata }) {
    const series = traces.flatMap((trace, index) => {
      const { name, x, y, z, type } = trace;
      if (type === "indicator") return { points: [[trace.title?.text, trace.value]] };
      if (type === "histogram") return { name, points: calcdata[index].map((bin) => [bin.p, bin.s]) };
      if (z?.[0]?.length) {
        return z.map((row, at) => ({ name: y?.[at] ?? at, points: Array.from(row, (value, n) => [x?.[n] ?? n, value]) }));
      }
      const key = ["labels", "locations", "theta", trace.orientation === "h" ? "y" : "x"].find((field) => trace[field]);
      const fields = "x y z r values open high low close lat lon".split(" ").filter((field) => field !== key && trace[field]?.length);
      const place = (n) => (layout[`${key}axis`]?.type === "date" ? date(trace[key][n]) : (trace[key]?.[n] ?? n));
      const points = Array.from(trace[fields[0]] ?? [], (_, n) => [place(n), lone(fields.map((field) => [field, trace[field][n]]))]);
      return { name: traces.length > 1 || trace.showlegend ? trace._input.name : layout.yaxis?.title?.text, points };
    });
    // An untitled part holds the editor's prompt.
    const given = (text) => (/^Click to enter /.test(text) ? undefined : text);
    for (const one of series) one.name = given(one.name);
    return { title: given(layout.title?.text), axis: given(layout.xaxis?.title?.text), series };
  }

  function frappe({ realData: { labels, datasets }, title }) {
    return { title, series: datasets.map(({ name, values }) => ({ name, points: values.map((value, n) => [labels[n], value]) })) };
  }

  function dygraphs(chart) {
    const [axis, ...names] = chart.getLabels();
    const points = (column) => chart.rawData_.map((row) => [row[0] > 1e11 ? date(row[0]) : row[0], row[column]]);
    return { axis, series: names.map((name, n) => ({ name, points: points(n + 1) })) };
  }

  /** @param {string[]} names of the nodes @param {string[][]} edges each with its two nodes' names and its label */
  function network(names, edges) {
    const linked = new Set(edges.flatMap(([from, to]) => [from, to]));
    const links = edges.map(([from, to, label]) => `${from} → ${to}${label ? `: ${label}` : ""}`);
    return { links: [...links, ...names.filter((name) => !linked.has(name))] };
  }

  function cytoscape({ _cyreg: { cy } }) {
    const name = (node) => node.style("label") || node.id();
    return network(cy.nodes().map(name), cy.edges().map((edge) => [name(edge.source()), name(edge.target()), edge.style("label")]));
  }

  function visNetwork({ body }) {
    const name = (id) => String(body.nodes[id].options.label ?? id);
    const edges = body.edgeIndices.map((id) => body.edges[id]);
    return network(body.nodeIndices.map(name), edges.map(({ fromId, toId, options }) => [name(fromId), name(toId), options.label]));
  }

  /** By a property that only that library's constructor assigns: the chart's element, and its reader. */
  const LIBRARIES = {
    _metasets: [(chart) => chart.canvas, chartJs],
    _bufferedRender: [(chart) => chart.canvas, chartJs], // version 2
    _chartsViews: [(chart) => chart.getDom?.(), eCharts],
    symbolCounter: [(chart) => chart.container, highcharts],
    parentResizeHandler: [(chart) => chart.el, apexCharts],
    valToPos: [(chart) => chart.root, uPlot],
    rawChartArgs: [(chart) => chart.parent, frappe],
    rawData_: [(chart) => chart.maindiv_, dygraphs],
    edgesHandler: [(chart) => chart.body?.container, visNetwork],
    _scenegraph: [(view) => view.container?.(), vega],
  };
  /** @type {{chart: WeakRef<object>, rootOf: (chart: any) => ?Element, read: (chart: any) => ChartData}[]} */
  const made = [];
  // A bundled library leaves no way from an element to its chart, so note each chart as it is made.
  for (const [property, [rootOf, read]] of Object.entries(LIBRARIES)) {
    shim.onAssigned(property, (chart) => made.push({ chart: new WeakRef(chart), rootOf, read }));
  }

  /** @param {Element} drawing @returns {?[Element, () => ChartData]} */
  function ownerOf(drawing) {
    for (const { chart, rootOf, read } of made.toReversed()) {
      const root = chart.deref() && rootOf(chart.deref());
      if (root?.contains?.(drawing)) return [root, () => read(chart.deref())];
    }
    for (let root = drawing; root; root = root.parentElement) {
      if (root._fullData) return [root, () => plotly(root)];
      if (root._cyreg) return [root, () => cytoscape(root)];
    }
    return null;
  }

  shim.widget("chart", (drawing) => {
    const [root, read] = ownerOf(drawing) ?? [];
    if (!root) return null;
    // Of a chart's layers, the first large one stands for it.
    const layers = [...root.querySelectorAll("svg, canvas")].filter((layer) => layer.checkVisibility());
    const first = layers.find((layer) => layer.clientWidth * layer.clientHeight >= (drawing.clientWidth * drawing.clientHeight) / 2);
    return (first ?? drawing) === drawing ? read() : { isLayer: true };
  });
});
