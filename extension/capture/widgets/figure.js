/* exported Figure */

/** @typedef {{text: string, box: DOMRect, element: Element}} Label */

/** What the readers of charts and diagrams share. */
class Figure {
  static UNREAD = "what a chart, diagram or map shows. Use `pictures` to see it.";
  static #SMALLEST = { width: 100, height: 50, area: 15000 };
  static #NAMES = /chart|(^|[^a-z])(graphs?|plot|diagram|(heat|tree)?map|gauge|sparkline|viz)([^a-z]|$)/i;

  /** Whether it is larger than an icon or a logo. In a closed panel, only its attributes tell. @param {Element} element */
  static isSizeable(element) {
    const box = element.getBoundingClientRect();
    const [width, height] = ["width", "height"].map((side) => box[side] || parseFloat(element.getAttribute(side)));
    const smallest = Figure.#SMALLEST;
    return width >= smallest.width && height >= smallest.height && width * height >= smallest.area;
  }

  /** Whether it, or a wrapper, is called a chart or the like. @param {Element} element */
  static isNamed(element) {
    return [element, element.parentElement, element.parentElement?.parentElement].some((node) => {
      const names = ["class", "id", "aria-label", "aria-roledescription"].map((name) => node?.getAttribute(name) ?? "");
      return node !== document.body && Figure.#NAMES.test(names.join(" ").replace(/([a-z])([A-Z])/g, "$1 $2"));
    });
  }

  /** The texts that a capture would keep, so that hidden text stays out.
   * @param {Element} root @param {Capture} capture @returns {Label[]} */
  static labels(root, capture) {
    const holders = new Set();
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { data, parentElement: parent } = walker.currentNode;
      const holder = parent instanceof SVGElement ? parent.closest("text") : (parent.closest("foreignObject p") ?? parent);
      if (holder && data.trim() && !holders.has(holder.parentElement)) holders.add(holder);
    }
    const isClosed = !root.checkVisibility();
    return [...holders].flatMap((element) => {
      if (!isClosed && !element.checkVisibility({ opacityProperty: true })) return [];
      const html = capture.row(element).replace(/<title.*?<\/title>/gs, "");
      const spaced = html.replace(/<br\b[^>]*>|<tspan[^>]* (x|dy)=[^>]*>/g, " ").replace(/<[^>]*>/g, "");
      const text = spaced.replace(/&(lt|gt|amp);/g, (_, name) => ({ lt: "<", gt: ">", amp: "&" })[name]);
      return text.trim() ? { text: text.replace(/\s+/g, " ").trim(), box: element.getBoundingClientRect(), element } : [];
    });
  }

  /** @param {string} lead @param {string[]} texts @returns {string} a paragraph, if there are any */
  static line(lead, texts) {
    return texts.length ? `<p>${lead}: ${Markup.text([...new Set(texts)].join("; "))}</p>` : "";
  }

  /** @param {Element} element @returns {string} the name that the page gives it */
  static title(element) {
    return element.getAttribute("aria-label") ?? element.querySelector(":scope > title")?.textContent ?? "";
  }
}
