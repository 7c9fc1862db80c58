/* exported Capture */

/**
 * The document as a reader sees it, in HTML, with shadow roots in place. It only reads, so it is
 * safe on a user's own tab. Frames are left as numbered slots, for the caller to fill.
 */
class Capture {
  static #SKIPPED = new Set(
    "head style template noscript noembed noframes datalist link defs symbol path desc".split(" "),
  );
  /** Their children are fallbacks, which a browser does not show. */
  static #OPAQUE = new Set(["canvas", "video", "audio", "meter", "progress"]);
  static #RENAMED = new Map([
    ["frameset", "div"],
    ["xmp", "pre"],
    ["plaintext", "pre"],
    ["listing", "pre"],
  ]);
  static #HEAD =
    'title, base[href], meta[name], meta[property], meta[itemprop], link[rel]:not([rel~="stylesheet" i], [rel*="pre" i], [rel*="icon" i])';
  static #SMALLEST_FRAME = 10;
  static #LONGEST_BADGE = 20;
  /** Deeper elements, which only a script can make, are written as plain text so that the stack cannot overflow. */
  static #DEEPEST = 600;
  /** Text on which no mark of its element depends, as one does on a line break, a number or a capital. */
  static #PLAIN_TEXT = /^ ?[^\sA-Z\d$€£].{0,35}$/;

  meter = new ContentMeter();
  /** Visible frames, in the order of their slots. @type {HTMLIFrameElement[]} */
  frames = [];
  /** @type {ShadowRoot[]} */
  shadowRoots = [];
  /** Elements that scroll up and down, the page itself aside. @type {Element[]} */
  scrollers = [];
  /** Scrollers that keep room for rows or columns that they have not drawn. @type {Element[]} */
  hollows = [];
  /** Grids that have not drawn all of their cells. @type {Grid[]} */
  partialGrids = [];
  /** Elements whose text may stand for a closed branch of a data viewer. @type {Set<Element>} */
  branchMarks = new Set();
  /** What stands for an element in place of a widget's reader. @type {Map<Element, WidgetReading>} */
  readings;
  /** Header lines that say what the page has and the capture lacks. @type {Set<string>} */
  notes = new Set();
  /** Knows the closed elements that were captured, since a reader could open them. */
  openable = new Openable();
  /** Elements that were written from elsewhere: by a widget's reader, or as `expand` saw them. @type {Set<Element>} */
  replaced = new Set();
  /** Hidden elements that were left out, whose links may be asked for. @type {Element[]} */
  unseen = [];
  /** Whether the time ran out before the end of the page. */
  isCutShort = false;

  #visibility;
  /** Only while the page is written, since it may change between one row and the next. @type {?Styles} */
  #styles = null;
  /** Likewise. @type {?Cutoff} */
  #cutoff = null;
  /** Likewise. @type {?DrawnTables} */
  #tables = null;
  #rows;
  /** The lists and grids that were gathered by scrolling. @type {Element[]} */
  #gathered;
  #expanded;
  /** Elements that a reader of widgets.js may want. @type {Set<Element>} */
  #widgets = new Set();
  /** For each shared style, how a `span` with plain text was written. Highlighted code is mostly made of these.
   * @type {Map<CSSStyleDeclaration, {start: string, outerWeight: number, weight: number}>} */
  #runs = new Map();
  #depth = 0;
  #absolute = window !== top;
  /** @type {string[]} */
  #parts = [];

  /**
   * @param {object} [known] what was learned by watching the page
   * @param {WeakSet<Element>} [known.faded] elements that were seen to fade in
   * @param {Map<Element, string>} [known.rows] the whole content of each list that shows only some of its rows
   * @param {Map<Element, WidgetReading>} [known.readings] each grid that was gathered by scrolling
   * @param {boolean} [known.isOnDark] whether this is a frame in a dark page
   * @param {Pick<Expander, "replacements" | "folds">} [known.expanded] what clicks showed, and later took away
   */
  constructor({ faded = new WeakSet(), rows = new Map(), readings = new Map(), isOnDark = false, expanded } = {}) {
    this.#visibility = new Visibility(faded, isOnDark);
    this.#rows = rows;
    this.readings = new Map(readings);
    this.#gathered = [...rows.keys(), ...readings.keys()];
    this.#expanded = expanded;
  }

  /** @param {number} index of `frames` @returns {string} the frame's placeholder, which a page's escaped text cannot imitate */
  static slot(index) {
    return `<!--frame ${index}-->`;
  }

  /** @param {string} html a capture @param {string[]} fillings in the order of its frames */
  static fillSlots(html, fillings) {
    return html.replace(/<!--frame (\d+)-->/g, (_, index) => fillings[index] ?? "");
  }

  /** @param {HTMLIFrameElement} frame @returns {string} what stands for it if it was not read */
  static unread(frame) {
    return frame.src.startsWith("http") ? `<iframe${Markup.attributes(frame, true)}></iframe>` : "";
  }

  /** @param {Cutoff} [cutoff] @returns {string} a whole document for the top frame, and the body's content for another */
  page(cutoff = new Cutoff(Infinity)) {
    const root = document.documentElement;
    if (!root) return "";
    this.#findWidgets(document);
    const view = this.#visibility.viewInside(root, getComputedStyle(root), this.#visibility.rootView());
    [this.#styles, this.#cutoff, this.#tables] = [new Styles(), cutoff, new DrawnTables(cutoff)];
    const written = this.#write(() => this.#children(root, getComputedStyle(root), view, ContentMeter.PROSE));
    const body = Secrets.withoutKeys(written, [document, ...this.shadowRoots]);
    this.#styles = this.#cutoff = this.#tables = null;
    this.isCutShort = cutoff.isReached;
    const lack = cutoff.lack() || Undrawn.lack(this, this.#gathered);
    if (lack) this.notes.add(Capture.notRead(lack));
    if (this.#absolute) return body;
    return `<!doctype html><html${Markup.attributes(root, false)}><head>${this.#head()}</head>${body}</html>`;
  }

  /** @param {string} what the page has and the reply lacks, and how to get it */
  static notRead(what) {
    return `Not read: ${what}`;
  }

  /** @param {Element} element one row of a list, which may lie anywhere */
  row(element) {
    this.#findWidgets(element);
    const view = { ...this.#visibility.rootView(), left: -Infinity, top: -Infinity, scrollsSideways: true };
    for (let node = element.parentElement; node && !view.backdrop; node = node.parentElement) {
      view.backdrop = this.#visibility.viewInside(node, getComputedStyle(node), view).backdrop;
    }
    return this.#write(() =>
      this.#element(element, getComputedStyle(element.parentElement ?? element), view, ContentMeter.PROSE),
    );
  }

  /** @param {() => void} writer */
  #write(writer) {
    // A widget's reader may ask for a row in the middle of a capture.
    const outer = this.#parts;
    const parts = (this.#parts = []);
    try {
      writer();
    } finally {
      this.#parts = outer;
    }
    return parts.join("").toWellFormed();
  }

  /** @param {Document | ShadowRoot | Element} root */
  #findWidgets(root) {
    for (const element of Widgets.within(root)) this.#widgets.add(element);
  }

  /** @param {Element} element @param {number} weight @returns {boolean} whether its reader has written it */
  #widget(element, weight) {
    const { html, notRead } = this.readings.get(element) ?? Widgets.read(element, this) ?? {};
    if (notRead && weight !== ContentMeter.NAVIGATION) this.notes.add(Capture.notRead(notRead));
    if (html !== undefined) this.#replace(element, html, weight);
    return html !== undefined;
  }

  /** @param {Element} element @param {string} html @param {number} weight */
  #replace(element, html, weight) {
    this.replaced.add(element);
    // The mark keeps it in the main content. The id and class keep it within a selector's reach.
    const names = ["id", "class"].map((name) => Markup.attribute(name, element.getAttribute(name) ?? "")).join("");
    if (html) this.#parts.push(`<div data-web2md-widget${names}>${html}</div>`);
    if (html) this.meter.addText(html, element, weight);
  }

  /** An accordion closes one section as it opens the next, and may drop its content.
   * @param {Element} element a toggle, or a heading around one @param {number} weight */
  #reopen(element, weight) {
    const isWrapped = (/** @type {Element} */ toggle) => /^h[1-6]$/.test(toggle.parentElement?.localName);
    const toggle = [element, ...element.children].find(
      (node) => this.#expanded.folds.has(node) && isWrapped(node) === (node !== element),
    );
    if (toggle?.ariaExpanded !== "false") return;
    const { regions, html } = this.#expanded.folds.get(toggle);
    for (const region of regions) this.replaced.add(region);
    this.#parts.push(`<div>${html}</div>`);
    this.meter.addText(html, element, weight);
  }

  #head() {
    return this.#write(() => {
      for (const element of document.head?.querySelectorAll(`${Capture.#HEAD}, script`) ?? []) {
        const tag = element.localName;
        if (tag === "script") this.#script(element);
        else if (tag === "title") this.#parts.push(`<title>${Markup.text(element.textContent)}</title>`);
        else if (tag === "base") this.#parts.push(`<base${Markup.attribute("href", document.baseURI)}>`);
        else if (!/csrf|xsrf|token|nonce|secret/i.test(element.name ?? "")) {
          this.#parts.push(`<${tag}${Markup.attributes(element, false)}>`);
        }
      }
    });
  }

  /** @param {Element} script */
  #script(script) {
    const type = script.getAttribute("type") ?? "";
    const isData = /^application\/ld\+json/i.test(type) && !this.#absolute;
    if (!isData && !/^math\/tex/i.test(type)) return;
    const source = isData
      ? script.textContent.replaceAll("<", "\\u003c")
      : script.textContent.replace(/<(?=[/!])/g, "< ");
    this.#parts.push(`<script${Markup.attribute("type", type)}>${source}</script>`);
  }

  /** @param {Element} element @param {CSSStyleDeclaration} outer @param {View} view @param {number} weight */
  #element(element, outer, view, weight) {
    const tag = element.localName;
    if (tag === "script") return this.#script(element);
    if (tag === "meta") {
      return void (element.hasAttribute("itemprop") && this.#parts.push(`<meta${Markup.attributes(element, false)}>`));
    }
    if (Capture.#SKIPPED.has(tag) || (tag === "title" && element instanceof HTMLElement)) return;
    if (tag === "title") return void this.#parts.push(`<title>${Markup.text(element.textContent)}</title>`); // an icon's name
    if (tag === "source") return void this.#parts.push(`<source${Markup.attributes(element, this.#absolute)}>`);
    const kept = this.#expanded?.replacements.get(element);
    if (kept !== undefined) return this.#replace(element, kept, weight);
    if (this.#expanded?.folds.size && this.replaced.has(element)) return;

    const root = Styles.shadowOf(element);
    const style = this.#styles?.of(element, outer, Boolean(root)) ?? getComputedStyle(element);
    const isHidden = this.#visibility.hides(element, style, view);
    const isInvisible = style.visibility !== "visible" && !view.openedInvisible;
    if (isHidden || isInvisible) {
      if (Openable.isFormulaSource(element)) return this.#formula(element);
      const field = DrawnFields.markup(element);
      if (field) return void this.#parts.push(field);
      if (Capture.#mayBePanel(element) && this.openable.has(element)) {
        if (tag === "span") this.#parts.push(" "); // or a footnote would run into its number
        view = { ...view, opened: true, openedInvisible: view.openedInvisible || isInvisible };
      } else {
        const lack = weight !== ContentMeter.NAVIGATION && this.openable.lack(element);
        if (lack) this.notes.add(Capture.notRead(lack));
        const isLeftOut = isHidden || !element.firstElementChild;
        if (isLeftOut || tag === "a") this.unseen.push(element);
        if (isLeftOut) return;
      }
    }
    if ((this.#widgets.has(element) || this.readings.has(element)) && this.#widget(element, weight)) return;
    if (tag === "math") return this.#formula(element);
    if (tag === "iframe" || tag === "frame") return this.#frame(element, view, weight);
    const text = tag === "span" && !view.opened ? this.#plainText(element) : "";
    if (text && this.#repeatRun(element, text, style, view, weight)) return;

    const name = this.#nameOf(element);
    const { attribute, gap } =
      element instanceof HTMLElement ? Markup.layout(element, style, outer) : { attribute: Markup.iconColor(element, style), gap: "" };
    const isSlot = tag === "slot" && element.getRootNode() !== document;
    const marks = attribute + Capture.#decoration(element, style) + (root ? DrawnFields.stateOf(element, root) : "");
    const start = `${gap}<${name}${Markup.attributes(element, this.#absolute)}${marks}>`;
    if (!isSlot) this.#parts.push(start.includes(" aria-checked=") ? start + DrawnFields.inCell(element) : start);

    const mark = this.meter.mark();
    const inside = this.#visibility.viewInside(element, style, view);
    const outerWeight = weight;
    weight = this.meter.weightInside(element, weight);
    if (style.overflow !== "visible") {
      if (/auto|scroll/.test(style.overflowY) && element.scrollHeight > element.clientHeight + 50) this.scrollers.push(element);
      if (weight !== ContentMeter.NAVIGATION && Undrawn.isHollow(element)) this.hollows.push(element);
    }
    if (!root) this.#tables?.look(element, style);
    this.#depth++;
    this.#content(element, style, inside, weight, root);
    this.#depth--;
    if (!view.opened) this.meter.leave(element, style, weight, mark);
    if (!isSlot && !Markup.VOID.has(tag)) this.#parts.push(`</${name}>${gap}`);
    if (this.#expanded?.folds.size) this.#reopen(element, weight);
    const isRun = text && style.display === "inline" && /^<span( class="[^"]*")?>$/.test(start) && element.ariaHidden === null;
    if (isRun && this.meter.gainedOnlyText(mark) && !Markup.isIconFont(style)) this.#runs.set(style, { start, outerWeight, weight });
  }

  /** A hidden field holds a value for the page's own use, or measures text. A few hidden words within a button are its
   * other label, or a badge that is switched off. @param {Element} hidden */
  static #mayBePanel(hidden) {
    if (hidden.localName === "input" || hidden.localName === "textarea") return false;
    return !hidden.parentElement?.closest("button") || hidden.textContent.trim().length > Capture.#LONGEST_BADGE;
  }

  /** @param {Element} element @returns {string} its text, if that is plain and is all that it holds */
  #plainText(element) {
    const node = element.firstChild;
    if (node?.nodeType !== Node.TEXT_NODE || node.nextSibling || this.#rows.has(element)) return "";
    const { data } = node;
    return Capture.#PLAIN_TEXT.test(data) ? data : "";
  }

  /** @param {Element} element @param {string} text @param {CSSStyleDeclaration} style @param {View} view @param {number} weight
   * @returns {boolean} whether it could be written like an earlier one of its kind */
  #repeatRun(element, text, style, view, weight) {
    const run = this.#runs.get(style);
    if (run?.outerWeight !== weight) return false;
    if (this.#visibility.hidesText(element, style, this.#visibility.viewInside(element, style, view))) return false;
    this.#parts.push(`${run.start}${Markup.text(text)}</span>`);
    this.#noteWords(text.trim(), element, run.weight);
    return true;
  }

  /** @param {string} words @param {Element} element their parent @param {number} weight */
  #noteWords(words, element, weight) {
    this.meter.addText(words, element, weight);
    if (Branches.MARK.test(words)) this.branchMarks.add(element);
  }

  /** @param {Element} element */
  #nameOf(element) {
    const tag = element.localName;
    if ((tag === "body" || tag === "frameset") && element === document.body) return this.#absolute ? "div" : "body";
    return (
      Capture.#RENAMED.get(tag) ?? (/^[a-z][\w:.-]*$/i.test(tag) && tag !== "body" && tag !== "html" ? tag : "span")
    );
  }

  /** `aria-hidden` stays on icons and on the drawing of a formula. Elsewhere it marks text that is
   * plain to see: a page behind a dialog, or the visible copy of a label for screen readers.
   * @param {Element} element @param {CSSStyleDeclaration} style */
  static #decoration(element, style) {
    if (element.getAttribute("aria-hidden") !== "true") return "";
    const isDecoration =
      /icon|symbols|awesome/i.test(style.fontFamily) ||
      /katex|mathjax|mjx|mwe-math/i.test(`${element.localName} ${element.getAttribute("class")}`) ||
      (!/[\p{L}\p{N}]/u.test(element.textContent) && !element.querySelector("img, iframe, :not(svg *, svg, i, span)"));
    return isDecoration ? ' aria-hidden="true"' : "";
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {View} view @param {number} weight
   * @param {?ShadowRoot} root its own */
  #content(element, style, view, weight, root) {
    const tag = element.localName;
    if (this.#rows.has(element)) {
      this.#parts.push(this.#rows.get(element));
      this.meter.addText(this.#rows.get(element), element, weight);
    } else if (this.#depth > Capture.#DEEPEST) {
      this.#parts.push(Markup.text(element.innerText ?? ""));
    } else if (tag === "textarea") {
      const text = element.value && Secrets.isIn(element) ? Secrets.MARK : element.value;
      if (!this.#visibility.hidesText(element, style, view)) this.#parts.push(Markup.text(text));
    } else if (Markup.isLigature(element, style)) {
      this.#parts.push(`<span class="material-icons">${element.textContent}</span>`);
    } else if (Capture.#OPAQUE.has(tag)) {
      for (const source of element.querySelectorAll("source")) this.#element(source, style, view, weight);
    } else {
      // A parser drops a line break that comes first in a `pre`.
      if (tag === "pre" && element.firstChild?.nodeValue?.startsWith("\n")) this.#parts.push("\n");
      this.#children(element, style, tag === "details" && !element.open ? { ...view, opened: true } : view, weight, root);
    }
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {View} view @param {number} weight
   * @param {?ShadowRoot} [root] its own */
  #children(element, style, view, weight, root) {
    let showsText;
    if (root) this.shadowRoots.push(root);
    if (root) this.#findWidgets(root);
    const assigned = Capture.#assigned(element)?.values();
    let node = assigned ? assigned.next().value : (root ?? element).firstChild;
    for (; node; node = assigned ? assigned.next().value : node.nextSibling) {
      if (this.#cutoff?.stopsAt(node)) return;
      const type = node.nodeType;
      if (type === Node.ELEMENT_NODE) {
        const at = this.#parts.length;
        this.#element(node, style, view, weight);
        const place = this.#parts.length > at && this.#tables?.places.get(node);
        if (place) this.#parts[at] = this.#parts[at].replace(/<[^\s>!]+/, `$& data-web2md-cell="${place}"`);
      } else if (type === Node.TEXT_NODE || type === Node.CDATA_SECTION_NODE) {
        const { data } = node;
        const words = data.trim();
        if (words && !(showsText ??= !this.#visibility.hidesText(element, style, view))) continue;
        this.#parts.push(Markup.text(data));
        if (words) this.#noteWords(words, element, weight);
      }
    }
  }

  /** @param {Element} element @returns {Node[]} what is shown inside it */
  static composed(element) {
    return Capture.#assigned(element) ?? [...(Styles.shadowOf(element) ?? element).childNodes];
  }

  /** @param {Element} element @returns {?Node[]} what a slot shows in place of its own children */
  static #assigned(element) {
    const assigned = element.localName === "slot" ? element.assignedNodes?.() : null;
    return assigned?.length ? assigned : null;
  }

  /** MathML hides its TeX annotation by design, so it is written whole. @param {Node} node */
  #formula(node) {
    if (node.nodeType === Node.TEXT_NODE) {
      this.#parts.push(Markup.text(node.data));
      this.meter.length += node.data.length;
    } else if (node.nodeType === Node.ELEMENT_NODE && !/^(script|style|mphantom)$/.test(node.localName)) {
      if (node.localName === "mtext" && getComputedStyle(node).display === "none") return;
      const name = this.#nameOf(node);
      this.#parts.push(`<${name}${Markup.attributes(node, this.#absolute)}>`);
      for (const child of node.childNodes) this.#formula(child);
      this.#parts.push(`</${name}>`);
    }
  }

  /** @param {HTMLIFrameElement} frame @param {View} view @param {number} weight */
  #frame(frame, view, weight) {
    const { width, height } = frame.getBoundingClientRect();
    if (!view.opened && Math.min(width, height) < Capture.#SMALLEST_FRAME) return;
    this.meter.addFrame(weight);
    // A PDF, bare or in PDF.js, is a file to fetch and not a page to wait for, unless it has no address.
    if (/^http.*(\.pdf($|[?#])|viewer\.html\?file=(?!(blob|data)(:|%3A)|#|$))/i.test(frame.src)) {
      return void this.#parts.push(`<embed type="application/pdf"${Markup.attribute("src", frame.src)}>`);
    }
    this.#parts.push(Capture.slot(this.frames.push(frame) - 1));
  }
}
