/* exported CodeMarks */

/** What only styles say about code, as attributes for convert/html/listings/. */
class CodeMarks {
  /** widgets/editors.js reads these whole, so they need no scrolling. */
  static EDITORS = ".monaco-editor[data-uri], .CodeMirror, .cm-editor, .ace_editor, .xterm";
  static #MONOSPACE = /mono|courier|consol|menlo|monaco|\bcode\b/i;
  static #ROWS = new Set(["tr", "td", "div", "li"]);
  /** Pixels. Text that is any closer to its neighbour reads as the same word. */
  static #NARROWEST_SPACE = 2;

  /** @param {?CSSStyleDeclaration} style */
  static isCode(style) {
    return Boolean(style) && style.whiteSpaceCollapse !== "collapse" && CodeMarks.#MONOSPACE.test(style.fontFamily);
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {boolean} isInCode whether its parent is code */
  static attributes(element, style, isInCode) {
    const tag = element.localName;
    const isCode = CodeMarks.isCode(style) || (tag === "div" && CodeMarks.#isNamedCode(element, style));
    let written = isCode && (!isInCode || tag === "td") ? " data-web2md-code" : "";
    const isBox = (isCode || isInCode) && style.display !== "inline";
    const isEmptyInCell = !element.firstChild && (tag === "td" || element.parentElement?.localName === "td");
    if (isBox || isEmptyInCell || (isCode && !isInCode)) {
      const sign = /^"\s*([+−-])\s*"/.exec(getComputedStyle(element, "::before").content)?.[1];
      if (sign) written += Markup.attribute("data-web2md-sign", sign);
    }
    if (isBox || CodeMarks.#ROWS.has(tag)) written += CodeMarks.#tint(style.backgroundColor);
    if (isInCode && !element.previousSibling && /^\s*\d+\s*$/.test(element.firstChild?.nodeValue ?? "")) {
      if (style.userSelect === "none" || (isBox && CodeMarks.#countsLines(element))) written += " data-web2md-gutter";
    }
    return written;
  }

  /** Code in another font, or a log that is spaced with no-break spaces.
   * @param {Element} box @param {CSSStyleDeclaration} style */
  static #isNamedCode(box, style) {
    if (box.role === "log" && CodeMarks.#MONOSPACE.test(style.fontFamily)) return !box.textContent.includes("\n");
    return style.whiteSpace === "pre" && box.closest("[class*=code]") !== null;
  }

  /** Whether the line above or below starts with the neighbouring number. @param {Element} label */
  static #countsLines({ textContent, parentElement: line }) {
    const numberOf = (/** @type {?Element} */ other) => parseInt(other?.firstElementChild?.textContent);
    const number = Number(textContent);
    return numberOf(line?.previousElementSibling) === number - 1 || numberOf(line?.nextElementSibling) === number + 1;
  }

  /** Whether its text follows other text with no room between them. @param {Element} element */
  static touchesTextBefore(element) {
    const walker = document.createTreeWalker(element.getRootNode(), NodeFilter.SHOW_TEXT);
    walker.currentNode = element;
    const before = walker.previousNode();
    walker.currentNode = element;
    const own = walker.nextNode();
    if (!before?.length || !own?.length || /\s/.test(before.data.at(-1))) return false;
    const [left, right] = [CodeMarks.#boxOf(before, before.length - 1), CodeMarks.#boxOf(own, 0)];
    const isOnOneLine = left.top < right.bottom && right.top < left.bottom;
    return isOnOneLine && Math.abs(right.left - left.right) < CodeMarks.#NARROWEST_SPACE;
  }

  /** @param {Text} text @param {number} offset of one character */
  static #boxOf(text, offset) {
    const range = new Range();
    range.setStart(text, offset);
    range.setEnd(text, offset + 1);
    return range.getBoundingClientRect();
  }

  /** Green may mean added, and red removed. @param {string} colour */
  static #tint(colour) {
    if (!colour.startsWith("rgb") || colour.endsWith(", 0)")) return "";
    const [red, green, blue] = colour.match(/[\d.]+/g).map(Number);
    if (green - red >= 8 && green - blue >= 4) return ' data-web2md-tint="+"';
    const isRed = red - Math.max(green, blue) >= 8 && green - blue < (red - green) / 2;
    return isRed ? ' data-web2md-tint="-"' : "";
  }
}
