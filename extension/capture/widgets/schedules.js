/** Calendars and timelines, where only an item's position tells its date. */
{
  const WEEK = 7;
  const isDay = (/** @type {Label} */ { text }) => /^\d\d?$/.test(text);
  const isMore = (/** @type {Label} */ { text }) => /^\+\s*\d|^\d+ more/.test(text);

  /** The events behind "+2 more", if its day holds just that many out of sight.
   * @param {Label} more @param {Label[]} days @returns {Label[]} them, or else the label itself */
  const unfold = (more, days) => {
    let day = more.element;
    while (days.filter(({ element }) => day.parentElement.contains(element)).length < 2) day = day.parentElement;
    const isInvisible = (/** @type {Element} */ part) => getComputedStyle(part).visibility === "hidden";
    const isLaidOut = (/** @type {Element} */ part) => part.checkVisibility({ opacityProperty: true });
    const folded = [...day.querySelectorAll("*")].filter((part) => isLaidOut(part) && isInvisible(part) && !isInvisible(part.parentElement) && part.textContent.trim());
    if (folded.length !== Number(/\d+/.exec(more.text)[0]) || !folded.length) return [more];
    const words = (/** @type {Element} */ part) =>
      isLaidOut(part) ? [...part.childNodes].flatMap((node) => (node instanceof Element ? words(node) : node instanceof Text ? node.data : [])) : [];
    return folded.map((element) => ({ element, box: more.box, text: words(element).join(" ").trim() }));
  };

  /** A month whose events are laid over its days, and so do not follow them in the markup. */
  Widgets.add('[class*="calendar" i], [class*="month" i]', (month, capture) => {
    const frame = month.getBoundingClientRect();
    if (frame.width < 400 || frame.height < 250 || !/27\D*28/.test(month.textContent) || month.textContent.length > 20000) return null;
    const labels = Figure.labels(month, capture);
    const days = labels.filter(isDay);
    const weeks = [...Map.groupBy(days, ({ box }) => Math.round(box.top)).values()];
    if (weeks.length < 4 || weeks.length > 6 || weeks.some(({ length }) => length !== WEEK)) return null;
    const width = frame.width / WEEK;
    const columnAt = (/** @type {number} */ x) => Math.floor((x - frame.left) / width);
    if (weeks[0].some(({ box }, n) => columnAt(box.left + box.width / 2) !== n)) return null;
    const daysOf = (/** @type {Label} */ { box }) =>
      weeks.findLast(([day]) => day.box.top <= box.top + 2)?.slice(columnAt(box.left + 2), columnAt(box.right - 2) + 1) ?? [];
    const shown = labels.filter((label) => !isDay(label) && daysOf(label).length);
    const events = shown.flatMap((label) => (isMore(label) ? unfold(label, days) : label));
    if (events.every((event) => labels.slice(0, labels.indexOf(event)).findLast(isDay) === daysOf(event)[0])) return null;
    // A frame that holds more than the month, such as its toolbar, is left to the element within it.
    const names = labels.filter((label) => !isDay(label) && !shown.includes(label));
    if (names.length && names.length !== WEEK) return null;
    const row = (/** @type {string} */ tag, /** @type {string[]} */ texts) =>
      `<tr>${texts.map((text) => `<${tag}>${Markup.text(text)}</${tag}>`).join("")}</tr>`;
    const cell = (/** @type {Label} */ day) => {
      const own = events.filter((event) => daysOf(event).includes(day));
      // An event's time and title lie side by side.
      const gap = (/** @type {number} */ n) => (n ? (own[n].box.left >= own[n - 1].box.right - 1 && own[n].box.top < own[n - 1].box.bottom ? " " : "; ") : ": ");
      return day.text + own.map(({ text }, n) => gap(n) + text).join("");
    };
    const rows = [row("th", names.map(({ text }) => text)), ...weeks.map((week) => row("td", week.map(cell)))];
    const isCut = events.some(isMore);
    return { html: `<table>${rows.join("")}</table>`, notRead: isCut ? "some events of a calendar's full days. Read its day or list view." : undefined };
  });

  Widgets.add('[class*="timeline" i], [class*="gantt" i], [class*="schedul" i], [class*="calendar" i]', (root) => {
    if (!Figure.isSizeable(root)) return null;
    const placed = [...root.querySelectorAll('[style*="left"], [style*="translate"], [style*="inset"]')]
      .filter((item) => /\p{L}{3}/u.test(item.textContent) && getComputedStyle(item).position === "absolute")
      .map((item) => item.getBoundingClientRect());
    const isScattered = ["left", "top"].every((edge) => new Set(placed.map((box) => Math.round(box[edge]))).size > 2);
    return isScattered ? { notRead: "when the items of a timeline start and end. Use its list view or its export." } : null;
  });
}
