/** A page's text with the search's words highlighted. A long one is drawn only from where the user goes, as they scroll. */

import { byId } from "./common.js";
import { drawMarkdown } from "./markdown.js";
import { patternOf } from "./marks.js";

const CHARS_AT_ONCE = 100_000;
/** A place further on than this is not reached by drawing all that comes before it. */
const REACH = 300_000;
const MOST_STEPS = 30;
const LEAD = 3000;
const FENCES = /^ {0,3}(`{3,}|~{3,})(.*)$/gm;
const TABLE_HEAD = /^\|.*\n\|[-|: ]+\n/;

export class TextView {
  #markdown = "";
  #url = "";
  /** Where in the Markdown the drawing begins. */
  start = 0;
  /** The matches that have been drawn, in order. @type {StaticRange[]} */
  ranges = [];
  /** @type {?Generator<number>} */
  #drawing = null;
  #drawn = 0;
  #isAllDrawn = false;
  /** @type {?RegExp} */
  #pattern = null;
  /** It stands on the last text that has been looked through for matches. @type {TreeWalker} */
  #walker;
  #end = new IntersectionObserver((sightings) => sightings.at(-1).isIntersecting && this.#drawMore(), {
    root: byId("reader"),
    rootMargin: "3000px",
  });

  /** @param {string} markdown @param {string} url what its links are relative to */
  show(markdown, url) {
    this.#url = url;
    this.#markdown = markdown;
    // "auto" looks for the first letter at each insertion, which takes quadratic time in a table of figures.
    byId("text").dir = /\p{L}/u.test(markdown.slice(0, 1000)) ? "auto" : "ltr";
    this.#drawFrom(0);
  }

  /** Puts the whole text in place of its opening, which looks the same. @param {string} markdown */
  complete(markdown) {
    const [drawn, top] = [this.#drawn, byId("reader").scrollTop];
    this.show(markdown, this.#url);
    while (this.#drawn < drawn && this.#drawMore());
    byId("reader").scrollTop = top;
  }

  /** @param {string[]} marks */
  highlight(marks) {
    this.#pattern = marks.length ? patternOf(marks) : null;
    this.#highlightAnew();
  }

  /** The text as it is seen, if all of it is drawn. @returns {?string} */
  get seen() {
    if (!this.#isAllDrawn) return null;
    const walker = document.createTreeWalker(byId("text"), NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode.data);
    return texts.join("\n");
  }

  /** Draws until `find` gives something. @template T @param {number} offset of that in the Markdown
   * @param {() => ?T} find @returns {?T} */
  reach(offset, find) {
    if (offset < this.start || (offset > this.start + REACH && !find())) this.#drawFrom(offset);
    for (let steps = 0; !find() && steps < MOST_STEPS && this.#drawMore(); ) steps++;
    return find();
  }

  /** Draws from the top, since headings of one name are numbered from there, until the place has text below it.
   * @param {string} selector @returns {Promise<HTMLElement | null | undefined>} undefined if the user has moved on */
  async drawTo(selector) {
    if (this.start) this.#drawFrom(0);
    const drawing = this.#drawing;
    const find = () => byId("text").querySelector(selector);
    while (!find() && this.#drawMore()) {
      await new Promise((resolve) => setTimeout(resolve));
      if (drawing !== this.#drawing) return undefined;
    }
    const place = find();
    if (place && byId("text-end").getBoundingClientRect().top - place.getBoundingClientRect().top < innerHeight) {
      this.#drawMore();
    }
    return place;
  }

  showEarlier() {
    this.#drawFrom(this.start - CHARS_AT_ONCE);
    byId("body").scrollIntoView();
  }

  /** @param {number} offset */
  #drawFrom(offset) {
    const { start, opening } = entranceBefore(this.#markdown, offset);
    this.start = start;
    this.#drawn = 0;
    byId("earlier").hidden = !start;
    byId("text").replaceChildren();
    this.#highlightAnew();
    this.#drawing = drawMarkdown(opening + this.#markdown.slice(start), byId("text"), this.#url, this.#markdown);
    this.#drawMore();
  }

  /** @returns {boolean} whether there is more */
  #drawMore() {
    this.#end.disconnect();
    let step;
    for (const goal = this.#drawn + CHARS_AT_ONCE; this.#drawn < goal && !(step = this.#drawing.next()).done; ) {
      this.#drawn += step.value;
    }
    this.#highlightMore();
    this.#isAllDrawn = step.done && !this.start;
    if (!step.done) this.#end.observe(byId("text-end"));
    return !step.done;
  }

  #highlightAnew() {
    this.ranges = [];
    this.#walker = document.createTreeWalker(byId("text"), NodeFilter.SHOW_TEXT);
    CSS.highlights.clear();
    CSS.highlights.set("match", new Highlight());
    this.#highlightMore();
  }

  #highlightMore() {
    for (let node; this.#pattern && (node = this.#walker.nextNode()); ) {
      for (const { index, 0: word } of node.data.matchAll(this.#pattern)) {
        const ends = { startContainer: node, endContainer: node, startOffset: index, endOffset: index + word.length };
        this.ranges.push(new StaticRange(ends));
        CSS.highlights.get("match").add(this.ranges.at(-1));
      }
    }
  }
}

/** A place a little before the offset to draw from, and the lines that reopen the code or table that it is in.
 * @param {string} markdown @param {number} offset @returns {{start: number, opening: string}} */
function entranceBefore(markdown, offset) {
  if (offset < 2 * LEAD) return { start: 0, opening: "" };
  const near = markdown.slice(offset - 2 * LEAD, offset - LEAD / 2);
  const cut = [/\n\n(?=\S)/, /\n(?=\S)/, /[\s。]/].map((mark) => mark.exec(near)).find(Boolean);
  const start = offset - 2 * LEAD + (cut ? cut.index + cut[0].length : 0);
  const before = markdown.slice(0, start);
  let fence = "";
  for (const [, mark, rest] of before.matchAll(FENCES)) {
    if (!fence) fence = rest.includes("`") ? "" : mark;
    else if (mark.startsWith(fence) && !rest.trim()) fence = "";
  }
  const block = before.slice(before.lastIndexOf("\n\n") + 1).trimStart();
  return { start, opening: fence ? `${fence}\n` : (TABLE_HEAD.exec(block)?.[0] ?? "") };
}
