/* exported Anchor */

/** An element's place in the page. A framework may throw the element away and put a new one there. */
class Anchor {
  /** Of the texts in a new element, for it to count as the old one drawn again. */
  static #KNOWN_SHARE = 0.9;

  #element;
  /** From the element upwards. @type {{parent: ParentNode, index: number, kind: string}[]} */
  #path = [];

  /** @param {Element} element */
  constructor(element) {
    this.#element = element;
    for (let node = element; node.parentNode; node = node.parentNode) {
      const kind = Anchor.#kindOf(node);
      this.#path.push({ parent: node.parentNode, index: Anchor.#childrenOf(node.parentNode, kind).indexOf(node), kind });
    }
  }

  /** @returns {Element} the element, or what has taken its place */
  find() {
    if (this.#element.isConnected) return this.#element;
    const steps = this.#path.slice(0, this.#path.findIndex(({ parent }) => parent.isConnected) + 1).reverse();
    return steps.reduce((node, { index, kind }) => node && Anchor.#childrenOf(node, kind)[index], steps[0]?.parent) ?? this.#element;
  }

  /** @param {string} html all that was gathered from the element
   * @returns {Element} as `find`, unless what has taken its place shows something else */
  showing(html) {
    const element = this.find();
    if (element === this.#element) return element;
    const texts = new Set();
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) texts.add(Markup.text(walker.currentNode.data.trim()));
    texts.delete("");
    const known = [...texts].filter((text) => html.includes(text));
    if (known.length > texts.size * Anchor.#KNOWN_SHARE) this.#element = element;
    return this.#element;
  }

  /** @param {ParentNode} parent @param {string} kind */
  static #childrenOf(parent, kind) {
    return [...parent.children].filter((child) => Anchor.#kindOf(child) === kind);
  }

  /** Later classes mostly tell a state, such as that it is being scrolled. @param {Element} element */
  static #kindOf({ localName, classList }) {
    return `${localName}.${classList[0]}`;
  }
}
