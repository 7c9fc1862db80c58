/* exported Drawings */

/** @typedef {{label: string, png?: string}} Drawing `png` is Base64, and absent if it could not be copied */

/** Copies of the pictures that have no address to fetch: canvases, inline SVG, and images made by a script. */
class Drawings {
  static #SELECTOR = 'canvas, svg:not(svg *), img[src^="data:"], img[src^="blob:"]';
  static #SURROUNDINGS = "nav, button, [role=navigation], [role=banner], body > header, body > footer, mjx-container";
  /** A drawing is shown apart from the page's style sheets, so it takes these with it. */
  static #STYLES = `fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap opacity
    color background-color stop-color stop-opacity display visibility font-family font-size font-weight font-style
    line-height text-anchor text-align dominant-baseline white-space margin padding paint-order r`.split(/\s+/);
  static #LEAST_WIDTH = 100;
  static #LEAST_HEIGHT = 60;
  static #LONGEST_SIDE = 1568;
  /** More than a reply can hold. The rest are only counted. */
  static #MOST = 8;
  static #STILL_MS = 200;
  static #ANIMATION_MS = 2500;

  /** @param {PageReader} reader @returns {Promise<Drawing[]>} */
  static async take({ shadowRoots, clock, deadline }) {
    const stacks = Drawings.#stacks([document, ...shadowRoots]);
    const end = Math.min(deadline, Date.now() + Drawings.#ANIMATION_MS);
    const copy = () => Promise.all(stacks.slice(0, Drawings.#MOST).map((stack) => Drawings.#copy(stack).catch(() => undefined)));
    let copies = await copy();
    // A chart that is still growing shows wrong values.
    while (copies.length && Date.now() < end) {
      const before = copies;
      await clock.sleep(Drawings.#STILL_MS);
      copies = await copy();
      if (copies.every((png, index) => png === before[index])) break;
    }
    return stacks.map(([element], index) => ({ label: Drawings.#label(element), png: copies[index] }));
  }

  /** Libraries draw one chart in layers, which lie on one another.
   * @param {(Document | ShadowRoot)[]} roots @returns {Element[][]} */
  static #stacks(roots) {
    const stacks = [];
    for (const element of roots.flatMap((root) => [...root.querySelectorAll(Drawings.#SELECTOR)])) {
      const box = element.getBoundingClientRect();
      const isLarge = box.width >= Drawings.#LEAST_WIDTH && box.height >= Drawings.#LEAST_HEIGHT;
      const isShown = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
      const isOnPage = box.right + scrollX > 0 || document.dir === "rtl";
      const isStandIn = element.localName === "img" && element.naturalWidth <= 1;
      if (!isLarge || !isShown || !isOnPage || isStandIn || element.closest(Drawings.#SURROUNDINGS)) continue;
      const under = stacks.at(-1)?.[0].getBoundingClientRect();
      const isLayer =
        under && box.left > under.left - 2 && box.right < under.right + 2 && box.top > under.top - 2 && box.bottom < under.bottom + 2;
      if (isLayer) stacks.at(-1).push(element);
      else stacks.push([element]);
    }
    return stacks;
  }

  /** Throws for a canvas that holds another site's pixels. @param {Element[]} layers @returns {Promise<string | undefined>} */
  static async #copy(layers) {
    const frame = layers[0].getBoundingClientRect();
    const sharpness = Math.max(1.5, (layers[0].naturalWidth ?? 0) / frame.width);
    const scale = Math.min(sharpness, Drawings.#LONGEST_SIDE / Math.max(frame.width, frame.height));
    const canvas = Object.assign(document.createElement("canvas"), { width: frame.width * scale, height: frame.height * scale });
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    for (const color of ["white", ...Drawings.#backgrounds(layers[0])]) {
      pen.fillStyle = color;
      pen.fillRect(0, 0, canvas.width, canvas.height);
    }
    pen.scale(scale, scale);
    for (const layer of layers) {
      const { left, top, width, height } = layer.getBoundingClientRect();
      const image = layer.localName === "svg" ? await Drawings.#imageOf(layer, width, height) : layer;
      pen.drawImage(image, left - frame.left, top - frame.top, width, height);
    }
    // WebGL clears its canvas once it is shown.
    const pixels = new Uint32Array(pen.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    return pixels.some((pixel) => pixel !== pixels[0]) ? canvas.toDataURL().split(",")[1] : undefined;
  }

  /** @param {Element} element @returns {string[]} the colours behind it, the farthest first */
  static #backgrounds(element) {
    const colors = [];
    for (let node = element; node; node = node.parentElement ?? node.getRootNode().host) {
      colors.unshift(getComputedStyle(node).backgroundColor);
    }
    return colors;
  }

  /** As an image, SVG runs no script and makes no request.
   * @param {SVGElement} svg @param {number} width @param {number} height @returns {Promise<HTMLImageElement>} */
  static #imageOf(svg, width, height) {
    // A document with no window loads nothing for the copy.
    const copy = document.implementation.createHTMLDocument().importNode(svg, true);
    const copies = [copy, ...copy.querySelectorAll("*")];
    [svg, ...svg.querySelectorAll("*")].forEach((original, index) => {
      // Libraries set names, such as `ct:value`, that XML refuses.
      for (const { name } of original.attributes) if (/^xmlns|:(?!href)/.test(name)) copies[index].removeAttribute(name);
      const style = getComputedStyle(original);
      // What `use` shows inherits its paint from there.
      if (original.closest("symbol, defs > g, defs > path")) return;
      for (const name of Drawings.#STYLES) copies[index].style?.setProperty(name, style.getPropertyValue(name));
    });
    Object.assign(copy.style, { width: `${width}px`, height: `${height}px`, maxWidth: "none", margin: "0", position: "static" });
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy).toWellFormed())}`;
    return new Promise((resolve, reject) => Object.assign(image, { onload: () => resolve(image), onerror: reject }));
  }

  /** @param {Element} element */
  static #label(element) {
    const caption = element.closest("figure")?.querySelector("figcaption") ?? element.querySelector(":scope > title");
    return (element.ariaLabel || element.alt || caption?.textContent || "").slice(0, 200).toWellFormed();
  }
}
