/** The records behind a chart of any library: those that D3 binds to its marks, or that React or Vue gave it. */
globalThis.web2mdParts.push((/** @type {import("../../shims/shared.js").Shim} */ shim) => {
  const DEEPEST = 4;
  const isValue = (value) => /^(string|number|boolean)$/.test(typeof value) || value instanceof Date;
  const isObject = (value) => typeof value === "object" && value !== null && !(value instanceof Node);

  /** Flattens series, stacks, slices and trees to their records, each with the name of the series that holds it.
   * @param {any} datum @param {Map<object, ?object>} found @param {unknown} [series] */
  function collect(datum, found, series, depth = 0) {
    if (!isObject(datum) || isValue(datum) || depth > DEEPEST || found.has(datum)) return;
    const inner = [datum.data, datum.values, datum.points].find(isObject) ?? (Array.isArray(datum) && datum.some(isObject) && datum);
    if (inner) {
      const name = [datum.name, datum.label, datum.id, Array.isArray(datum) ? null : datum.key].find(isValue) ?? series;
      const items = Array.isArray(inner) ? inner.map((item, x) => (typeof item === "number" ? { x, value: item } : item)) : [inner];
      if (inner !== datum) found.set(datum, null);
      for (const item of items) collect(item, found, name, depth + 1);
      return;
    }
    const fields = Object.entries(datum).filter(([name, value]) => isValue(value) && !name.startsWith("_"));
    if (!fields.some(([, value]) => typeof value === "number" || /^-?[\d.]+$/.test(value))) return;
    const isNamed = series === undefined || fields.some(([, value]) => value === series);
    found.set(datum, Object.fromEntries(isNamed ? fields : [["series", series], ...fields]));
  }

  /** The props of the components that draw nothing but this chart, innermost first. @param {Element} drawing */
  function* propsAround(drawing) {
    const area = (element) => element.clientWidth * element.clientHeight;
    for (let element = drawing; element; element = element.parentElement) {
      const others = [...element.querySelectorAll("svg, canvas, table")].filter((other) => !drawing.contains(other) && !other.matches("svg:empty"));
      if (others.some((other) => area(other) > area(drawing) / 4) || element.clientHeight > 1.5 * drawing.clientHeight) return;
      yield element.__vueParentComponent?.props ?? element.__vue__?.$props;
      let fiber = element[Object.keys(element).find((key) => key.startsWith("__reactFiber$"))];
      // An element keeps one of two copies of its fiber, and the other may be the current one.
      const props = element[Object.keys(element).find((key) => key.startsWith("__reactProps$"))];
      if (fiber?.alternate && fiber.memoizedProps !== props) fiber = fiber.alternate;
      while ((fiber = fiber?.return) && typeof fiber.type !== "string") yield fiber.memoizedProps;
    }
  }

  /** A chart may be given its data whole, or a series at a time in its children. @returns {object[]} */
  function given(props) {
    const found = new Map();
    const children = [props?.children].flat(DEEPEST).map((child) => child?.props);
    for (const holder of [props, ...children]) {
      const series = holder === props ? undefined : holder?.name;
      for (const name of ["data", "dataset", "series"]) {
        if (Array.isArray(holder?.[name]) && holder[name].some(isObject)) collect(holder[name], found, series);
      }
    }
    return [...found.values()].filter(Boolean);
  }

  shim.widget("values", (drawing) =>
    [...propsAround(drawing)]
      .flatMap((props) => [props?.data, props?.values, props?.value, props?.modelValue])
      .find((list) => Array.isArray(list) && list.every(Number.isFinite)),
  );

  shim.widget("records", (drawing) => {
    const around = [...propsAround(drawing)];
    const names = around.flatMap((props) => [props?.xAxis?.[0]?.data, props?.labels, props?.categories]).find(Array.isArray);
    const named = (record) => ("value" in record && isValue(names?.[record.x]) ? { ...record, x: names[record.x] } : record);
    for (const props of around) {
      const records = given(props);
      if (records.length > 1) return records.map(named);
    }
    const found = new Map();
    for (const mark of drawing.querySelectorAll("path, rect, circle, polygon, polyline, ellipse")) {
      if (!mark.closest("defs, .tick, [class*=legend], [class*=event], [class*=brush]")) collect(mark.__data__, found);
    }
    const records = [...found.values()].filter(Boolean);
    return records.length > 1 ? records : null;
  });
});
