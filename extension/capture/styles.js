/* exported Styles */

/**
 * Computed styles for one pass over the document. A read is slow, so the elements of a kind share theirs: those that
 * agree in tag, attributes and the selectors that they match, as do their ancestors, up to one that they share.
 */
class Styles {
  /** In a smaller document, going through the style sheets costs more than it saves. */
  static #FEWEST_ELEMENTS = 1000;
  /** The browser's own styles for these depend on nothing but attributes and ancestors. */
  static #TAGS = new Set(
    `a abbr article b blockquote br cite code dd del div dl dt em font h2 h3 h4 h5 h6 i ins kbd li ol p pre samp section
    small span strong sub sup table tbody td th thead time tr tt u ul var`.split(/\s+/),
  );
  /** Attributes whose values can change a style only through a selector. */
  static #INERT = /^(id|href|title|name|headers|datetime|on\w+|data-.*|aria-.*)$/;
  /** Properties that are read as they were laid out, which may differ within a kind. */
  static #LAID_OUT = /^(width|height|top|right|bottom|left|inset|margin|padding|grid|transform$)|Origin$|Size$(?<!fontSize)/;
  static #SHOWN = { opacityProperty: true, visibilityProperty: true };
  static #ELEMENT = Symbol("the element of its kind that is being read");
  static #SOURCE = Symbol("the computed style of the first element of its kind");
  /** The prototype of shared styles. It is asked for what one lacks, and stores what holds for the whole kind. */
  static #READER = new Proxy(
    {},
    {
      get(_, name, shared) {
        const element = shared[Styles.#ELEMENT];
        const isSame = !Styles.#LAID_OUT.test(name) || (/^(margin|transform)/.test(name) && Styles.#isFixed(element, name));
        const value = (isSame ? shared[Styles.#SOURCE] : getComputedStyle(element))[name];
        if (isSame) Object.defineProperty(shared, name, { value });
        return value;
      },
    },
  );
  /** The prototype where no rule sets these. None is inherited, or set by the browser's own styles for the tags above. */
  static #UNSET = Object.setPrototypeOf(
    {
      animationName: "none",
      backfaceVisibility: "visible",
      boxShadow: "none",
      clipPath: "none",
      contain: "none",
      contentVisibility: "visible",
      filter: "none",
      maskImage: "none",
      opacity: "1",
      overflow: "visible",
      position: "static",
      scale: "none",
      transform: "none",
      translate: "none",
      zoom: "1",
    },
    Styles.#READER,
  );
  /** Kept, since each look-up in `chrome` is a call into the browser. @type {?(element: Element) => ?ShadowRoot} */
  static #findShadow = null;

  #survey = document.all.length < Styles.#FEWEST_ELEMENTS ? null : Selectors.survey();
  /** For each style, those of its children by kind, or null in a shadow tree.
   * @type {Map<object, ?Map<string, ?CSSStyleDeclaration>>} */
  #children = new Map();

  /** @param {Element} element @param {CSSStyleDeclaration} outer what this gave for its parent
   * @param {boolean} isHost whether it has a shadow root, whose sheets may style it
   * @returns {CSSStyleDeclaration} good until the next element of its kind is asked for */
  of(element, outer, isHost) {
    const mark = this.#survey && !isHost && Styles.#TAGS.has(element.localName) ? this.#survey.marks.get(element) : null;
    const kinds = mark !== null && element instanceof HTMLElement && this.#kindsBeside(element, outer);
    // Another extension, such as an ad blocker, hides things with sheets that the document does not list.
    if (!kinds || !element.checkVisibility(Styles.#SHOWN)) return getComputedStyle(element);
    const key = Styles.#key(element, mark);
    if (!kinds.has(key)) kinds.set(key, this.#share(element));
    const style = kinds.get(key);
    if (!style) return getComputedStyle(element);
    style[Styles.#ELEMENT] = element;
    return style;
  }

  /** @param {Element} element the first of its kind @returns {?CSSStyleDeclaration} null if the kind cannot share one */
  #share(element) {
    if (element.matches('[popover], [dir="auto" i]')) return null;
    const style = { [Styles.#ELEMENT]: element, [Styles.#SOURCE]: getComputedStyle(element) };
    Object.setPrototypeOf(style, this.#survey.withEffects.has(element) ? Styles.#READER : Styles.#UNSET);
    this.#children.set(style, new Map());
    return style;
  }

  /** @param {Element} element @param {CSSStyleDeclaration} outer */
  #kindsBeside(element, outer) {
    let kinds = this.#children.get(outer);
    if (kinds === undefined) {
      const isInDocument = element.getRootNode() === document && !Styles.shadowOf(element.parentElement);
      this.#children.set(outer, (kinds = isInDocument ? new Map() : null));
    }
    return kinds;
  }

  /** @param {Element} element @param {string} [mark] */
  static #key(element, mark) {
    let key = mark ? mark + element.localName : element.localName;
    if (!element.hasAttributes()) return key;
    for (const name of element.getAttributeNames()) {
      const value = Styles.#INERT.test(name) ? "" : element.getAttribute(name);
      key += ` ${name} ${value?.length} ${value}`;
    }
    return key;
  }

  /** Whether no layout goes into the property's value. @param {Element} element @param {string} name */
  static #isFixed(element, name) {
    const value = element.computedStyleMap().get(name.replace(/[A-Z]/g, "-$&").toLowerCase());
    return /^(none|(-?[\d.]+px ?)+)$/.test(value);
  }

  /** @param {Element} element @returns {?ShadowRoot} open or closed */
  static shadowOf(element) {
    const mayHost = /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/.test(element.localName);
    if (!mayHost || !(element instanceof HTMLElement)) return null;
    return (Styles.#findShadow ??= chrome.dom.openOrClosedShadowRoot)(element);
  }
}
