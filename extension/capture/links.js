/* exported UnseenLinks */

/** The links that a capture left out because they are hidden, as those of a closed menu are. */
class UnseenLinks {
  /** A parser would move or drop some others, such as a cell with no table. */
  static #KEPT_TAGS = /^(a|area|img|nav|aside|header|footer|main|article|section|details|div|ul|ol|li|\w+-[\w-]+)$/;
  static #DEEPEST = 200;

  /**
   * @param {Capture} capture
   * @returns {string} a comment, so that the page's text stays as it is. It holds HTML, as a JSON string.
   */
  static comment({ unseen }) {
    const branches = unseen.map((element) => UnseenLinks.#inPlace(element, UnseenLinks.#outline(element, 0)));
    const html = branches.join("").toWellFormed();
    return html && `<!--links ${JSON.stringify(html).replaceAll(">", "\\u003e")}-->`;
  }

  /** @param {Node} node @param {number} depth @param {boolean} [isInLink]
   * @returns {string} its links and the elements around them, with no other text */
  static #outline(node, depth, isInLink = false) {
    if (node.nodeType === Node.TEXT_NODE) return isInLink ? Markup.text(node.data) : "";
    if (!(node instanceof Element) || node.matches("script, style") || depth > UnseenLinks.#DEEPEST) return "";
    isInLink ||= node.matches("a[href], area[href]");
    const parts = Capture.composed(node).map((child) => UnseenLinks.#outline(child, depth + 1, isInLink));
    const inside = parts.join("");
    return inside || isInLink ? UnseenLinks.#wrap(node, inside) : "";
  }

  /** The elements around a link say which menu it is in. @param {Element} element @param {string} html */
  static #inPlace(element, html) {
    for (let node = element; html && (node = node.assignedSlot ?? node.parentElement ?? node.parentNode?.host); ) {
      if (node.localName !== "a") html = UnseenLinks.#wrap(node, html);
    }
    return html;
  }

  /** @param {Element} element @param {string} inside */
  static #wrap(element, inside) {
    const tag = UnseenLinks.#KEPT_TAGS.test(element.localName) ? element.localName : "span";
    return `<${tag}${Markup.attributes(element, window !== top)}>${inside}</${tag}>`;
  }
}
