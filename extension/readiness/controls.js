/* exported Controls */

/**
 * @typedef {object} Control something whose click would show content that the page has not loaded
 * @property {"tab" | "fold" | "more" | "pager" | "earlier"} kind "earlier" marks a pager that is past its first page
 * @property {Element} element
 * @property {Element[]} [tabs] all those of a tab's set
 * @property {Element} [holder] what a pager turns the pages of
 */

/** Finds the controls that stand for content which a capture lacks. It changes nothing. */
class Controls {
  static #TAB_BAR = '[role="tablist"], [class*="tabs" i], [class*="tab-" i], [class*="tabbar" i]';
  static #CANDIDATES = `${Panels.CONTROL}, ${Controls.#TAB_BAR}, [aria-expanded="false"], [aria-current], li[title], [class*="next" i]`;
  static #CURRENT = '[aria-current], [class*="active" i], [class*="current" i], [class*="selected" i]';
  static #CHROME = `dialog, [role="banner"], [role="contentinfo"], [role="dialog"],
    [role="menu"], [role="menubar"], [role="listbox"], :is(header, footer):not(:is(main, article, section, [role="main"]) *)`;
  static #ASIDE = 'aside, [role="complementary"]';
  static #LEAF = '.leaf, .is-leaf, [class$="-leaf"], [class*="-leaf "], [class*="noop"]';
  static #NAVIGATION = 'nav, [role="navigation"], [role="toolbar"], [role="search"], .sidebar, #sidebar, .navbar';
  static #POPUP = `[aria-haspopup]:not([aria-haspopup="false"]), [role="combobox"], [popovertarget], input, select,
    [data-toggle="dropdown"], [data-bs-toggle="dropdown"], [data-toggle="modal"], [data-bs-toggle="modal"]`;
  static #DISABLED = ':disabled, [aria-disabled="true"], .disabled, [class*="-disabled"]';
  static #TABLE = 'table, [role="grid"], [role="table"], [role="treegrid"]';
  static #MORE =
    /^\W*((show|load|view|see|read|display) (\d+ )?(more|all|older|earlier|previous|remaining|hidden|full|the rest|repl(y|ies))\b.{0,30}|expand( all)?|\d+ more\b.{0,20}|mehr (anzeigen|laden)|(voir|afficher) plus|(ver|mostrar|cargar) m(ás|ais)|もっと見る|さらに表示|(加载|查看|显示)更多)\W*$/i;
  static #OPENS_MENU = /^\W*(menu|more|share|search|filters?|sort( by)?|options|actions|language|account|(table of )?contents|on this page)\W*$|\b(menu|navigation|sidebar)\b/i;
  static #TEASERS = /^(recent|latest|related|popular) (posts|articles|stories)$/i;
  static #EDITOR = `${CodeMarks.EDITORS}, [role="textbox"] > pre`;
  static #SHORTEST_ARTICLE = 2000;
  static #NAMES = { tab: "tab", fold: "folded section", more: '"show more" button' };

  /** @type {Control[]} */
  all = [];
  #capture;
  #opened;

  /** @param {Capture} capture */
  constructor(capture) {
    this.#capture = capture;
    this.#opened = capture.openable.opened;
    for (const root of [document, ...capture.shadowRoots]) {
      for (const element of root.querySelectorAll(Controls.#CANDIDATES)) {
        const found = this.#judge(element);
        if (found.length && this.#isInContent(found[0])) this.all.push(...found);
      }
    }
    // These come last, so that a table's "next" button is preferred.
    const marked = [document, ...capture.shadowRoots].flatMap((root) => [...root.querySelectorAll(Controls.#CURRENT)]);
    const numbered = marked.flatMap(Controls.#nextNumber).filter((control) => this.#isInContent(control));
    for (const element of capture.branchMarks) {
      const branch = { kind: "fold", element };
      if (Branches.isClosed(element) && this.#isInContent(branch)) this.all.push(branch);
    }
    // One button may match at several levels, and a table may have a pager at each end, or a "last" button.
    const isRepeated = (/** @type {Control} */ { kind, element }, /** @type {number} */ index) =>
      kind !== "fold" && element.contains(this.all[index + 1]?.element ?? null);
    this.all = this.all.filter((control, index) => !isRepeated(control, index)).concat(numbered);
    this.all = this.all.filter((one, _, all) => !one.holder || all.find(({ holder }) => holder === one.holder) === one);
  }

  /** @param {Control[]} controls @returns {string} such as "2 tabs, 1 folded section" */
  static describe(controls) {
    const parts = [...Map.groupBy(controls, ({ kind }) => kind)].map(([kind, { length }]) => {
      if (kind === "earlier") return "earlier pages of a table";
      if (kind === "pager") return `further pages of ${length > 1 ? `${length} tables or lists` : "a table or list"}`;
      return `${length} ${Controls.#NAMES[kind]}${length > 1 ? "s" : ""}`;
    });
    return parts.join(", ");
  }

  /** @param {Element} tab */
  static isSelected(tab) {
    const isMarked = (/** @type {?Element} */ part) =>
      /(^|[\s_-])(active|selected|current)($|\s)/i.test(part?.getAttribute("class") ?? "");
    return tab.ariaSelected ? tab.ariaSelected === "true" : isMarked(tab) || isMarked(tab.firstElementChild);
  }

  /** @param {Element} control @returns {Element[]} what it says that it controls */
  static targets(control) {
    const names = ["aria-controls", "data-bs-target", "data-target", "href"].map((name) => control.getAttribute(name));
    const ids = (names.find(Boolean) ?? "").replaceAll("#", "").split(/\s+/);
    return ids.map((id) => control.getRootNode().getElementById?.(id)).filter(Boolean);
  }

  /** @param {Element} element @returns {Control[]} */
  #judge(element) {
    if (element.matches(Controls.#TAB_BAR)) {
      const tabs = this.#unloadedTabs(element);
      if (tabs.length) return tabs;
    }
    if (element.role === "tab" && element.closest("[role=tablist]") && element.ariaSelected) return [];
    if (element.matches(Controls.#POPUP) || (element.role !== "treeitem" && Panels.leaves(element))) return [];
    if (this.#capture.openable.hasFoldOf(element)) return [];
    const isClosed = element.localName === "summary" ? !element.parentElement.open : element.ariaExpanded === "false";
    if (isClosed) return this.#isEmptyFold(element) ? [{ kind: "fold", element }] : [];
    if (element.ariaExpanded === "true" || element.localName === "summary" || element.textContent.length > 200) return [];
    if (element.matches(Panels.CONTROL) && Controls.#MORE.test(Panels.label(element))) {
      return this.#isOnlyCutShort(element) || this.#showsNoMore(element) ? [] : [{ kind: "more", element }];
    }
    const isPast = /page|true/.test(element.ariaCurrent) && /^\d+$/.test(Panels.label(element)) && Panels.label(element) > 1;
    if (isPast && element.matches("button") && Controls.#pagedBy(element)) return [{ kind: "earlier", element }];
    const holder = Panels.leadsOn(element) && Controls.#pagedBy(element);
    return holder ? [{ kind: "pager", element, holder }] : [];
  }

  /** @param {Control} control */
  #isInContent({ kind, element }) {
    const { openable, replaced } = this.#capture;
    for (let node = element; node; node = node.parentElement) {
      // A widget's reader answers for all within it, but reads only the page and the rows that show.
      const isRow = node !== element && element.closest('[role="row"]');
      if (replaced.has(node) && kind !== "pager" && !isRow) return false;
    }
    const isDisabled = element.matches(Controls.#DISABLED) || element.parentElement?.matches(Controls.#DISABLED);
    if (!openable.shows(element) || isDisabled || element.closest(Controls.#CHROME)) return false;
    // Pagers and tabs are often marked as navigation.
    if (kind === "pager" || kind === "earlier") return true;
    if (element.closest(Controls.#ASIDE) || Controls.#isBesideArticle(element)) return false;
    return element.role === "tab" || !element.closest(Controls.#NAVIGATION);
  }

  /** Whether the page is mostly one article, which this is no part of. @param {Element} element */
  static #isBesideArticle(element) {
    // With the headline outside the article, only the site's own navigation is surely apart from it.
    const isSiteWide = element.closest(Controls.#NAVIGATION) && !element.closest("main");
    const article = document.querySelector(isSiteWide ? "article:has(h1), main article" : "article:has(h1)");
    if (!article || element.getRootNode() !== document) return false;
    if (element.closest("article") && !Controls.#TEASERS.test(Panels.label(element))) return false;
    return article.innerText.length > Math.max(Controls.#SHORTEST_ARTICLE, document.body.innerText.length * 0.6);
  }

  /** Whether the capture has this element's content. @param {Element} element */
  #isLoaded(element) {
    const text = element.textContent.trim();
    const hasContent = text ? !ContentMeter.isWaiting(text) : element.querySelector("img, iframe, canvas, video, slot");
    return Boolean(hasContent && (this.#opened.has(element) || this.#capture.openable.shows(element)));
  }

  /** @param {Element} bar @returns {Control[]} */
  #unloadedTabs(bar) {
    const hasRole = bar.role === "tablist";
    if (!hasRole && bar.childElementCount > 20) return [];
    const isBar = /(^|[\s_-])tab(s|-?bar|-?list|-nav)($|\s)/i.test(bar.getAttribute("class"));
    const invites = (/** @type {Element} */ tab) =>
      tab.matches(Panels.CONTROL) || getComputedStyle(tab.firstElementChild ?? tab).cursor === "pointer";
    // A web component's bar gets its tabs through a slot.
    const slots = [bar, ...bar.querySelectorAll("slot")];
    const slotted = slots.flatMap((slot) => slot.assignedElements?.() ?? []).filter(({ role }) => role === "tab");
    const all = hasRole ? [...bar.querySelectorAll("[role=tab]"), ...slotted] : [...bar.children];
    const isTab = (/** @type {Element} */ tab) =>
      !tab.matches("[role], :has([role])") &&
      tab.textContent.trim().length < 40 &&
      (/(^|[\s_-])tab($|\s)/i.test(tab.getAttribute("class")) || (isBar && invites(tab)));
    if (!hasRole && !(all.every(isTab) && all.filter(Controls.isSelected).length === 1)) return [];
    // A carousel's dots have no more than a number, and an accordion's headings are judged as folds.
    const isNamed = (/** @type {Element} */ tab) => /\p{L}|\d{2}/u.test(tab.textContent) || Controls.targets(tab).length;
    const tabs = all.filter((tab) => isNamed(tab) && !Panels.leaves(tab) && !tab.matches(Controls.#DISABLED));
    const closed = tabs.filter((tab) => !Controls.isSelected(tab) && (tab.ariaSelected || !tab.ariaExpanded));
    const hasPanel = (/** @type {Element} */ tab) => {
      const targets = Controls.targets(tab);
      const isShared = tabs.some((other) => other !== tab && Controls.targets(other)[0] === targets[0]);
      return !isShared && targets.some((target) => this.#isLoaded(target));
    };
    const lacking = closed.filter((tab) => !hasPanel(tab));
    if (!lacking.length || (lacking.length === closed.length && this.#closedPanelsNear(slotted.at(-1) ?? bar) >= closed.length)) return [];
    return lacking.map((element) => ({ kind: "tab", element, tabs }));
  }

  /** @param {Element} bar @returns {number} the most closed panels that any one parent beside it has */
  #closedPanelsNear(bar) {
    let scope = bar;
    while (scope.parentElement && scope.textContent.trim().length <= bar.textContent.trim().length + 3) {
      scope = scope.parentElement;
    }
    const panels = [...this.#opened].filter(
      (panel) => scope.contains(panel) && bar.compareDocumentPosition(panel) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
    const loaded = panels.filter((panel) => this.#isLoaded(panel));
    const first = Map.groupBy(loaded, ({ parentElement }) => parentElement).values();
    return Math.max(0, ...first.map(({ length }) => length));
  }

  /** @param {Element} toggle a closed one */
  #isEmptyFold(toggle) {
    const label = Panels.label(toggle);
    const isNode = toggle.closest('[role="treeitem"], [role="row"], tr');
    // Some trees call their leaves closed too.
    if (toggle.role === "treeitem" && (toggle.matches(Controls.#LEAF) || toggle.querySelector(Controls.#LEAF))) return false;
    if (!isNode && (Controls.#OPENS_MENU.test(label) || Panels.ACTS.test(label.length < 20 ? label : ""))) return false;
    if (!isNode && (Panels.isMenu(toggle) || Panels.isMenu(toggle.parentElement ?? toggle))) return false;
    if (!isNode && toggle.querySelectorAll("a[href]").length > 1) return false; // it holds its own list of links
    // An icon alone opens a menu, unless it stands in a row or a heading.
    if (!isNode && !toggle.textContent.trim() && !/expand|show|unfold|details/i.test(label)) return false;
    if (toggle.localName === "summary") {
      const rest = toggle.parentElement.textContent.replace(toggle.textContent, "").trim();
      return rest ? ContentMeter.isWaiting(rest) : !toggle.parentElement.querySelector(":is(img, iframe, video, svg, slot):not(summary *)");
    }
    if (Controls.#MORE.test(label) && this.#isOnlyCutShort(toggle)) return false;
    const targets = Controls.targets(toggle);
    const isPopup = (/** @type {Element} */ target) =>
      target.matches(`${Controls.#CHROME}, ${Controls.#ASIDE}, ${Controls.#NAVIGATION}, [role=tooltip]`) || Panels.isMenu(target);
    if (targets.length) return !targets.some((target) => isPopup(target) || this.#isLoaded(target));
    const near = [toggle.nextElementSibling, toggle.parentElement?.nextElementSibling, ...toggle.children].filter(Boolean);
    return !near.some((panel) => isPopup(panel) || (this.#opened.has(panel) && this.#isLoaded(panel)));
  }

  /** Whether a "show more" leads to a part that the capture has, to another page or to a menu. @param {Element} button */
  #showsNoMore(button) {
    // XHTML's `<a id="place"/>`, parsed as HTML, stays open and wraps the sentences after it.
    const isPlace = button.matches("a:is([id], [name])") && button.attributes.length === 1;
    if (isPlace && getComputedStyle(button).cursor !== "pointer") return true;
    const isJump = button.matches("a[href]:not([aria-controls], [data-target], [data-bs-target], [role=button], [onclick])");
    const isThere = (/** @type {Element} */ target) => !target.contains(button) && target.checkVisibility();
    return (isJump && Controls.targets(button).some(isThere)) || /\bread more about\b|\bsharing\b/i.test(Panels.label(button));
  }

  /** Whether the text that a "show more" button stands by is all there, and merely clipped or closed.
   * @param {Element} button */
  #isOnlyCutShort(button) {
    if (Controls.targets(button).some((target) => this.#opened.has(target) && this.#isLoaded(target))) return true;
    // An editor's reader takes every line, or says what it lacks.
    const first = button.parentElement?.firstElementChild;
    const editor = first?.matches(Controls.#EDITOR) ? first : first?.querySelector(Controls.#EDITOR);
    const isAllEditor = editor && first.textContent.length - editor.textContent.length < 100;
    if (isAllEditor && /^\W*(show more|expand)\W*$/i.test(Panels.label(button))) return true;
    const near = [button, button.parentElement].flatMap((node) => [node?.previousElementSibling, node?.nextElementSibling]);
    const isClipped = (/** @type {Element} */ box) =>
      box.scrollHeight > box.clientHeight + 8 && /hidden|clip/.test(getComputedStyle(box).overflowY);
    return near.some((box) => box && (isClipped(box) || (this.#opened.has(box) && this.#isLoaded(box))));
  }

  /** A pager may have only numbers. @param {Element} current @returns {Control[]} the page after it, if it is one */
  static #nextNumber(current) {
    if (current.childElementCount > 2 || current.ariaCurrent === "false" || !/^\d{1,4}$/.test(Panels.label(current))) return [];
    if (!current.ariaCurrent && !Controls.isSelected(current)) return [];
    const next = current.nextElementSibling ?? current.parentElement?.nextElementSibling;
    if (!next || Panels.label(next) !== String(Number(Panels.label(current)) + 1) || next.closest("[role=tablist]")) return [];
    const element = next.querySelector("a, button") ?? next;
    const holder = !Panels.leaves(element) && Controls.#pagedBy(element);
    return holder ? [{ kind: "pager", element, holder }] : [];
  }

  /** @param {Element} next @returns {?Element} the table or list whose pages it turns */
  static #pagedBy(next) {
    if (next.querySelector(Controls.#DISABLED) || next.closest('[class*="calendar" i], [class*="picker" i]')) return null;
    if (next.matches('[class*="scroll-right" i]')) return null; // it slides columns that are all there
    if (next.matches("code *, :has(code)")) return null; // a link to a function named `next`
    if (!next.matches(`${Panels.CONTROL}, li`) && getComputedStyle(next).cursor !== "pointer") return null;
    const isPager = next.closest('[class*="pagina" i], [class*="pager" i], [class*="paging" i], [aria-label*="pagina" i]');
    // Among links to pages, one with no address stands for a page that does not exist.
    const isPlaceholder = next.matches("a:not([href]), li:has(> a:not([href]))");
    if (isPlaceholder && [...(isPager?.querySelectorAll("a[href]") ?? [])].some(Panels.leaves)) return null;
    const isNamed = isPager || /page/i.test(`${next.ariaLabel} ${next.title} ${next.getAttribute("class")}`);
    if (next.closest("tfoot")) return next.closest("table");
    if (next.closest("td, [role=gridcell]")) return null;
    if (next.closest(Controls.#TABLE)) return next.closest(Controls.#TABLE);
    let branch = next;
    for (let level = 0; level < (isNamed ? 8 : 3) && branch.parentElement; level++) {
      const siblings = [...branch.parentElement.children];
      const index = siblings.indexOf(branch);
      const others = [...siblings.slice(0, index).reverse(), ...siblings.slice(index + 1)].filter((one) => one.checkVisibility());
      const table = others.slice(0, 3).find((other) => other.matches(`${Controls.#TABLE}, :has(${Controls.#TABLE})`));
      if (table) return table;
      const isLong = (/** @type {Element} */ other) => other.textContent.length > 100 || (other.childElementCount >= 5 && !isPager?.contains(other) && isPager);
      const list = others.find((other) => isLong(other) && !other.querySelector("select"));
      const isBeside = list && !branch.parentElement.parentElement?.querySelector(Controls.#TABLE);
      // A carousel's slides are all in the capture already.
      if (isBeside) return isNamed && !next.closest('[class*="carousel" i], [class*="swiper" i], [class*="slide" i]') ? list : null;
      branch = branch.parentElement;
    }
    return null;
  }
}
