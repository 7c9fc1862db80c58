/** Grids whose markup does not put each cell under its header, or that have not drawn all of their cells. */
{
  /** Whether reading the markup in order gives whole rows, from the top down and all of one length.
   * @param {GridCell[]} cells */
  const isInOrder = (cells) => {
    const rows = [...Map.groupBy(cells, ({ element }) => element.closest("tr, [role=row]"))];
    const follows = (/** @type {GridCell} */ cell, /** @type {number} */ n, /** @type {GridCell[]} */ row) =>
      !n || !(cell.column <= row[n - 1].column || (cell.box.left < row[n - 1].box.left && document.dir !== "rtl"));
    return rows.every(([row, members], n) => row && members.every(follows) && (!n || members[0].box.top > rows[n - 1][1][0].box.top));
  };

  /** @param {Element} root @param {Capture} capture @returns {?WidgetReading} */
  const readGrid = (root, capture) => {
    const grid = new Grid(root);
    const look = grid.look();
    const isMisleading = () => !isInOrder(look.cells) || look.cells.some(({ element, isHeader }) => isHeader && Grid.isFilter(element));
    const isRewritten = Boolean(grid.canvas) || (root.localName !== "table" && isMisleading());
    if (!look.cells.length) return null;
    const sheet = new Sheet((element) => (isRewritten ? grid.write(element, capture) : ""));
    sheet.add(look);
    sheet.endBand(0);
    // A count of -1 means that it is unknown.
    const lacks = [
      !(root.ariaRowCount > 0) && grid.isHollow(Undrawn.DOWN) && `all but ${sheet.size().rows} rows`,
      grid.shortfall(sheet),
      !(root.ariaColCount > 0) && grid.isHollow(Undrawn.ACROSS) && `all but ${sheet.size().columns} columns`,
    ];
    const lack = lacks.filter(Boolean).join(" and ");
    if (lack) capture.partialGrids.push(grid);
    if (!lack && !isRewritten) return null;
    return { html: isRewritten ? sheet.html() : undefined, notRead: lack ? Undrawn.advice(`${lack} of a grid`) : undefined };
  };

  Widgets.add(Grid.ROOTS, readGrid);

  // A canvas may hold a table for screen readers, which is all that can be read of it.
  Widgets.add("canvas", (canvas, capture) => {
    const table = canvas.querySelector(`table, ${Grid.ROOTS}`);
    return table && readGrid(table, capture);
  });

  // A header that stays in view is often a table of its own, above one that has the rows.
  Widgets.add("table", (head, capture) => {
    if (!head.tHead || head.rows.length > head.tHead.rows.length || head.closest(Grid.ROOTS)) return null;
    const box = head.getBoundingClientRect();
    const isBody = (/** @type {HTMLTableElement} */ table) =>
      head.compareDocumentPosition(table) === Node.DOCUMENT_POSITION_FOLLOWING &&
      !table.tHead?.innerText.trim() &&
      table.rows.length > 0 &&
      ["left", "right"].every((edge) => Math.abs(table.getBoundingClientRect()[edge] - box[edge]) < 25);
    const body = Grid.ancestors(head)
      .slice(0, 4)
      .flatMap((frame) => [...frame.querySelectorAll("table")])
      .find(isBody);
    const html = body && box.width > 0 && capture.row(body);
    if (!html) return null;
    capture.readings.set(body, { html: html.replace(/<table[^>]*>/, (start) => start + capture.row(head.tHead)) });
    return { html: "" };
  });

  // A pager may be a form that posts the next position. It is often marked as navigation, where a reading's note is dropped.
  Widgets.add("form", (form, capture) => {
    const fields = [...form.querySelectorAll("input, button, select, textarea")];
    const [button, other] = fields.filter(({ type }) => type !== "hidden");
    const isPosition = (/** @type {HTMLInputElement} */ { name, value }) =>
      /^(page(_?n\w*)?|pos|offset|start|skip|cursor)$/i.test(name) && value;
    const leadsOn = () => Panels.leadsOn(button) || /^\s*(next|[›»>])[\s›»>]*$/i.test(button.value);
    if (!other && button?.type === "submit" && !button.disabled && fields.some(isPosition) && leadsOn()) {
      capture.notes.add(Capture.notRead("further pages, which only a form's button loads. Open the page to see them."));
    }
    return null;
  });

  // Each item of a list or tree may say how many there are.
  Widgets.add("[aria-setsize]", (item) => {
    const count = Number(item.ariaSetSize);
    if (item.previousElementSibling?.ariaSetSize === item.ariaSetSize || item.closest(Grid.ROOTS)) return null;
    if (!item.matches("li, article, [role=listitem], [role=treeitem], [role=option], [role=article], [role=row]")) return null;
    const list = item.parentElement?.closest("ul, ol, [role=list], [role=tree], [role=listbox], [role=feed]");
    // Items that are web components each stand alone in a shadow root.
    if (!list && item.getRootNode() !== document) return null;
    const drawn = (list ?? item.getRootNode()).querySelectorAll(`[aria-setsize="${count}"]`).length;
    return drawn < count && drawn ? { notRead: Undrawn.advice(`${count - drawn} of a list's ${count} items`) } : null;
  });
}
