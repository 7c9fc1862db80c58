/** The reading view's ways to a place in the text: the search's matches, and the pages of a PDF. */

import { byId, say } from "./common.js";
import { PAGE_MARK } from "./markdown.js";
import { matchesIn, NOTHING_SOUGHT } from "./marks.js";

export class Places {
  #view;
  #matches = matchesIn("", NOTHING_SOUGHT);
  #current = -1;
  /** @type {{number: number, offset: number}[]} */
  #pages = [];

  /** @param {import("./text-view.js").TextView} view */
  constructor(view) {
    this.#view = view;
  }

  /** @param {string} markdown */
  findPages(markdown) {
    const marks = markdown.matchAll(new RegExp(PAGE_MARK, "gm"));
    this.#pages = [...marks].map((mark) => ({ number: Number(mark[1]), offset: mark.index }));
    const [min, max] = [this.#pages[0]?.number, this.#pages.at(-1)?.number];
    byId("pages").hidden = this.#pages.length < 2;
    Object.assign(byId("page-number"), { min, max, value: "" });
    byId("last-page").textContent = `/ ${max}`;
  }

  /** A page with no mark, such as one beyond the last, leads to the nearest. @param {number} wanted */
  goToPage(wanted) {
    const { number, offset } = this.#pages.find((page) => page.number >= wanted) ?? this.#pages.at(-1);
    byId("page-number").value = number;
    this.#view.reach(offset, () => byId("text").querySelector(`[data-page="${number}"]`))?.scrollIntoView();
  }

  /** @param {string} markdown @param {import("./marks.js").Sought} sought */
  findMatches(markdown, sought) {
    const { marks } = sought;
    const seen = marks.length ? this.#view.seen : "";
    this.#matches = matchesIn(seen ?? markdown, sought, seen === null);
    this.#current = -1;
    byId("matches").hidden = !marks.length;
    byId("previous-match").disabled = byId("next-match").disabled = !this.#matches.offsets.length;
    byId("match-number").textContent = say("no_match_in_text");
    this.goToMatch(0);
  }

  /** @param {number} step from the current match or, at first, from the best */
  goToMatch(step) {
    const { offsets, best, isAll } = this.#matches;
    if (!offsets.length) return;
    const at = (this.#current = ((this.#current < 0 ? best : this.#current) + step + offsets.length) % offsets.length);
    byId("match-number").textContent = say("match_number", at + 1, offsets.length) + (isAll ? "" : "+");
    const view = this.#view;
    const drawn = () => view.ranges[at - offsets.findIndex((offset) => offset >= view.start)];
    const match = view.reach(offsets[at], drawn) ?? view.ranges.at(-1);
    if (!match) return;
    CSS.highlights.set("current-match", new Highlight(match));
    bringIntoView(match);
  }
}

/** @param {StaticRange} match */
function bringIntoView({ startContainer: node, startOffset, endOffset }) {
  const range = new Range();
  range.setStart(node, startOffset);
  range.setEnd(node, endOffset);
  const [place, frame] = [range.getBoundingClientRect(), byId("reader").getBoundingClientRect()];
  if (place.top < byId("toolbar").getBoundingClientRect().bottom || place.bottom > frame.bottom - 40) {
    byId("reader").scrollTop += place.top - frame.top - frame.height / 3;
  }
  const wide = node.parentElement.closest("pre, .table");
  if (wide) wide.scrollLeft += place.left - wide.getBoundingClientRect().left - wide.clientWidth / 2;
}
