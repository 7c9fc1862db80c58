/** The dashboard's list: the entries that match, fetched as the user scrolls. */

import { byId, call, reporting, say } from "./common.js";
import { listItem } from "./entry.js";

export class EntryList {
  #list = byId("entries");
  #search = { query: "", tag: "", offset: 0 };
  #hasMore = false;
  #selected = "";
  /** Loads and deletions take turns, since a deletion moves the offset of the next load. */
  #turn = Promise.resolve();
  #end = new IntersectionObserver(
    reporting(async (sightings) => sightings.at(-1).isIntersecting && this.#inTurn(() => this.#load())),
    { root: byId("scroller"), rootMargin: "600px" },
  );

  /** @param {string} query @param {string} tag */
  async show(query, tag) {
    const search = (this.#search = { query, tag, offset: 0 });
    await this.#inTurn(() => search === this.#search && this.#load(true));
  }

  /** Waits until the list shows all that has been asked of it. */
  settled() {
    return this.#turn;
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

  /** @param {string} id @returns {Promise<?Element>} the entry that takes its place */
  delete(id) {
    return this.#inTurn(async () => {
      await call("delete", { id }).catch((error) => {
        if (error.code !== "unknown_page") throw error; // else it was already deleted, elsewhere
      });
      const item = this.item(id);
      if (!item) return null;
      const neighbour = item.nextElementSibling ?? item.previousElementSibling;
      this.#search.offset = Math.max(0, this.#search.offset - 1);
      item.remove();
      this.select(this.#selected);
      this.#showEmpty();
      return neighbour;
    });
  }

  /** @template T @param {() => T | Promise<T>} work @returns {Promise<T>} */
  #inTurn(work) {
    const outcome = this.#turn.then(work);
    this.#turn = outcome.catch(() => {}); // its caller reports the failure
    return outcome;
  }

  async #load(isFirst = false) {
    const search = this.#search;
    if (!isFirst && !(this.#hasMore && search.offset)) return;
    const { entries, more } = await call("search", search);
    if (search !== this.#search) return;
    if (isFirst) {
      // Removing the focused entry would lose the focus, and the arrow keys would stop working.
      if (this.#list.contains(document.activeElement)) byId("search").focus();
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
