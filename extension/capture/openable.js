/* exported Openable */

/** Knows the hidden things that are still part of the page: a reader can open them, or they spell out a formula. */
class Openable {
  static #PANEL_CLASS = new RegExp(VOCABULARY.panelClass.join("|"), "i");
  static #POPUP = [...VOCABULARY.popupRoles.map((role) => `[role="${role}"]`), "dialog", "nav"].join();
  static #DIALOG =
    'dialog[open], [role="dialog"], [role="alertdialog"], [aria-modal="true"], [id*="consent" i], [class*="consent" i], [id*="cookie" i], [class*="cookie" i]';
  static #SHOWN_BY_SCROLLING = ".wow, .elementor-invisible, .et_animated";
  static #ARTICLE = 'main, article, [role="main"]';
  static #MOST_TAB_PARTS = 60;

  /** The closed elements that a reader can open, of those asked about so far. @type {Set<Element>} */
  opened = new Set();
  /** For each tree, the controls of each id. @type {Map<Node, Map<string, Element[]>>} */
  #controls = new Map();
  /** @type {boolean | undefined} */
  #awaitsConsent;
  #panels = new Panels((element) => this.shows(element));
  #folds = new Folds((element) => this.shows(element));

  /** @param {Element} element a hidden one */
  has(element) {
    if (this.#opens(element)) this.opened.add(element);
    return this.opened.has(element);
  }

  /** @param {Element} element one that `has` refused @returns {string} what the reply lacks, if a reader may yet get to see it */
  lack(element) {
    if (this.#panels.stranded.has(element) && element.textContent.trim() && !Panels.isCopy(element)) {
      return "hidden slides that no control opens. Open the page to see if they show.";
    }
    return this.#folds.doubted.has(element) ? "hidden text that a control beside it may open. Open the page to see if it shows." : "";
  }

  /** Whether what this control, or the one around it, unfolds was captured. @param {Element} control */
  hasFoldOf(control) {
    return this.#folds.panels.has(control) || this.#folds.panels.has(control.parentElement);
  }

  /** Whether it is shown, or would be once the closed elements around it were opened. @param {Element} element */
  shows(element) {
    if (element.checkVisibility({ visibilityProperty: true })) return true;
    for (let node = element; node; node = node.assignedSlot ?? node.parentElement ?? node.getRootNode().host) {
      if (node !== element && this.opened.has(node)) return true;
      if (getComputedStyle(node).display === "none") return false;
    }
    return false;
  }

  /** @param {Element} element */
  #opens(element) {
    if (element.getAttribute("hidden") === "until-found") return true;
    if (element.matches(Openable.#SHOWN_BY_SCROLLING) && element.checkVisibility()) return true;
    if (element.matches(Openable.#POPUP)) return false;
    return (
      VOCABULARY.panelRoles.includes(element.role) ||
      this.#hasControl(element) ||
      Openable.#isPanel(element) ||
      this.#isRadioPanel(element) ||
      Openable.#isBodyOfDetails(element) ||
      this.#panels.has(element) ||
      this.#folds.has(element) ||
      this.#isBehindConsent(element)
    );
  }

  /** Whether this hidden element is the source of a formula that is drawn beside it.
   * @param {Element} element */
  static isFormulaSource(element) {
    const math = element.localName === "math" ? element : element.firstElementChild;
    if (math?.localName !== "math" || math.textContent.trim() !== element.textContent.trim()) return false;
    const holder = element.parentElement;
    const names = `${element.localName} ${element.getAttribute("class")} ${holder?.getAttribute("class")}`;
    return holder?.childElementCount > 1 && /math|katex|mjx/i.test(names);
  }

  /** @param {Element} element */
  #hasControl(element) {
    const root = element.getRootNode();
    if (!this.#controls.has(root)) this.#controls.set(root, Openable.#findControls(root));
    const isUsable = (/** @type {Element} */ control) =>
      !element.contains(control) && this.shows(control);
    // What collapses is often a wrapper around the element that the control names.
    const ids = [element.id, element.childElementCount === 1 && element.firstElementChild.id].filter(Boolean);
    return (
      ids.some((id) => this.#controls.get(root).get(id)?.some(isUsable)) ||
      this.#isToggle(element.previousElementSibling)
    );
  }

  /** @param {Document | ShadowRoot} root */
  static #findControls(root) {
    const controls = new Map();
    for (const control of root.querySelectorAll("[aria-controls], [data-toggle], [data-bs-toggle], [role=tab][href]")) {
      if (
        control.matches(
          '[aria-haspopup]:not([aria-haspopup="false"]), [role="combobox"], [data-toggle="modal"], [data-bs-toggle="modal"]',
        )
      ) {
        continue;
      }
      const names = ["aria-controls", "data-bs-target", "data-target", "href"].map(
        (name) => control.getAttribute(name) ?? "",
      );
      for (const id of names.join(" ").replaceAll("#", "").split(/\s+/)) {
        controls.set(id, [control, ...(controls.get(id) ?? []).slice(0, 3)]);
      }
    }
    return controls;
  }

  /** @param {?Element} element the one just before a hidden element: a closed toggle, or a heading around one */
  #isToggle(element) {
    const closed = '[aria-expanded="false"]:not([aria-haspopup], [aria-controls], [role="combobox"])';
    return Boolean(
      element && (element.matches(closed) || element.querySelector(`:scope > ${closed}`)) && this.shows(element),
    );
  }

  /** Tabs and accordions without ARIA: named as such, and among others of their kind.
   * @param {Element} element */
  static #isPanel(element) {
    const name = [...element.classList].find((name) => Openable.#PANEL_CLASS.test(name));
    return Boolean(name) && element.parentElement?.parentElement?.getElementsByClassName(name).length > 1;
  }

  /** A script that animates the opening hides the body itself. @param {Element} element */
  static #isBodyOfDetails(element) {
    return element.matches("details:not([open]) > summary:first-child + div:last-child") && !Panels.isMenu(element);
  }

  /** Tabs made of radio buttons and a stylesheet: one panel of the kind shows, and each has its label.
   * @param {Element} element */
  #isRadioPanel(element) {
    const parent = element.parentElement;
    if (!parent || element.localName === "input" || parent.children[Openable.#MOST_TAB_PARTS]) return false;
    const radios = [parent, parent.parentElement, parent.previousElementSibling]
      .filter((holder) => holder && !holder.children[Openable.#MOST_TAB_PARTS])
      .flatMap((holder) => [...holder.querySelectorAll(":scope > input[type=radio]")])
      .filter(({ labels }) => labels[0] && this.shows(labels[0]));
    if (radios.length < 2) return false;
    const alike = [...parent.children].filter(({ localName }) => localName === element.localName);
    // Blocks of code are classed by their language.
    return [alike, alike.filter(({ classList }) => classList[0] === element.classList[0])].some(
      (panels) => panels.length === radios.length && panels.filter((panel) => this.shows(panel)).length === 1,
    );
  }

  /** @param {Element} element */
  #isBehindConsent(element) {
    const isShown = (/** @type {Element} */ other) =>
      other.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    this.#awaitsConsent ??=
      [...document.querySelectorAll(Openable.#DIALOG)].some(
        (dialog) =>
          dialog !== document.body &&
          isShown(dialog) &&
          /cookie|consent|privacy|datenschutz|同意|クッキー/i.test(dialog.textContent),
      ) && ![...document.querySelectorAll(Openable.#ARTICLE)].some(isShown);
    if (!this.#awaitsConsent) return false;
    if (element.matches(Openable.#ARTICLE) || element.querySelector(Openable.#ARTICLE)) return true;
    // With no landmark, the article is what holds the only title.
    return element.querySelector("h1") !== null && ![...document.querySelectorAll("h1")].some(isShown);
  }
}
