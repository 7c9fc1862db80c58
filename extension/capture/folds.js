/* exported Folds */

/** Finds the control that opens a lone fold, a run of folded rows or folded lines of code, by what it says it does. */
class Folds {
  static #OPENER = new RegExp(VOCABULARY.opener.join("|"), "i");
  static #OPENER_LABEL = new RegExp(VOCABULARY.openerLabel.join("|"), "i");
  static #NOT_FOLD = new RegExp(VOCABULARY.notFold.join("|"), "i");
  static #NOT_FOLDED_ROW = new RegExp(VOCABULARY.notFoldedRow.join("|"), "i");
  static #HIDING = /[^=!]=\s*['"]none['"]|\.hide\(\)/;
  static #SHOWING = /show|display|hidden|reveal|slideDown|fadeIn/i;
  static #ROW = "tr, tbody, li";
  static #AROUND_CONTENT = 'nav, [role="navigation"], :is(header, footer):not(:is(main, article) *)';
  static #FIELD = "input:not([type=checkbox], [type=hidden]), select, textarea";
  static #LONGEST_LABEL = 200;
  static #LONGEST_COMMAND = 20;
  static #MOST_PARTS = 60;
  /** Shorter text after a button is mostly a message that waits for its moment. */
  static #SHORTEST_DOUBTED = 80;

  /** For each control that was found, the first thing that it opens. @type {Map<Element, Element>} */
  panels = new Map();
  /** Hidden prose just after a control that does not say what it does. @type {Set<Element>} */
  doubted = new Set();
  /** The control, if any, of each row and block of code that was asked about. @type {Map<Element, Element | undefined>} */
  #known = new Map();
  /** The control whose handler shows each id. @type {Map<string, Element> | undefined} */
  #handlers;
  #shows;

  /** @param {(element: Element) => boolean} shows whether an element is shown, if only within something closed */
  constructor(shows) {
    this.#shows = shows;
  }

  /** @param {Element} element a hidden one */
  has(element) {
    if (!element.parentElement || !(element instanceof HTMLElement)) return false;
    const listing = element.closest("pre");
    let control;
    if (listing && listing !== element) control = this.#ofCode(listing);
    else if (!Folds.#mayBeFold(element)) return false;
    else if (element.matches(Folds.#ROW)) control = this.#ofRow(element);
    else control = this.#ofSection(element) ?? (element.querySelector(Folds.#FIELD) ? undefined : this.#ofBlock(element));
    if (control && !this.panels.has(control)) this.panels.set(control, element);
    return Boolean(control);
  }

  /** Whether it is neither a menu, a form, a message nor a control. @param {Element} element */
  static #mayBeFold(element) {
    if (element.matches("a, button, form") || element.closest(Folds.#AROUND_CONTENT)) return false;
    // A row's class names its data, which may well be a dialog or an error.
    if (element.matches(Folds.#ROW)) {
      if (Panels.isMenu(element.parentElement) || Folds.#NOT_FOLDED_ROW.test(element.className)) return false;
    } else if (Folds.#isOtherwiseNamed(element)) {
      return false;
    }
    const text = element.textContent.trim();
    if (text ? ContentMeter.isWaiting(text) : !element.querySelector("img")) return false;
    return !/absolute|fixed/.test(getComputedStyle(element).position);
  }

  /** @param {Element} element */
  static #isOtherwiseNamed(element) {
    const names = ["class", "role", "data-toggle", "data-bs-toggle"].map((name) => element.getAttribute(name) ?? "");
    // A handler's strings name its data.
    return Folds.#NOT_FOLD.test(`${names.join(" ")} ${Folds.#handler(element).split(/['"]/)[0]}`);
  }

  /** @param {Element} listing */
  #ofCode(listing) {
    if (!this.#known.has(listing)) {
      const unfolds = (/** @type {Element} */ button) =>
        /^\s*(show|expand|unfold)\b.*\blines?\b/i.test(button.ariaLabel || button.title || button.textContent) &&
        this.#shows(button.checkVisibility() ? listing : button); // it may show only under the pointer
      this.#known.set(listing, [...listing.querySelectorAll("button")].find(unfolds));
    }
    return this.#known.get(listing);
  }

  /** A run of rows is opened from the last one that shows, or from the table's caption. @param {Element} row */
  #ofRow(row) {
    const above = (/** @type {Element} */ { previousElementSibling: previous, parentElement: parent, localName }) => {
      const part = localName === "tr" && !previous ? parent.previousElementSibling : null;
      return previous ?? (part?.matches("thead, tbody") ? part.lastElementChild : part);
    };
    let head = above(row);
    while (head && !this.#known.has(head) && !this.#shows(head)) head = above(head);
    const control = this.#known.has(head) ? this.#known.get(head) : head && this.#openerIn(head);
    // A row with a like control at the same depth is not under that one: a filter has hidden it.
    const isPeer = control && Folds.#openersIn(row).some((own) => Folds.#depthMarks(own) === Folds.#depthMarks(control));
    this.#known.set(row, isPeer ? undefined : control);
    return this.#known.get(row) ?? this.#ofId(row);
  }

  /** @param {Element} control @returns {string} all that could indent it, from the start of its row */
  static #depthMarks(control) {
    const parts = [control];
    while (parts[0]?.matches(":not(tr, li)") && parts.length < Folds.#MOST_PARTS) {
      parts.unshift(parts[0].previousElementSibling ?? parts[0].parentElement);
    }
    const attributes = [...parts, parts[0]?.firstElementChild].flatMap((part) => [...(part?.attributes ?? [])]);
    const marks = attributes.filter(({ name }) => /class|style|level|depth|indent|parent/.test(name)).map(({ value }) => value);
    return parts.length + marks.join("").replace(/display: ?none|hidden|d-none|odd|even|\W/g, "");
  }

  /** A heading that can be clicked opens its section, be that a table, a form or both. @param {Element} panel */
  #ofSection(panel) {
    const head = panel.previousElementSibling;
    if (!head?.matches("h2, h3, h4, h5, h6, legend") || !head.textContent.trim() || head.querySelector("a[href]")) return undefined;
    if (Folds.#isOtherwiseNamed(panel.parentElement) || !this.#isControl(head)) return undefined;
    // In a card that is clicked as a whole, the heading only inherits the pointer.
    if (getComputedStyle(panel.parentElement).cursor === "pointer") return undefined;
    if (!panel.querySelector("[type=password]")) return head;
    this.doubted.add(panel); // it would make the page look like a sign-in
    return undefined;
  }

  /** @param {Element} panel */
  #ofBlock(panel) {
    const named = this.#ofId(panel);
    if (named) return named;
    // Between them may stand an empty box, or the control's twin that closes the fold again.
    const isGap = (/** @type {Element} */ other) =>
      other.matches(Panels.CONTROL) ? !this.#shows(other) : !other.firstElementChild && !other.textContent.trim();
    let head = panel.previousElementSibling;
    for (let gaps = 0; head && gaps < 2 && isGap(head); gaps++) head = head.previousElementSibling;
    if (!head || head.textContent.trim().length > Folds.#LONGEST_LABEL) return undefined;
    // What follows a field's own button, such as one that shows a password, is a message about the field.
    const isCommand = head.textContent.trim().length <= Folds.#LONGEST_COMMAND;
    if (head.querySelector(Folds.#FIELD) || (isCommand && head.previousElementSibling?.matches(Folds.#FIELD))) return undefined;
    const { length } = panel.textContent.replace(/\s+/g, " ").trim();
    const labels = [...panel.querySelectorAll("a, button")].map(({ textContent }) => textContent.trim());
    const menuItems = labels.filter((label) => label.length <= Folds.#LONGEST_COMMAND);
    if (menuItems.join("").length * 2 > length || Folds.#isOtherwiseNamed(panel.parentElement)) return undefined;
    // A "show more" may load more than what is hidden beside it, and has a line of its own.
    if (/\b(show|load|view|see|read|display|\d+) more\b/i.test(head.textContent)) return undefined;
    const opener = this.#openerIn(head);
    const isProse = length >= Folds.#SHORTEST_DOUBTED && labels.join("").length * 2 <= length;
    const isLabel = head.textContent.trim() && !head.matches("a[href^='#']:not([href='#'])");
    if (!opener && isProse && isLabel && this.#isControl(head) && Panels.isSafe(head)) {
      this.doubted.add(panel);
    }
    return opener;
  }

  /** @param {Element} panel @returns {Element | undefined} a control anywhere whose handler shows it by its id */
  #ofId({ id }) {
    if (!id) return undefined;
    if (!this.#handlers) {
      this.#handlers = new Map();
      for (const control of document.querySelectorAll('[onclick], a[href^="javascript:" i]')) {
        const handler = Folds.#handler(control).split(";").filter((step) => !Folds.#HIDING.test(step)).join();
        // What a button shows after it has acted is a message.
        const shows = Folds.#SHOWING.test(handler) && (!control.matches("button, input") || Panels.isSafe(control));
        if (!shows && !Folds.#OPENER.test(handler)) continue;
        for (const [, name] of handler.matchAll(/['"#]([\w-]+)['"]/g)) {
          if (!this.#handlers.has(name) && this.#isControl(control)) this.#handlers.set(name, control);
        }
      }
    }
    return this.#handlers.get(id);
  }

  /** @param {Element} control */
  static #handler(control) {
    const address = control.getAttribute("href") ?? "";
    return control.getAttribute("onclick") ?? (/^javascript:/i.test(address) ? address : "");
  }

  /** @param {Element} head @returns {Element | undefined} itself or a part of it, if that says that it opens something */
  #openerIn(head) {
    return Folds.#openersIn(head).find((part) => this.#isControl(part));
  }

  /** @param {Element} head */
  static #openersIn(head) {
    const opens = (/** @type {Element} */ part) =>
      part.ariaExpanded === "false" ||
      Folds.#OPENER.test(`${part.getAttribute("class")} ${part.title} ${part.ariaLabel} ${Folds.#handler(part)}`) ||
      Folds.#OPENER_LABEL.test(part.textContent.trim());
    return [head, ...head.querySelectorAll("*")].slice(0, Folds.#MOST_PARTS).filter(opens);
  }

  /** Whether a reader can click it, and that neither acts, leaves the page nor opens a menu. @param {Element} element */
  #isControl(element) {
    if (element.matches('[aria-haspopup], [aria-pressed], [aria-expanded="true"], :disabled') || Folds.#isOtherwiseNamed(element)) return false;
    if (Panels.ACTION.test(element.textContent) || /^\s*copy\b/i.test(element.textContent) || !this.#shows(element)) return false;
    return element.matches(Panels.CONTROL) || (!element.closest("a[href]") && getComputedStyle(element).cursor === "pointer");
  }
}
