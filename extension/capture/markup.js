/* exported Markup */

/** Writes tags and text for a capture: which attributes stay, and what they say. */
class Markup {
  static VOID = new Set("area base br col embed hr img input link meta source track wbr".split(" "));
  static #BLOCKS = new Set(
    `address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption figure footer form
    h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main menu nav ol optgroup option p pre search section summary table tbody
    td tfoot th thead tr ul`.split(/\s+/),
  );
  static #DROPPED = /^(on[a-z]{3,}|style|srcdoc|nonce|integrity|hidden|inert|aria-hidden|.*[^\w:.-].*)$/;
  static #ADDRESSES = new Set([
    "href",
    "src",
    "poster",
    "cite",
    "action",
    "data-src",
    "data-original",
    "data-lazy-src",
  ]);
  static #FIELD_STATE = new Set(["value", "checked", "selected"]);
  static #FIELD_IDENTITY = new Set(["type", "name", "id", "autocomplete", "aria-label", "aria-labelledby", "placeholder", "maxlength"]);
  static #BADGE = '[class*="badge" i], [class*="status" i]';
  static #TALLEST_TREE_ROW = 50;
  static #LONGEST_DATA_URL = 256;
  static #ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

  /** @param {string} text */
  static text(text) {
    return Markup.#escape(text, /[&<>]/g);
  }

  /** @param {string} name @param {string} value */
  static attribute(name, value) {
    return ` ${name}="${Markup.#escape(value, /[&<>"]/g)}"`;
  }

  /** @param {string} text @param {RegExp} special */
  static #escape(text, special) {
    return special.test(text) ? text.replace(special, (character) => Markup.#ESCAPES[character]) : text;
  }

  /** @param {Element} element @param {boolean} absolute whether to resolve addresses, as a frame's must be */
  static attributes(element, absolute) {
    const isField = /^(input|textarea|select|option)$/.test(element.localName);
    if (!isField && !element.hasAttributes()) return "";
    const isSecret = isField && Secrets.isIn(element);
    let written = "";
    for (const name of element.getAttributeNames()) {
      if (Markup.#DROPPED.test(name)) continue;
      if (isField && (isSecret ? !Markup.#FIELD_IDENTITY.has(name) : Markup.#FIELD_STATE.has(name))) continue;
      let value = element.getAttribute(name) ?? "";
      if (value.length > Markup.#LONGEST_DATA_URL && value.startsWith("data:")) value = "data:,";
      else if (absolute && Markup.#ADDRESSES.has(name)) value = Markup.#resolve(value, element);
      else if (absolute && name.endsWith("srcset")) {
        value = value.replace(
          /(^\s*|,\s+|(?<=\s\S+),)([^\s,]\S*[^\s,])/g,
          (_, gap, url) => gap + Markup.#resolve(url, element),
        );
      }
      written += Markup.attribute(name, value);
    }
    if (isSecret) return element.matches("input:not([type=hidden], [type=password])") && element.value ? written + Markup.attribute("value", Secrets.MARK) : written;
    return isField ? written + Markup.fieldState(element) : written;
  }

  /**
   * How the element's layout differs from its tag's, where that changes the text.
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   * @param {?CSSStyleDeclaration} outer the style of its parent
   * @returns {{attribute: string, gap: string}} `gap` goes either side of a box that shares a line
   */
  static layout(element, style, outer) {
    const { display } = style;
    const tag = element.localName;
    const rules = [];
    let gap = "";
    if (Markup.#BLOCKS.has(tag)) {
      const inLine =
        display.startsWith("inline") || (outer?.display === "inline-flex" && outer.flexDirection.startsWith("row"));
      if (
        inLine &&
        (tag === "div" || tag === "p") &&
        (display === "inline" || !element.querySelector("div, p, ul, ol, table, pre, h1, h2, h3"))
      ) {
        rules.push("display:inline");
        if (display !== "inline") gap = " ";
      }
    } else if (
      /^(block|flex|grid|flow-root|list-item|table|table-row|table-cell|-webkit-box)$/.test(display) &&
      !Markup.VOID.has(tag)
    ) {
      const inRow =
        display === "table-cell" || (outer?.display.endsWith("flex") && outer.flexDirection.startsWith("row"));
      if (inRow || style.position === "absolute") gap = " ";
      else if (style.float === "none") rules.push("display:block");
      else if (element.textContent.length > 2) gap = " "; // a drop capital is part of its word
    } else if (display.startsWith("inline-") || (element.previousSibling?.localName === tag && !CodeMarks.isCode(outer))) {
      if (parseFloat(style.marginLeft) + parseFloat(style.marginRight) >= 3) gap = " ";
    }
    if (
      style.whiteSpaceCollapse !== "collapse" &&
      tag !== "pre" &&
      tag !== "textarea" &&
      Markup.#breaksLines(element) &&
      !element.closest("pre")
    ) {
      rules.push("white-space:pre-wrap");
    }
    if (tag === "ol" && /alpha|latin|roman/.test(style.listStyleType)) rules.push(`list-style:${/[\w-]+/.exec(style.listStyleType)}`);
    if (style.textDecorationLine.includes("line-through") && !/^(del|s|strike)$/.test(tag)) rules.push("text-decoration:line-through");
    // Word's lists, which the browser's own styles know nothing of.
    rules.push(...(element.getAttribute("style")?.match(/mso-list:[\w ]+/) ?? []));
    const isInCode = CodeMarks.isCode(outer);
    let marks = CodeMarks.attributes(element, style, isInCode) + Markup.#treeDepth(element);
    if (isInCode && gap) {
      // Every space in code counts, so the converter decides where a line starts.
      if (/^\S/.test(element.textContent) && !CodeMarks.touchesTextBefore(element)) marks += " data-web2md-apart";
      gap = "";
    } else if (!gap && !isInCode && Markup.#mayStartWord(element) && CodeMarks.touchesTextBefore(element)) {
      marks += " data-web2md-joined";
    }
    return { attribute: (rules.length ? ` style="${rules.join(";")}"` : "") + marks, gap };
  }

  /** A tree may be a flat run of rows, whose depth only ARIA or their indentation tells. @param {Element} row */
  static #treeDepth(row) {
    if (row.localName !== "div" || !row.closest("[role=tree]") || row.closest("li") || row.querySelector("[role=group], ul")) return "";
    const { height, width, left } = row.getBoundingClientRect();
    if (height > Markup.#TALLEST_TREE_ROW || row.parentElement.offsetHeight < height * 1.5 || width < height * 2) return "";
    const label = [row, ...row.querySelectorAll("*")].find((part) => Undrawn.hasOwnText(part) && /[\p{L}\p{N}]/u.test(part.textContent));
    if (!label) return "";
    const indent = label.getBoundingClientRect().left + parseFloat(getComputedStyle(label).paddingLeft);
    const origin = Math.min(left, row.parentElement.getBoundingClientRect().left);
    const level = row.ariaLevel ?? row.querySelector("[aria-level]")?.ariaLevel ?? Math.round((indent - origin) / 8);
    return Markup.attribute("data-web2md-depth", String(level));
  }

  /** Whether an icon font draws its text, such as check_circle, as one picture.
   * @param {Element} element @param {CSSStyleDeclaration} style */
  static isLigature(element, style) {
    const isName = /^(span|i)$/.test(element.localName) && !element.firstElementChild && /^[a-z\d_]+$/.test(element.textContent);
    return isName && Markup.isIconFont(style);
  }

  /** @param {CSSStyleDeclaration} style */
  static isIconFont({ fontFamily }) {
    return /^"?(material|google) (icons|symbols)/i.test(fontFamily);
  }

  /** An icon with no name may still tell a state by its colour: its own in a cell, or that of the badge around it.
   * @param {Element} element @param {CSSStyleDeclaration} style @returns {string} an attribute, or "" */
  static iconColor(element, style) {
    if (element.localName !== "svg" || element.clientWidth > 32) return "";
    const badge = element.parentElement?.matches(Markup.#BADGE) && element.parentElement;
    const filled = badge && Markup.#signalOf(getComputedStyle(badge).backgroundColor);
    const color = filled || ((badge || element.closest("td, [role=gridcell], [role=cell]")) && Markup.#signalOf(style.color));
    return color ? ` data-web2md-color="${color}"` : "";
  }

  /** @param {string} color a computed one @returns {string} "red", "green" or "" */
  static #signalOf(color) {
    const [red, green, blue, alpha] = Visibility.parseColour(color);
    return (alpha > 0.5 && ((green > Math.max(red, blue) + 30 && "green") || (red > 2 * Math.max(green, blue) + 30 && "red"))) || "";
  }

  /** Whether the converter, which sees no styles, would guess that a space comes before it. @param {Element} element */
  static #mayStartWord(element) {
    return element.localName === "span" && element.className && /^[A-Z\d$€£]/.test(element.firstChild?.nodeValue ?? "");
  }

  /** Whether its own text has line breaks or indentation that collapsing would lose. @param {Element} element */
  static #breaksLines(element) {
    for (let node = element.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === Node.TEXT_NODE && /\n|^ {2}/.test(node.data)) return true;
    }
    return false;
  }

  /** @param {Element} field */
  static fieldState(field) {
    if (field.localName === "option") return field.selected ? " selected" : "";
    if (field.localName !== "input") return "";
    if (field.matches("[type=checkbox]:is(:indeterminate, [data-indeterminate=true])")) return ' aria-checked="mixed"';
    if (field.type === "checkbox" || field.type === "radio") return field.checked ? " checked" : "";
    return field.value ? Markup.attribute("value", field.value) : "";
  }

  /** @param {string} url @param {Element} element */
  static #resolve(url, element) {
    return (url && URL.parse(url, element.baseURI)?.href) || url;
  }
}
