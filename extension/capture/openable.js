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

  /** @param {Element} element a hidden one */
  has(element) {
    if (this.#opens(element)) this.opened.add(element);
    return this.opened.has(element);
  }

  /** Whether it is a slide with text that only a key or a timer could show, if anything does. @param {Element} element */
  isStrandedSlide(element) {
    return this.#panels.stranded.has(element) && Boolean(element.textContent.trim()) && !Panels.isCopy(element);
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
      Openable.#isRadioPanel(element) ||
      this.#panels.has(element) ||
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

  /** Tabs made of radio buttons and a stylesheet: one panel of the kind shows, and each has its label.
   * @param {Element} element */
  static #isRadioPanel(element) {
    const parent = element.parentElement;
    if (!parent || element.localName === "input" || parent.childElementCount > Openable.#MOST_TAB_PARTS) return false;
    const radios = [parent, parent.parentElement]
      .filter((holder) => holder?.childElementCount <= Openable.#MOST_TAB_PARTS)
      .flatMap((holder) => [...holder.querySelectorAll(":scope > input[type=radio]")])
      .filter(({ labels }) => labels[0]?.checkVisibility());
    if (radios.length < 2) return false;
    const panels = [...parent.children].filter(
      ({ localName, classList }) => localName === element.localName && classList[0] === element.classList[0],
    );
    return panels.length === radios.length && panels.filter((panel) => panel.checkVisibility()).length === 1;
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
