/* exported Visibility */

/**
 * What an element inherits from its ancestors, as far as being seen goes.
 * @typedef {object} View
 * @property {number} left the leftmost point, in the viewport's terms, that scrolling can reach
 * @property {number} top likewise
 * @property {boolean} scrollsSideways
 * @property {?{element: Element, style: CSSStyleDeclaration}} backdrop the nearest ancestor that paints a background
 * @property {boolean} opened whether it is inside something closed that a reader can open, and so not laid out
 * @property {boolean} openedInvisible whether that closed thing has `visibility: hidden`, which its content inherits
 */

/** Judges, from computed styles and layout, whether a reader could see something. It changes nothing. */
class Visibility {
  static #SMALLEST_FONT = 2;
  static #FAINTEST = 0.06;
  /** The least distance between two colours, summed over red, green and blue, that shows. */
  static #LEAST_CONTRAST = 24;
  /** Pixels. An offset this large is meant to put something off the screen. */
  static #FAR = 999;
  static #LARGEST_ICON = 48;

  #body = document.body;
  #root = document.documentElement;
  #faded;
  #isOnDark;
  /** @type {?{element: Element, box: DOMRect}[]} */
  #painters = null;
  /** @type {boolean | undefined} */
  #hasScript;

  /** @param {WeakSet<Element>} faded elements that were seen to fade in
   * @param {boolean} isOnDark whether this is a frame through which a dark page shows */
  constructor(faded, isOnDark) {
    this.#isOnDark = isOnDark;
    this.#faded = faded;
  }

  /** Whether the text around an element is light, as it is on a dark page. @param {Element} element */
  static isInDark(element) {
    return Visibility.parseColour(getComputedStyle(element).color)
      .slice(0, 3)
      .every((channel) => channel > 128);
  }

  static hasScript() {
    return document.querySelector('script:not([type*="json"]), [onload], [onerror], [onpageshow]') !== null;
  }

  /** @returns {View} */
  rootView() {
    const { direction, writingMode } = getComputedStyle(document.body ?? document.documentElement);
    const startsAtRight = direction === "rtl" || writingMode === "vertical-rl";
    const left = -scrollX - (startsAtRight ? document.documentElement.scrollWidth - innerWidth : 0);
    return { left, top: -scrollY, scrollsSideways: false, backdrop: null, opened: false, openedInvisible: false };
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {View} view @returns {View} that of its children */
  viewInside(element, style, view) {
    let inside = view;
    if (style.backgroundColor !== "rgba(0, 0, 0, 0)" || style.backgroundImage !== "none" || Visibility.#hasShadowFill(style)) {
      inside = { ...view, backdrop: { element, style } };
    }
    if (style.overflow === "visible" || element === document.documentElement) return inside;
    const startsAtEnd = style.direction === "rtl" || style.flexDirection.endsWith("reverse");
    return {
      ...inside,
      left: view.left - (startsAtEnd ? element.scrollWidth : element.scrollLeft),
      top: view.top - (startsAtEnd ? element.scrollHeight : element.scrollTop),
      scrollsSideways: view.scrollsSideways || (element !== document.body && /auto|scroll/.test(style.overflowX)),
    };
  }

  /** Whether the element and all that it holds are out of sight.
   * @param {Element} element @param {CSSStyleDeclaration} style @param {View} view */
  hides(element, style, view) {
    const { display, position } = style;
    if (display === "none" || display === "table-column") return true;
    if (display === "contents" || element === this.#body || element === this.#root) return false;
    if (style.opacity !== "1" && style.opacity < Visibility.#FAINTEST && !this.#fadesIn(element) && !this.#awaitsFadeIn(element, style)) return true;
    if (style.contentVisibility === "hidden" || /opacity\(0(\.0[0-5]\d*)?\)/.test(style.filter)) return true;
    const isOutOfFlow = position === "absolute" || position === "fixed";
    if (Visibility.#isClippedAway(element, style, isOutOfFlow)) return true;
    if (style.zoom < Visibility.#FAINTEST || /^\w+-gradient\((rgba\([^)]*, 0\)(, )?)+\)$/.test(style.maskImage)) return true;
    if (display !== "inline") {
      const containsPaint = /paint|strict|content/.test(style.contain);
      if ((containsPaint || style.overflow !== "visible") && Visibility.#isCollapsed(element, style, containsPaint)) return true;
    }
    if (view.opened) return Visibility.#isPlacedOffScreen(element);

    // Most of a page is runs of text, which cannot be transformed.
    const isRun = display === "inline" && element instanceof HTMLSpanElement;
    if (!isRun && style.backfaceVisibility === "hidden" && Visibility.#facesAway(element, style)) return true;
    const isTransformed = !isRun && (style.transform !== "none" || style.translate !== "none" || style.scale !== "none");
    if (!isTransformed && position === "static" && !/-|\d{4}px/.test(style.margin)) return false;
    return this.#isOutOfReach(element, style, view, isOutOfFlow, isTransformed);
  }

  /** Whether the element's own text is out of sight; its children may style theirs otherwise.
   * @param {Element} element @param {CSSStyleDeclaration} style @param {View} view that inside it */
  hidesText(element, style, view) {
    if (style.visibility !== "visible" && !view.openedInvisible) return true;
    if (parseFloat(style.fontSize) < Visibility.#SMALLEST_FONT) return true;
    if (style.webkitTextSecurity !== "none") return true; // a secret, shown as dots
    if (style.textIndent !== "0px" && Visibility.#isIndentedAway(element, style)) return true;
    if (element instanceof SVGElement) {
      if (Visibility.#isOutsideIcon(element)) return true;
      return (/^none|^rgba.*, 0\)$/.test(style.fill) || style.fillOpacity < Visibility.#FAINTEST) && style.stroke === "none";
    }
    return this.#blendsIntoBackground(element, style, view);
  }

  /** An icon cut from a larger design may keep that design's text, beyond its own edges. A larger drawing may be panned.
   * @param {SVGElement} text */
  static #isOutsideIcon(text) {
    const icon = text.ownerSVGElement;
    if (!icon?.clientWidth || Math.max(icon.clientWidth, icon.clientHeight) > Visibility.#LARGEST_ICON) return false;
    const [frame, box] = [icon.getBoundingClientRect(), text.getBoundingClientRect()];
    const isOutside = box.right <= frame.left || box.left >= frame.right || box.bottom <= frame.top || box.top >= frame.bottom;
    return isOutside && getComputedStyle(icon).overflow !== "visible";
  }

  /** With no layout to go by, whether its styles would keep it out of sight once its panel is opened.
   * @param {Element} element */
  static #isPlacedOffScreen(element) {
    const styles = element.computedStyleMap();
    const pixels = (/** @type {string} */ name) => parseFloat(styles.get(name));
    const isPlaced = String(styles.get("position")) !== "static";
    return (
      ["left", "top", "margin-left"].some((name) => pixels(name) <= -Visibility.#FAR) ||
      (isPlaced && ["left", "right", "bottom"].some((name) => pixels(name) > 3 * Visibility.#FAR)) ||
      /scale[XY]?\(0[,)]|translate\w*\([^)]*-\d{4,}px/.test(styles.get("transform"))
    );
  }

  /** Whether it is placed wholly outside a box that cuts off what overflows and cannot be scrolled.
   * @param {HTMLElement} element an absolutely positioned one @param {DOMRect} box */
  static #isCutOff({ offsetParent: holder }, { left, top, bottom }) {
    if (!holder) return false;
    const cuts = (/** @type {string} */ overflow) => overflow === "hidden" || overflow === "clip";
    if (holder === document.body) {
      const isPastEdge = left + scrollX >= innerWidth;
      return isPastEdge && [holder, document.documentElement].some((root) => cuts(getComputedStyle(root).overflowX));
    }
    if ((left >= innerWidth - 1 || top >= innerHeight - 1) && Visibility.#isPinned(holder)) return true;
    // More children would be the slides of a carousel, or the rows of a list; a picture's height is unknown.
    if (holder.childElementCount > 1 || holder.scrollTop || !cuts(getComputedStyle(holder).overflowY)) return false;
    const frame = holder.getBoundingClientRect();
    return bottom > top && (bottom <= frame.top || top >= frame.bottom + Visibility.#FAR / 5);
  }

  /** Whether it is in a fixed box in which nothing scrolls or clips, so that what lies off the screen stays there.
   * @param {Element} element */
  static #isPinned(element) {
    for (let node = element; node; node = node.parentElement) {
      const { position, overflow, transform } = getComputedStyle(node);
      if (overflow !== "visible" || transform !== "none") return false; // a script may scroll by either
      if (position === "fixed") return !node.offsetParent;
    }
    return false;
  }

  /** Whether it is rotated to face away. The back of a flip card, in a 3D scene, does not count: a reader can turn it.
   * @param {Element} element @param {CSSStyleDeclaration} style */
  static #facesAway({ parentElement }, { transform }) {
    const isInScene = parentElement && getComputedStyle(parentElement).transformStyle === "preserve-3d";
    return !isInScene && new DOMMatrixReadOnly(transform).m33 < 0;
  }

  /** Whether a transparent element is waiting for a script to fade it in: it is in the flow, and is either
   * slightly offset or has the attribute of a scroll-animation library.
   * @param {Element} element @param {CSSStyleDeclaration} style */
  #awaitsFadeIn(element, { position, transform, pointerEvents }) {
    if ((position !== "static" && position !== "relative") || pointerEvents === "none") return false;
    if (!(this.#hasScript ??= Visibility.hasScript())) return false;
    const { e: right, f: down } = new DOMMatrixReadOnly(transform);
    const offset = Math.hypot(right, down);
    return (
      (offset > 0 && offset <= Visibility.#FAR / 5) || element.matches("[data-aos], [data-w-id], [data-sal], [data-scroll]")
    );
  }

  /** @param {Element} element */
  #fadesIn(element) {
    const shows = (/** @type {Animation} */ { effect }) =>
      effect.getKeyframes().some(({ opacity, computedOffset }) => computedOffset > 0 && opacity > 0.5);
    return this.#faded.has(element) || element.getAnimations().some(shows);
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {boolean} isOutOfFlow */
  static #isClippedAway(element, style, isOutOfFlow) {
    if (isOutOfFlow && style.clip !== "auto") {
      const [top, right, bottom, left] = style.clip.slice("rect(".length).split(",").map(parseFloat);
      if (right - left <= 1 || bottom - top <= 1) return true;
    }
    const { clipPath } = style;
    if (clipPath === "none") return false;
    const [, shape, values = ""] = /^(\w+)\((.*?)( round .*| at .*)?\)/.exec(clipPath) ?? [];
    if (shape === "circle" || shape === "ellipse") return values.split(" ").some((radius) => parseFloat(radius) === 0);
    if (shape === "polygon") {
      const points = values.split(", ").map((point) => point.split(" ").map(parseFloat));
      return [0, 1].some((axis) => points.every((point) => point[axis] === points[0][axis]));
    }
    if (shape === "path") return (values.match(/[\d.]+/g) ?? []).every((number) => number <= 1);
    if (shape !== "inset") return false;
    const [top, right = top, bottom = top, left = right] = values.split(" ");
    const share = (/** @type {string} */ inset, /** @type {number} */ size) =>
      parseFloat(inset) / (inset.endsWith("%") ? 100 : size);
    const { width, height } = element.getBoundingClientRect();
    return share(top, height) + share(bottom, height) >= 1 || share(left, width) + share(right, width) >= 1;
  }

  /** @param {Element} element one that clips its content @param {CSSStyleDeclaration} style @param {boolean} containsPaint */
  static #isCollapsed(element, style, containsPaint) {
    const isShut = (/** @type {string} */ overflow, /** @type {string[]} */ sizes, /** @type {string[]} */ paddings) =>
      (containsPaint || overflow !== "visible") &&
      sizes.some((size) => parseFloat(size) <= 1) &&
      paddings.every((padding) => !(parseFloat(padding) > 8));
    // A table sizes its cells itself, so only a width that it has laid out counts: `max-width: 0` just allows an ellipsis.
    if (style.display === "table-cell") {
      return isShut(style.overflowX, [style.width], [style.paddingLeft, style.paddingRight]) && element.checkVisibility();
    }
    return (
      isShut(style.overflowY, [style.height, style.maxHeight], [style.paddingTop, style.paddingBottom]) ||
      isShut(style.overflowX, [style.width, style.maxWidth], [style.paddingLeft, style.paddingRight])
    );
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {View} view @param {boolean} isOutOfFlow @param {boolean} isTransformed */
  #isOutOfReach(element, style, view, isOutOfFlow, isTransformed) {
    const box = element.getBoundingClientRect();
    const { left, right, top, bottom, width, height } = box;
    const isShrunk = (/** @type {number} */ shown, /** @type {number} */ laidOut) =>
      laidOut > 0 && shown < laidOut / 10;
    if (isTransformed && (isShrunk(width, element.offsetWidth) || isShrunk(height, element.offsetHeight))) {
      return !this.#fadesIn(element);
    }
    // A box of no size may only anchor content that overflows it.
    const [slackX, slackY] = [width ? 0 : Visibility.#FAR / 2, height ? 0 : Visibility.#FAR / 2];
    if (!width && !height && !left && !top) return false;
    // A carousel's track is moved out of sight, and its slides overflow back into it.
    const isTrack = isTransformed && element.childElementCount > 1;
    if (right + slackX <= view.left && !(isTrack && left + element.scrollWidth > view.left)) return true;
    if (bottom + slackY <= view.top && !(isTrack && top + element.scrollHeight > view.top)) return true;
    // A margin can stretch a box so far that only its empty end is in view.
    if (left + parseFloat(style.paddingLeft) < view.left - Visibility.#FAR && parseFloat(style.marginLeft) < -Visibility.#FAR) {
      if (element.childElementCount < 2) return true; // more would be the slides of a carousel
    }
    if (!innerWidth) return false;
    if (style.position === "fixed" && !element.offsetParent) {
      return left - slackX >= visualViewport.width - 1 || top - slackY >= visualViewport.height - 1;
    }
    if (style.position === "absolute" && !view.scrollsSideways && Visibility.#isCutOff(element, box)) return true;
    const isShifted =
      isOutOfFlow || isTransformed || [style.left, style.marginLeft].some((offset) => parseFloat(offset) > Visibility.#FAR);
    if (isShifted && !view.scrollsSideways && left + scrollX > innerWidth + Visibility.#FAR) return true;
    const { body } = document;
    return (
      isOutOfFlow &&
      element.offsetParent === body &&
      body.offsetHeight > 0 &&
      top + scrollY > Math.max(body.offsetHeight, innerHeight) + 5 * Visibility.#FAR
    );
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style */
  static #isIndentedAway(element, style) {
    const indent = parseFloat(style.textIndent);
    if (style.textIndent.endsWith("%")) return Math.abs(indent) >= 100;
    return (
      Math.abs(indent) >= Visibility.#FAR ||
      (style.overflowX !== "visible" && element.clientWidth > 0 && Math.abs(indent) >= element.clientWidth)
    );
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {View} view */
  #blendsIntoBackground(element, style, { backdrop }) {
    const ink = Visibility.parseColour(style.webkitTextFillColor);
    const behind = backdrop?.style;
    const isClear = ink[3] < Visibility.#FAINTEST;
    if (!isClear) {
      const paper = behind ? Visibility.parseColour(behind.backgroundColor) : [255, 255, 255, 1];
      if (Visibility.#contrast(ink, paper) >= Visibility.#LEAST_CONTRAST || paper[3] < 0.9) return false;
      if (behind && Visibility.#hasShadowFill(behind)) return false;
      // With no background, the canvas shows, which in a dark scheme is not white.
      if (behind ? behind.backgroundImage !== "none" : this.#isCanvasDark(style)) return false;
    }
    if (
      style.textShadow !== "none" ||
      (!isClear && style.mixBlendMode !== "normal") ||
      parseFloat(style.webkitTextStrokeWidth) > 0
    ) {
      return false;
    }
    return isClear ? !behind?.backgroundClip.includes("text") : !this.#hasPaintBehind(element, backdrop?.element, ink);
  }

  /** Whether a wide inner shadow does the work of a background. @param {CSSStyleDeclaration} style */
  static #hasShadowFill({ boxShadow }) {
    return /\d{3}px inset/.test(boxShadow) && !boxShadow.startsWith("rgba(0, 0, 0, 0)");
  }

  /** @param {CSSStyleDeclaration} style */
  #isCanvasDark({ colorScheme }) {
    if (!colorScheme.includes("dark")) return this.#isOnDark;
    return !colorScheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches;
  }

  /** Whether something other than an ancestor's background lies under the text, as under a hero's title.
   * @param {Element} element @param {?Element} backdrop @param {number[]} ink the text's colour */
  #hasPaintBehind(element, backdrop, ink) {
    const paints = (/** @type {CSSStyleDeclaration} */ style) =>
      style.backgroundImage !== "none" || style.backgroundColor !== "rgba(0, 0, 0, 0)";
    for (let node = element; node && node !== backdrop?.parentElement; node = node.parentElement) {
      const covers = (/** @type {CSSStyleDeclaration} */ style) =>
        style.content !== "none" && style.position === "absolute" && paints(style);
      if (covers(getComputedStyle(node, "::before")) || covers(getComputedStyle(node, "::after"))) return true;
      // Images are not loaded, so their size says nothing of what they would cover.
      const holder = node.parentElement;
      if (
        holder !== document.body &&
        getComputedStyle(node).position === "absolute" &&
        holder?.querySelector("img, video")
      ) {
        return true;
      }
    }
    this.#painters ??= [...document.querySelectorAll("body *")]
      .filter((other) => other instanceof SVGGeometryElement || /^(img|image|use|video|canvas)$/.test(other.localName) || paints(getComputedStyle(other)))
      .map((other) => ({ element: other, box: other.getBoundingClientRect() }));
    const { x, y, width, height } = element.getBoundingClientRect();
    const [middleX, middleY] = [x + width / 2, y + height / 2];
    return this.#painters.some(
      ({ element: other, box }) =>
        box.left < middleX &&
        middleX < box.right &&
        box.top < middleY &&
        middleY < box.bottom &&
        !other.contains(element) &&
        !element.contains(other) &&
        (!(other instanceof SVGGeometryElement) || Visibility.#setsOff(other, new DOMPoint(middleX, middleY), ink)),
    );
  }

  /** Whether a drawing's shape fills this point with a colour against which the ink shows.
   * @param {SVGGeometryElement} shape @param {DOMPoint} point in the viewport @param {number[]} ink */
  static #setsOff(shape, point, ink) {
    const { fill, fillOpacity } = getComputedStyle(shape);
    if (fill === "none" || !shape.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
    if (!shape.isPointInFill(point.matrixTransform(shape.getScreenCTM().inverse()))) return false;
    if (fill.startsWith("url")) return true;
    const paper = Visibility.parseColour(fill);
    return Visibility.#contrast(ink, paper) * paper[3] * fillOpacity >= Visibility.#LEAST_CONTRAST;
  }

  /** @param {number[]} ink @param {number[]} paper */
  static #contrast(ink, paper) {
    return Math.abs(ink[0] - paper[0]) + Math.abs(ink[1] - paper[1]) + Math.abs(ink[2] - paper[2]);
  }

  /** @type {Map<string, number[]>} */
  static #colours = new Map();

  /** @param {string} colour a computed one @returns {number[]} red, green and blue to 255, and alpha to 1 */
  static parseColour(colour) {
    if (!Visibility.#colours.has(colour)) {
      let channels = colour.match(/[\d.]+/g)?.map(Number) ?? [];
      if (!colour.startsWith("rgb")) {
        const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
        channels = [...canvas.getImageData(0, 0, 1, 1).data].map((value, index) => (index === 3 ? value / 255 : value));
      }
      Visibility.#colours.set(colour, [...channels, 1]);
    }
    return Visibility.#colours.get(colour);
  }
}
