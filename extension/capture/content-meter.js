/* exported ContentMeter */

/** Measures, during a capture, whether the page shows content or only says that content is coming. */
class ContentMeter {
  /** Where a piece of text stands, which sets how much it counts as content. */
  static PROSE = 1;
  static #LABEL = 0.25;
  static NAVIGATION = 0;

  static #NAVIGATION_TAGS = /^(nav|header|footer|aside|dialog|menu)$/;
  static #NAVIGATION_NAMES =
    "nav|navbar|navigation|menu|menubar|sidebar|topbar|toolbar|header|footer|banner|contentinfo|complementary|dialog|cookie-\\w+";
  static #NAVIGATION_NAME = new RegExp(`^(${ContentMeter.#NAVIGATION_NAMES})$`, "i");
  /** The first of a list. Reading `classList` would make an object for every element. */
  static #NAVIGATION_CLASS = new RegExp(`^\\s*(${ContentMeter.#NAVIGATION_NAMES})(\\s|$)`, "i");
  static #LABEL_TAGS = /^(a|button|label|select|h[1-6]|th)$/;
  static #SPINNER_NAME =
    /(^|[\s_-])(spinner|skeleton|shimmer|(pre)?loader|loading|throbber|placeholder-(glow|wave)|animate-(spin|pulse))($|[\s_-])/i;
  static #NOT_A_SPINNER = /\b(has|no|not|lazy|image|img|nested)[ _-]\w+|\w+[ _-](done|complete|finished)\b/gi;
  static #WAITING = new RegExp(
    VOCABULARY.waitingSentences.join("|").replaceAll("WORD", `(?:${VOCABULARY.waitingWords.join("|")})`),
    "iu",
  );
  static #CHECKING =
    /checking (your browser|if the|the site)|just a moment|verif(y|ying) (that )?you|not a (ro)?bot|(be|being) redirected|ddos|security check/i;
  /** With fewer characters of content than this, a page is "thin". */
  static #SOME = 20;
  /** With fewer than this, a page that shows a spinner is "blank". */
  static #ENOUGH = 70;
  static #LONGEST_INTERSTITIAL = 600;

  /** Characters of visible text. */
  length = 0;
  hasSpinner = false;
  hasMedia = false;
  /** Whether the content has a named, empty block, as a page keeps for what is still to come. */
  hasNamedEmptyBlock = false;
  /** Whether it has anything empty, named or not, that a widget could fill. */
  hasEmptyBlock = false;
  #content = 0;
  #opening = "";
  /** The content and spinners of the region that should hold the page's substance, if it has one.
   * @type {?{content: number, hasSpinner: boolean}} */
  #main = null;
  #spinners = 0;

  /** @returns {"blank" | "thin" | "interstitial" | "content"} */
  get state() {
    if (this.length < ContentMeter.#LONGEST_INTERSTITIAL && ContentMeter.#CHECKING.test(this.#opening)) return "interstitial";
    const main = this.#main;
    if (this.hasSpinner && (this.#content < ContentMeter.#ENOUGH || (main?.hasSpinner && main.content < ContentMeter.#SOME))) {
      return "blank";
    }
    if (this.#content >= ContentMeter.#SOME && main?.content !== 0) return "content";
    if (this.hasMedia) return "thin";
    if (main) return this.#content >= ContentMeter.#SOME || main.content > 0 ? "thin" : "blank";
    const isShell = this.#content === 0 && this.hasNamedEmptyBlock && this.length < ContentMeter.#LONGEST_INTERSTITIAL;
    return this.length > 0 && !isShell ? "thin" : "blank";
  }

  get hasContent() {
    return this.#content >= ContentMeter.#SOME;
  }

  get isOnlySpinner() {
    return (
      this.hasSpinner &&
      (this.#content < ContentMeter.#SOME / 2 || Boolean(this.#main?.hasSpinner && this.#main.content < ContentMeter.#SOME / 2))
    );
  }

  /** @param {Element} element @param {number} weight that of its parent's text @returns {number} that of its own */
  weightInside(element, weight) {
    const tag = element.localName;
    if (ContentMeter.#isMain(element)) return ContentMeter.PROSE;
    if (weight === ContentMeter.NAVIGATION || tag === "body") return weight;
    const isNamed = (/** @type {string} */ name) => ContentMeter.#NAVIGATION_NAME.test(element.getAttribute(name) ?? "");
    const isClassed = () => ContentMeter.#NAVIGATION_CLASS.test(element.getAttribute("class") ?? "");
    if (ContentMeter.#NAVIGATION_TAGS.test(tag) || (element.hasAttributes() && (isNamed("role") || isNamed("id") || isClassed()))) {
      return ContentMeter.NAVIGATION;
    }
    return ContentMeter.#LABEL_TAGS.test(tag) ? ContentMeter.#LABEL : weight;
  }

  /** @param {string} text trimmed and not empty @param {Element} parent @param {number} weight */
  addText(text, parent, weight) {
    if (this.length < ContentMeter.#LONGEST_INTERSTITIAL) this.#opening += ` ${text}`;
    this.length += text.length;
    const isNotice =
      ContentMeter.isWaiting(text) && !parent.closest("pre, code, a, nav, option, table:not(:has(td:only-child))");
    // A lone word may be a heading or a term in running text.
    const standsAlone = () =>
      /[.…]$/.test(text) ||
      (this.#content < ContentMeter.#SOME && parent.textContent.trim() === text) ||
      parent.localName === "div";
    if (isNotice && standsAlone()) this.#spin(weight);
    // A character of Chinese or Japanese says about as much as three of English.
    else this.#content += weight * text.length * (text.charCodeAt(0) > 0x2e80 ? 3 : 1);
  }

  /** Whether it only says that content is coming. @param {string} text */
  static isWaiting(text) {
    // "Preparing (0)" counts the records in that state.
    return text.length < 90 && ContentMeter.#WAITING.test(text) && !/\p{L} ?\(\d+\)$/u.test(text);
  }

  /** @returns {number[]} the counts as an element begins, to pass to `leave` when it ends */
  mark() {
    return [this.length, this.#content, this.#spinners];
  }

  /** Whether text has been added since, and no spinner. @param {number[]} mark */
  gainedOnlyText([length, , spinners]) {
    return this.length > length && this.#spinners === spinners;
  }

  /** @param {Element} element a visible one @param {CSSStyleDeclaration} style @param {number} weight @param {number[]} mark */
  leave(element, style, weight, [length, content, spinners]) {
    if (
      this.length - length < 40 &&
      style.visibility === "visible" &&
      ContentMeter.#isSpinner(element, style, this.length === length)
    ) {
      this.#spin(weight);
    } else if (element.ariaBusy === "true" && weight) this.#spin(weight);
    if (weight && /^(img|canvas|video|embed|object|input|textarea)$/.test(element.localName)) this.hasMedia = true;
    const isEmpty = weight && this.length === length && !element.firstElementChild;
    if (isEmpty && /-|^(div|section|article|ul|ol|tbody|table)$/.test(element.localName)) {
      this.hasEmptyBlock = true;
      if (element.id) this.hasNamedEmptyBlock = true;
    }
    if (!ContentMeter.#isMain(element)) return;
    const region = { content: this.#content - content, hasSpinner: this.#spinners > spinners };
    // An app's root element holds its menus too, so a `main` inside it is preferred.
    if (!this.#main || (element.matches("main, [role=main]") && region.content > this.#main.content)) {
      this.#main = region;
    }
  }

  /** A frame's text is judged where it is read; here it only shows that the page is not empty.
   * @param {number} weight */
  addFrame(weight) {
    this.hasMedia = true;
    this.#content += weight;
  }

  /** @param {number} weight */
  #spin(weight) {
    if (weight === ContentMeter.NAVIGATION && this.#content >= ContentMeter.#SOME) return;
    this.hasSpinner = true;
    this.#spinners++;
  }

  /** @param {Element} element */
  static #isMain(element) {
    const tag = element.localName;
    if (tag === "main" || tag === "app-root") return true;
    return element.hasAttributes() && (element.role === "main" || /^(root|app|__next|__nuxt)$/.test(element.getAttribute("id") ?? ""));
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {boolean} isTextless */
  static #isSpinner(element, style, isTextless) {
    const tag = element.localName;
    if (tag === "progress") return element.position < 0;
    if (element.role === "progressbar") return !element.hasAttribute("aria-valuenow");
    if (/^(a|button|input|img)$/.test(tag)) return tag === "img" && /spinner|loader/i.test(element.className);
    const id = element.getAttribute("id");
    const isNamed =
      ContentMeter.#namesSpinner(`${tag} ${element.getAttribute("class")}`) ||
      (id && ContentMeter.#namesSpinner(id) && !ContentMeter.#isPlace(element, id)) ||
      (isTextless && ContentMeter.#WAITING.test(element.ariaLabel ?? ""));
    const turns = () =>
      /spin|rot|load|shimmer|skel/i.test(style.animationName) && style.animationIterationCount === "infinite";
    if (!isNamed && !(isTextless && turns())) return false;
    if (isTextless && ContentMeter.#isStillIcon(element.closest("[role=img]"))) return false;
    // A table's wrapper may be named for the sign that it shows at times. Filled cells mean that it has loaded.
    if (!isTextless && [...element.querySelectorAll("td:not(:only-child)")].some((cell) => cell.textContent.trim())) return false;
    // A spinner's container may stay behind, empty and with no height.
    return !isTextless || element.getBoundingClientRect().height > 0;
  }

  /** One component may draw either a spinner or a select's arrow, under the same names. @param {?Element} icon */
  static #isStillIcon(icon) {
    if (!icon?.querySelector("svg") || icon.querySelector("img, animate, animateTransform")) return false;
    return !(icon.parentElement ?? icon).getAnimations({ subtree: true }).length;
  }

  /** @param {string} names */
  static #namesSpinner(names) {
    if (!/spin|skel|shim|load|throb|placeh|pulse/i.test(names)) return false; // as most names, at little cost
    return ContentMeter.#SPINNER_NAME.test(names.replace(/([a-z])([A-Z])/g, "$1 $2").replace(ContentMeter.#NOT_A_SPINNER, ""));
  }

  /** Whether its id is there to be linked to, as in a manual's entry on a loader. @param {Element} element @param {string} id */
  static #isPlace(element, id) {
    const isLabel = element.matches("span:empty:not([class]):has(+ :is(h1, h2, h3, h4, h5, h6))") && !element.offsetWidth;
    return isLabel || element.querySelector(`a[href="#${CSS.escape(id)}"]`) !== null;
  }
}
