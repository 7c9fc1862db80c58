/* exported Expander */

/**
 * `expand`: clicks the controls that show content, once the worker has sealed the tab (worker/seal.js).
 * What a later click takes away again, such as a tab's panel or a table's page, is kept as HTML for the capture.
 */
class Expander {
  /** HTML that stands in place of an element. @type {Map<Element, string>} */
  replacements = new Map();
  /** What each fold showed, in case it closes again. @type {Map<Element, {regions: Element[], html: string}>} */
  folds = new Map();
  /** Whether a click took the page elsewhere, so that only what it showed before can be trusted. */
  hasStrayed = false;
  /** Controls whose content has been got. @type {Set<Element>} */
  #done = new Set();
  /** @type {Set<Element>} */
  #tried = new Set();
  /** Controls that were not opened, and have since left the page with their panel. @type {Control[]} */
  #missed = [];
  #clicks = 0;
  #hasBegun = false;
  #reader;

  /** @param {PageReader} reader */
  constructor(reader) {
    this.#reader = reader;
  }

  async expand() {
    const { earlier = [], other = [] } = Object.groupBy(this.#remaining(), ({ kind }) => (kind === "earlier" ? kind : "other"));
    if (!other.some(({ element }) => Panels.isSafe(element)) || !(await this.#reader.seal())) return;
    this.#missed.push(...earlier);
    this.#hasBegun = true;
    await this.#openAll([document.documentElement]);
  }

  /** @param {Capture} capture @returns {string[]} the line that says what is still closed, if anything is */
  notes(capture) {
    const closed = [...this.#remaining(capture), ...this.#missed];
    if (!closed.length) return [];
    let step = "Pass expand to open them.";
    if (window !== top) step = "They are in a frame: read its own address with expand.";
    else if (this.#reader.job.expand && !this.#mayGoOn()) step = "expand reached its limit: open the page to see them.";
    else if (this.#reader.job.expand) step = "expand could not open them safely: open the page to see them.";
    return [Capture.notRead(`content that loads on a click (${Controls.describe(closed)}). ${step}`)];
  }

  /** @returns {Control[]} */
  #remaining(capture = this.#reader.capture(true)) {
    // Once we turn pages ourselves, a pager's being past its first says nothing.
    const counts = (/** @type {Control} */ { kind, element }) => !this.#done.has(element) && !(kind === "earlier" && this.#hasBegun);
    return new Controls(capture).all.filter(counts);
  }

  #mayGoOn() {
    const hasTime = Date.now() < this.#reader.deadline - BUDGETS.afterExpanding;
    return hasTime && this.#clicks < BUDGETS.clicks && !this.hasStrayed;
  }

  /** @param {Element[]} regions */
  async #openAll(regions) {
    const isNew = (/** @type {Control} */ { element }) =>
      !this.#tried.has(element) && element.isConnected && Expander.#isWithin(element, regions) && Panels.isSafe(element);
    while (this.#mayGoOn()) {
      const controls = this.#remaining().filter(isNew);
      if (!controls.length) return;
      // Tabs come first, since they take away what was opened in their panel.
      const order = ["tab", "pager", "fold", "more"];
      const kind = order.find((name) => controls.some((control) => control.kind === name));
      for (const control of controls.filter((one) => one.kind === kind).slice(0, kind === "fold" ? Infinity : 1)) {
        if (!isNew(control) || !this.#mayGoOn()) continue;
        this.#tried.add(control.element);
        if (kind === "tab") await this.#readTabs(control.tabs);
        else if (kind === "pager") await this.#turnPages(control);
        else if (kind === "fold") await this.#unfold(control.element);
        else await this.#showMore(control.element);
      }
    }
  }

  /** Visits each tab, and last the one that was open, which leaves the page as it was. @param {Element[]} tabs */
  async #readTabs(tabs) {
    for (const tab of tabs) this.#tried.add(tab);
    const first = tabs.find(Controls.isSelected);
    const labels = tabs.map(Panels.label);
    const sections = tabs.map(() => "");
    let bar = tabs[0];
    while (!bar.contains(tabs.at(-1))) bar = bar.parentElement;
    // Tabs may be the siblings of their panels.
    if (bar.querySelector("[role=tabpanel]")) bar = tabs.at(-1);
    const panels = new Set();
    let regions = [];
    for (const tab of [...tabs.filter((other) => other !== first && Panels.isSafe(other)), ...(first ? [first] : [])]) {
      if (!tab.isConnected || (tab !== first && !this.#mayGoOn())) continue;
      const closed = [...(tab.parentElement?.children ?? [])].filter((panel) => panel.role === "tabpanel" && !panel.checkVisibility());
      const touched = await this.#click(tab.querySelector(Panels.CONTROL)?.matches("a") ? tab.querySelector("a") : tab, bar);
      // A web component may show a panel by giving it a slot, which changes no element.
      const changed = [...new Set([...touched, ...closed.filter((panel) => panel.checkVisibility())])];
      const named = Controls.targets(tab).filter((panel) => panel.checkVisibility());
      const shown = named.length ? named : changed.filter((panel) => panel.checkVisibility({ visibilityProperty: true }));
      if (!shown.length || !changed.length || tab.ariaSelected === "false") continue;
      regions = shown;
      await this.#openAll(regions);
      const index = tabs.indexOf(tab);
      sections[index] = `<h3>${Markup.text(labels[index])}</h3>${this.#keep(regions)}`;
      this.#forgetWithin(regions);
      for (const region of regions) panels.add(region);
      this.#done.add(tab);
    }
    if (!regions[0]?.isConnected) {
      for (const tab of tabs) this.#done.delete(tab);
      return;
    }
    if (first && !this.#done.has(first)) this.#missed.push({ kind: "tab", element: first });
    for (const panel of panels) this.replacements.set(panel, "");
    this.replacements.set(regions[0], sections.join(""));
  }

  /** @param {Element} toggle */
  async #unfold(toggle) {
    const row = toggle.closest('[role="treeitem"]');
    // A click on a tree's node selects it. The arrow at its start opens it.
    const isArrow = (/** @type {?Element} */ part) =>
      part && !part.textContent.trim() && /switch|toggl|expand|arrow|chevron|caret|twist|ocl|iconContainer/i.test(part.getAttribute("class"));
    const arrow = row === toggle && [...toggle.querySelectorAll("*"), toggle.previousElementSibling].find(isArrow);
    if (arrow && !Panels.isSafe(arrow)) return;
    const peers = [...toggle.getRootNode().querySelectorAll("[aria-expanded]")].filter((peer) => peer.checkVisibility());
    const changed = await this.#click(arrow || toggle, toggle, row === toggle && !arrow);
    const named = Controls.targets(toggle).filter((panel) => panel.textContent.trim());
    const regions = named.length ? named : changed.filter((part) => !peers.some((peer) => part.contains(peer)));
    // Rows and nodes stay open, and their neighbours may have been drawn afresh.
    if (!regions.length || toggle.closest('[role="treeitem"], [role="row"], tr')) return;
    await this.#openAll(regions);
    this.folds.set(toggle, { regions, html: this.#keep(regions) });
    if (toggle.ariaExpanded !== "false" || named.length) this.#done.add(toggle);
  }

  /** @param {Element} button */
  async #showMore(button) {
    const { length } = this.#reader.capture(true).meter;
    await this.#click(button, button);
    // It may have more to give.
    if (this.#reader.capture(true).meter.length > length) this.#tried.delete(button);
  }

  /** @param {Control} pager */
  async #turnPages({ element, holder }) {
    const place = holder.parentElement;
    const pages = [];
    let pager = { element, holder };
    let text;
    while (pager.holder.textContent !== text) {
      text = pager.holder.textContent;
      pages.push(this.#keep([pager.holder]));
      if (!pager.element || !this.#mayGoOn() || !Panels.isSafe(pager.element)) break;
      await this.#click(pager.element, pager.element);
      // Both the button and the table may have been drawn afresh.
      const isSame = (/** @type {Control} */ other) =>
        other.holder && (pager.holder.isConnected ? other.holder === pager.holder : place.contains(other.holder));
      const twin = [...place.children].find((child) => child.className === holder.className && child.localName === holder.localName);
      pager = this.#remaining().find(isSame) ?? { holder: pager.holder.isConnected ? pager.holder : twin };
      if (pager.element) this.#tried.add(pager.element);
      if (!pager.holder) return void this.#missed.push({ kind: "pager", element });
    }
    // A button that went dead without bringing a page has failed to load it.
    if (!pager.element && pages.length === 1) this.#missed.push({ kind: "pager", element });
    if (pages.length > 1) this.replacements.set(pager.holder, Expander.#join(pages));
  }

  /** @param {string[]} pages @returns {string} the first, with the rows of the others added to its tables */
  static #join(pages) {
    const bodies = pages.map((html) => new DOMParser().parseFromString(html, "text/html").body);
    const [first, ...rest] = bodies.map((body) => [...body.querySelectorAll("table:not(table *)")]);
    if (!first.length || rest.some(({ length }) => length !== first.length)) return pages.join("");
    const dataRows = (/** @type {HTMLTableElement} */ table) => table.querySelectorAll(":scope > tbody > tr:has(> td)");
    for (const [index, table] of first.entries()) {
      const body = [...table.tBodies].at(-1) ?? table.createTBody();
      for (const tables of rest) body.append(...dataRows(tables[index]));
    }
    return bodies[0].innerHTML;
  }

  /** @param {Element[]} regions @returns {string} their HTML as it is now */
  #keep(regions) {
    const { scrolling, waiter } = this.#reader;
    const capture = this.#reader.newCapture();
    const { hollows, partialGrids } = this.#reader.capture(true);
    const gathered = [...scrolling.rows().keys(), ...scrolling.readings.keys()];
    const isUndrawn = (/** @type {Element} */ list) =>
      Expander.#isWithin(list, regions) && !gathered.some((other) => other.contains(list) || list.contains(other));
    if ([...hollows, ...partialGrids.map(({ root }) => root)].some(isUndrawn)) {
      waiter.notes.add(Capture.notRead("some rows of a list that expand opened. Open the page to see them."));
    }
    const html = regions.map((region) => (region.isConnected ? capture.row(region) : "")).join("");
    for (const note of capture.notes) waiter.notes.add(note);
    if (capture.frames.length) waiter.notes.add(Capture.notRead("a frame in what expand opened. Read its own address."));
    if (capture.meter.isOnlySpinner) waiter.notes.add(Capture.notRead("a part that expand opened, which was still loading."));
    return Capture.fillSlots(html, capture.frames.map(Capture.unread));
  }

  /** A framework reuses a panel's elements for the next tab. @param {Element[]} regions */
  #forgetWithin(regions) {
    this.#missed.push(...this.#remaining().filter(({ element }) => Expander.#isWithin(element, regions)));
    for (const known of [this.replacements, this.folds, this.#done, this.#tried]) {
      for (const element of known.keys()) if (Expander.#isWithin(element, regions)) known.delete(element);
    }
  }

  /**
   * @param {Element} target @param {Element} control the target, or the set of tabs that it is in
   * @param {boolean} [byKey] whether to press the key that opens a tree's node instead
   * @returns {Promise<Element[]>} the nearest of the control's neighbours that changed
   */
  async #click(target, control, byKey = false) {
    const { activity, scrolling, waiter } = this.#reader;
    const [since, path] = [Date.now(), location.pathname + /^#[/!].*/.exec(location.hash)];
    const ancestors = [];
    for (let node = control; node; node = node.parentElement) ancestors.push(node);
    const touched = new Set();
    activity.onMutations = (records) => {
      for (const { type, target: node, addedNodes } of records) {
        for (const changed of type === "childList" ? addedNodes : [node]) touched.add(changed);
      }
    };
    this.#clicks++;
    const options = { bubbles: true, cancelable: true, composed: true, view: window, detail: 1 };
    if (byKey) {
      target.focus();
      target.dispatchEvent(new KeyboardEvent("keydown", { ...options, key: "ArrowRight", code: "ArrowRight", keyCode: 39 }));
    }
    for (const type of byKey ? [] : ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
      const Kind = type.startsWith("mouse") ? MouseEvent : PointerEvent;
      target.dispatchEvent(new Kind(type, { ...options, pointerType: "mouse", isPrimary: true }));
    }
    activity.markActive();
    scrolling.finishAnimations();
    await waiter.react(since);
    if (await scrolling.reveal()) await waiter.react(since);
    activity.onMutations = () => {};
    this.hasStrayed ||= !control.isConnected && path !== location.pathname + /^#[/!].*/.exec(location.hash);

    const nodes = [...touched];
    const regions = Expander.#nearest(nodes, ancestors); // before scrolling takes a list's new rows away
    await this.#gatherAnew(nodes);
    return regions;
  }

  /** @param {Node[]} nodes @param {Element[]} ancestors of a control, from itself upwards
   * @returns {Element[]} the nearest of what follows the control and holds any of the nodes */
  static #nearest(nodes, ancestors) {
    for (const [level, scope] of ancestors.slice(1).entries()) {
      const siblings = [...scope.children];
      const after = siblings.slice(siblings.indexOf(ancestors[level]) + 1);
      const regions = after.filter((child) => child.textContent.trim() && nodes.some((node) => child.contains(node)));
      if (regions.length) return regions;
    }
    return [];
  }

  /** A click may bring a list or grid that draws only what is in view, or change one that was gathered.
   * @param {Node[]} changed */
  async #gatherAnew(changed) {
    const { scrolling } = this.#reader;
    const isChanged = (/** @type {Element} */ list) => changed.some((node) => list.contains(node) || node.contains(list));
    const { partialGrids, hollows } = this.#reader.capture(true);
    const lists = [...scrolling.rows().keys(), ...scrolling.readings.keys(), ...hollows, ...partialGrids.map(({ root }) => root)];
    if (!lists.some(isChanged)) return;
    scrolling.lists = scrolling.lists.filter((list) => !isChanged(list()[0]));
    await scrolling.scrollThrough();
  }

  /** @param {Node} node @param {Element[]} regions */
  static #isWithin(node, regions) {
    const { host } = node.getRootNode();
    return regions.some((region) => region.contains(node)) || (host instanceof Element && Expander.#isWithin(host, regions));
  }
}
