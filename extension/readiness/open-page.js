/* exported OpenPage */

/**
 * @typedef {object} Slot a visible frame
 * @property {number} index among the window's frames, or -1 in a shadow root
 * @property {string} src its web address, or ""
 * @property {string} size
 * @property {boolean} hasFocus
 * @property {string} start the tag that opens its content
 * @property {string} unread what stands for it if it is not read
 *
 * @typedef {object} Seen one document: a page has `html`, a text file `text`, and any other file neither
 * @property {string} url
 * @property {number} status
 * @property {string} type
 * @property {boolean} isLoading
 * @property {string[]} notes
 * @property {string} [html]
 * @property {Slot[]} [slots]
 * @property {string} [text]
 * @property {string} [textAsHtml]
 * @property {string} [state] as in content-meter.js
 * @property {string} [selection]
 */

/** A document in the user's own tab, as it is now: nothing is waited for, scrolled or changed. */
class OpenPage {
  static #FEWEST_ROWS = 3;
  /** The tab is frozen for its user meanwhile. */
  static #CAPTURE_MS = 6000;
  static #LAZY_NAME = /lazy|defer|sentinel|infinite|load-?more|placeholder|skeleton/i;
  static #SURROUNDINGS = "nav, footer, aside, [role=navigation], [role=contentinfo], [role=complementary]";
  /** An empty block this tall is room kept for something. */
  static #LEAST_ROOM = 150;
  static #BY_URL = "Read the page by its URL, which scrolls it.";

  /** @returns {Seen} */
  static read() {
    // The status is that of the address first loaded, which an app may have left since.
    const [loaded] = performance.getEntriesByType("navigation");
    const isSamePage = loaded?.name.split("#")[0] === location.href.split("#")[0];
    const facts = {
      url: location.href,
      status: (isSamePage && loaded.responseStatus) || 200,
      type: document.contentType,
      isLoading: document.readyState === "loading",
      notes: [],
    };
    if (/html/.test(facts.type)) return { ...facts, ...OpenPage.#page() };
    const text = document.querySelector("body > pre")?.textContent.toWellFormed();
    if (text === undefined) return facts;
    const textAsHtml = window === top ? undefined : `<pre>\n${Markup.text(text)}</pre>`;
    return { ...facts, text, textAsHtml, state: "content", selection: getSelection().toString().toWellFormed() };
  }

  /** The bytes that one of the browser's viewers shows, from the cache if they are there.
   * @param {number} most @returns {Promise<?{base64?: string, isTooLarge?: boolean}>} */
  static async file(most) {
    const response = await fetch(location.origin + location.pathname + location.search, { mode: "same-origin", cache: "force-cache" });
    if (Number(response.headers.get("content-length")) > most) return { isTooLarge: true };
    // A link that works once, or the answer to a form, gives something else the second time.
    const blob = await response.blob();
    const isPdf = document.contentType === "application/pdf";
    const isSame = isPdf ? (await blob.slice(0, 1024).text()).includes("%PDF-") : blob.type.startsWith(document.contentType);
    if (!response.ok || !isSame) return null;
    if (blob.size > most) return { isTooLarge: true };
    const reader = new FileReader();
    await new Promise((resolve) => Object.assign(reader, { onloadend: resolve }).readAsDataURL(blob));
    return { base64: reader.result.split(",").pop() };
  }

  static #page() {
    const cutoff = new Cutoff(Date.now() + OpenPage.#CAPTURE_MS);
    const elements = OpenPage.#within(document);
    const rows = new Map();
    const capture = new Capture({ rows });
    // Innermost first, since a row may hold a list of its own.
    for (const holder of elements.toReversed()) {
      const inOrder = OpenPage.#recycledRows(holder);
      if (inOrder) rows.set(holder, inOrder.map((row) => capture.row(row)).join(""));
    }
    const html = capture.page(cutoff);
    const { meter } = capture;
    const focused = OpenPage.#focused();
    const selected = OpenPage.#selection(focused, capture, html).trim().toWellFormed();
    const selection = selected && Secrets.withoutKeys(selected, [document, ...capture.shadowRoots]);
    // An editor keeps its selection to itself, and shows the browser only the lines near the cursor.
    if (selection && focused?.closest(CodeMarks.EDITORS)) {
      capture.notes.add("A code editor may hand over only some lines of a selection.");
    }
    return {
      html,
      slots: capture.frames.map((frame) => OpenPage.#slot(frame, frame === focused)),
      notes: [...capture.notes, ...OpenPage.#closed(capture), ...OpenPage.#stillToCome(capture, elements)],
      state: meter.isOnlySpinner ? "blank" : meter.state,
      selection,
    };
  }

  /** @param {Element} element */
  static #shadowOf(element) {
    return element instanceof HTMLElement ? chrome.dom.openOrClosedShadowRoot(element) : null;
  }

  /** @param {Document | ShadowRoot} root @param {Element[]} [found]
   * @returns {Element[]} through shadow roots, each before what it holds */
  static #within(root, found = []) {
    for (const element of root.querySelectorAll("*")) {
      found.push(element);
      const shadow = Styles.shadowOf(element);
      if (shadow) OpenPage.#within(shadow, found);
    }
    return found;
  }

  /** A list that reuses its rows places each by its style, and leaves them in any order in the markup.
   * @param {Element} holder @returns {?Element[]} as they are seen, if that differs */
  static #recycledRows(holder) {
    if (holder.childElementCount < OpenPage.#FEWEST_ROWS || !(holder instanceof HTMLElement)) return null;
    const isPlaced = (/** @type {Element} */ row) => {
      const { position, transform, translate, order } = getComputedStyle(row);
      return position === "absolute" || transform !== "none" || translate !== "none" || order !== "0";
    };
    const { children } = holder;
    if (!isPlaced(children[children.length >> 1]) || Undrawn.hasOwnText(holder) || OpenPage.#shadowOf(holder)) return null;
    const rows = [...children].map((row) => ({ row, box: row.getBoundingClientRect() })).filter(({ box }) => box.height);
    if (rows.filter(({ row }) => isPlaced(row)).length < Math.max(OpenPage.#FEWEST_ROWS, rows.length * 0.8)) return null;
    // Lines in two columns, or the boxes of a diagram, are placed too, and their markup has the better order.
    const boxes = rows.filter(({ row }) => row.textContent.trim()).map(({ box }) => box);
    if (!["left", "right", "width"].some((side) => boxes.every((box) => Math.abs(box[side] - boxes[0][side]) < 2))) return null;
    const sorted = rows.toSorted((a, b) => Math.round(a.box.top - b.box.top));
    const seen = sorted.slice(OpenPage.#parked(sorted.map(({ box }) => box), holder)).map(({ row }) => row);
    // A child with no height may still show something, and keeps its place.
    const movable = new Set(rows.map(({ row }) => row));
    const next = seen.values();
    const inOrder = [...children].map((child) => (movable.has(child) ? next.next().value : child));
    return inOrder.some((row, n) => row !== children[n]) ? inOrder.filter(Boolean) : null;
  }

  /** Spare rows lie in one pile, far above their list, with their old text still in them.
   * @param {DOMRect[]} boxes from the top down @param {Element} holder @returns {number} how many they are */
  static #parked(boxes, holder) {
    const count = boxes.findIndex(({ top }) => top > boxes[0].top + 1);
    const start = Math.min(holder.getBoundingClientRect().top - holder.scrollTop, boxes[count]?.top);
    return boxes[0].bottom < Math.min(0, start - innerHeight) ? count : 0;
  }

  /** @param {HTMLIFrameElement} frame @param {boolean} hasFocus @returns {Slot} */
  static #slot(frame, hasFocus) {
    const src = frame.src.startsWith("http") && !frame.srcdoc ? frame.src : "";
    return {
      index: Array.from({ length: window.length }, (_, n) => window[n]).indexOf(frame.contentWindow),
      src,
      size: `${frame.clientWidth}x${frame.clientHeight}`,
      hasFocus,
      start: `<div${Markup.attribute("data-frame", src)}>`,
      unread: Capture.unread(frame),
    };
  }

  /** @param {Capture} capture @returns {string[]} */
  static #closed(capture) {
    const { all } = new Controls(capture);
    const note = `content that loads on a click (${Controls.describe(all)}). Ask the user to open it, or read the URL with expand.`;
    return all.length ? [Capture.notRead(note)] : [];
  }

  /** @param {Capture} capture @param {Element[]} elements @returns {string[]} notes on what waiting or scrolling may bring */
  static #stillToCome({ meter, scrollers, notes }, elements) {
    if (document.readyState !== "complete" || meter.hasSpinner) {
      return [Capture.notRead(`what the page has yet to load. Ask again. ${OpenPage.#BY_URL}`)];
    }
    const goesOn = (/** @type {?Element} */ each) => each?.scrollHeight > each?.scrollTop + each?.clientHeight + 50;
    if (![document.scrollingElement, ...scrollers].some(goesOn)) return [];
    if ([...notes].some((note) => note.endsWith(OpenPage.#BY_URL))) return [];
    if (elements.some(OpenPage.#awaitsScrolling)) {
      return [Capture.notRead(`parts that seem to load only when they are scrolled to. ${OpenPage.#BY_URL}`)];
    }
    return ["The tab was not scrolled, so anything that it loads only further down is not here."];
  }

  /** @param {Element} element */
  static #awaitsScrolling(element) {
    if (element.role === "feed") return true;
    if (element.firstElementChild || !/-|^(div|section|article|ul|li)$/.test(element.localName)) return false;
    if (element.textContent.trim() || OpenPage.#shadowOf(element)) return false;
    const { top, width, height } = element.getBoundingClientRect();
    if (top < innerHeight || !width || element.closest(`${OpenPage.#SURROUNDINGS}, ${CodeMarks.EDITORS}`)) return false;
    if (OpenPage.#LAZY_NAME.test(`${element.id} ${element.className} ${element.getAttributeNames()}`)) return true;
    const { backgroundImage, position } = getComputedStyle(element);
    return height >= OpenPage.#LEAST_ROOM && backgroundImage === "none" && position !== "absolute";
  }

  /** @returns {?Element} through shadow roots */
  static #focused() {
    let element = document.activeElement;
    for (let inner = element; inner; inner = OpenPage.#shadowOf(inner)?.activeElement) element = inner;
    return element;
  }

  /** @param {?Element} focused @param {Capture} capture @param {string} html */
  static #selection(focused, { shadowRoots }, html) {
    const isField = focused?.matches("input, textarea");
    // The document's selection would give a field's text too.
    if (isField && Secrets.isIn(focused)) return "";
    const inField = isField && focused.value.slice(focused.selectionStart, focused.selectionEnd ?? 0);
    if (inField) return inField;
    const selection = [document, ...shadowRoots].map((root) => root.getSelection()).find((each) => each?.toString());
    return selection ? OpenPage.#withoutConcealed(selection, html) : "";
  }

  /** A selection takes in text that the page conceals, which the capture has left out.
   * @param {Selection} selection @param {string} html */
  static #withoutConcealed(selection, html) {
    let [text, reached] = [selection.toString(), 0];
    const range = selection.getRangeAt(0);
    const walker = document.createTreeWalker(range.commonAncestorContainer, NodeFilter.SHOW_TEXT);
    for (let node = walker.root; node; node = walker.nextNode()) {
      const written = node instanceof Text && Markup.text(node.data.trim());
      // Text that is not laid out is in no selection, and each search for it would go through the whole page.
      const parent = written && node.parentElement;
      if (parent && !parent.checkVisibility() && getComputedStyle(parent).display !== "contents") continue;
      if (!written || !range.intersectsNode(node)) continue;
      const at = html.indexOf(written, reached);
      if (at >= 0) reached = at;
      else if (!html.includes(written)) {
        const words = OpenPage.#spellings(node, range).find((each) => text.includes(each)) ?? "";
        // The last node may be cut so short that its words occur earlier too.
        const start = node === range.endContainer ? text.lastIndexOf(words) : text.indexOf(words);
        text = text.slice(0, start) + text.slice(start + words.length);
      }
    }
    return text;
  }

  /** @param {Text} node @param {Range} range @returns {string[]} how its selected part may read in the selection's text */
  static #spellings(node, range) {
    const part = new Range();
    part.setStart(node, node === range.startContainer ? range.startOffset : 0);
    part.setEnd(node, node === range.endContainer ? range.endOffset : node.length);
    if (!part.getClientRects().length) return [];
    const { textTransform } = getComputedStyle(node.parentElement ?? node.parentNode.host);
    const words = part.toString().trim();
    const styled = {
      uppercase: words.toUpperCase(),
      lowercase: words.toLowerCase(),
      capitalize: words.replace(/(?<![\p{L}\p{N}'’_])\p{L}/gu, (letter) => letter.toUpperCase()),
    }[textTransform];
    return [styled ?? words, (styled ?? words).replace(/\s+/g, " ")];
  }
}
