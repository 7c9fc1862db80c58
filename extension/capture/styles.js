/* exported Styles */

/**
 * Elements that must have the same style: they agree in tag, attributes and the selectors that they match, and so do
 * their ancestors, up to one that they share.
 * @typedef {{children: Map<string, Kind>, isBarred?: boolean, style?: CSSStyleDeclaration}} Kind
 */

/** Computed styles for one pass over the document. A read is slow, so the elements of a kind share theirs. */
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
  /** The prototype of shared styles. It is asked for what one lacks, and stores what holds for the whole kind. */
  static #READER = new Proxy(
    {},
    {
      get(_, name, shared) {
        const element = shared[Styles.#ELEMENT];
        const value = getComputedStyle(element)[name];
        const isSame = !Styles.#LAID_OUT.test(name) || (/^(margin|transform)/.test(name) && Styles.#isFixed(element, name));
        if (isSame) Object.defineProperty(shared, name, { value });
        return value;
      },
    },
  );

  #marks = document.all.length < Styles.#FEWEST_ELEMENTS ? null : Selectors.marks();
  /** The kinds of the children of what has each style, or null in a shadow tree. @type {Map<object, ?Map<string, Kind>>} */
  #children = new Map();

  /** @param {Element} element @param {CSSStyleDeclaration} outer what this gave for its parent
   * @param {boolean} isHost whether it has a shadow root, whose sheets may style it
   * @returns {CSSStyleDeclaration} good until the next element of its kind is asked for */
  of(element, outer, isHost) {
    const mark = this.#marks && !isHost && Styles.#TAGS.has(element.localName) ? this.#marks.get(element) : null;
    const kinds = mark !== null && element instanceof HTMLElement && this.#kindsBeside(element, outer);
    if (!kinds) return getComputedStyle(element);
    const key = Styles.#key(element, mark);
    const kind = kinds.get(key);
    if (!kind) {
      const [style, children] = [getComputedStyle(element), new Map()];
      kinds.set(key, { children, isBarred: element.matches('[popover], [dir="auto" i]') });
      this.#children.set(style, children);
      return style;
    }
    // Another extension, such as an ad blocker, hides things with sheets that the document does not list.
    if (kind.isBarred || !element.checkVisibility(Styles.#SHOWN)) return getComputedStyle(element);
    if (!kind.style) {
      kind.style = Object.create(Styles.#READER, { [Styles.#ELEMENT]: { writable: true } });
      this.#children.set(kind.style, kind.children);
    }
    kind.style[Styles.#ELEMENT] = element;
    return kind.style;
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
    return mayHost && element instanceof HTMLElement ? chrome.dom.openOrClosedShadowRoot(element) : null;
  }
}
