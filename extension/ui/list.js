/** The dashboard's list: the entries that match, fetched as the user scrolls. */

import { byId, call, reporting, say } from "./common.js";
import { listItem } from "./entry.js";

export class EntryList {
  #list = byId("entries");
  #search = { query: "", tag: "", offset: 0 };
  #hasMore = false;
  #selected = "";
  #end = new IntersectionObserver(
    reporting(async (sightings) => sightings.at(-1).isIntersecting && this.#hasMore && this.#load()),
    { root: byId("scroller"), rootMargin: "600px" },
  );

  /** @param {string} query @param {string} tag */
  async show(query, tag) {
    this.#search = { query, tag, offset: 0 };
    await this.#load(true);
  }

  /** @param {string} id @returns {?HTMLElement} */
  item(id) {
    return this.#list.querySelector(`[data-id="${CSS.escape(id)}"]`);
  }

  /** The selected entry, or else the first. @returns {?HTMLElement} */
  get current() {
    return this.item(this.#selected) ?? this.#list.firstElementChild;
  }

  /** Only the current entry is a tab stop; the arrow keys reach the others. @param {string} id */
  select(id) {
    this.#selected = id;
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#list.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    this.item(id)?.setAttribute("aria-current", "true");
    this.current?.firstChild.setAttribute("tabindex", "0");
  }

  /** @param {string} id */
  remove(id) {
    if (this.item(id)) this.#search.offset--;
    this.item(id)?.remove();
    this.#showEmpty();
  }

  async #load(isFirst = false) {
    const search = this.#search;
    this.#hasMore = false;
    const { entries, more } = await call("search", search);
    if (search !== this.#search) return;
    if (isFirst) {
      this.#list.replaceChildren();
      byId("scroller").scrollTop = 0;
    }
    // A page saved meanwhile pushes entries that are already shown into this batch.
    const fresh = entries.filter(({ id }) => !this.item(id));
    this.#list.append(...fresh.map((entry) => listItem(entry, search.query)));
    search.offset += entries.length;
    this.#hasMore = more;
    this.select(this.#selected);
    this.#showEmpty();
    this.#end.disconnect(); // observing anew reports an end that is still in view
    this.#end.observe(byId("list-end"));
  }

  #showEmpty() {
    byId("empty").hidden = this.#list.childElementCount > 0;
    byId("empty").textContent = say(this.#search.query || this.#search.tag ? "no_match" : "empty");
  }
}
