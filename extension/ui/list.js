/** The dashboard's list: the entries and crawls that match, fetched as the user scrolls. */

import { byId, call, say } from "./common.js";
import { crawlItem, listItem } from "./entry.js";
import { loading } from "./problems.js";

const AT_ONCE = 40;

/** @typedef {{query: string, tag: string, crawl: string}} Search */

export class EntryList {
  /** The host's last answer, with the number of matches and the crawl that is open. */
  found = null;
  #list = byId("entries");
  /** @type {Search} */
  #search = { query: "", tag: "", crawl: "" };
  /** The search whose rows are on show. @type {?Search} */
  #shown = null;
  /** How many entries have been asked for. */
  #length = 0;
  #selected = "";
  /** The row that each item was drawn from. @type {WeakMap<Element, object>} */
  #rows = new WeakMap();
  /** Loads and deletions take turns, since a deletion moves the offset of the next load. */
  #turn = Promise.resolve();
  #extendInTurn = loading(() => this.#inTurn(() => this.#extend()));
  #end = new IntersectionObserver((sightings) => sightings.at(-1).isIntersecting && this.#extendInTurn(), {
    root: byId("scroller"),
    rootMargin: "600px",
  });

  /** @param {Search} search */
  show(search) {
    this.#search = search;
    return this.#inTurn(() => search === this.#search && this.#load());
  }

  /** Loads as much as is on show again, keeping the scroll and the focus.
   * @param {() => unknown} [change] to the history, made first */
  refresh(change) {
    return this.#inTurn(async () => {
      await change?.();
      await this.#load();
    });
  }

  /** Waits until the list shows all that has been asked of it. */
  settled() {
    return this.#turn;
  }

  /** @param {string} id of an entry, or a crawl's address @returns {?HTMLElement} */
  item(id) {
    return this.#list.querySelector(`[data-id="${CSS.escape(id)}"]`);
  }

  /** @param {string} id @returns {any} */
  row(id) {
    return this.#rows.get(this.item(id));
  }

  /** The selected item, or else the first. @returns {?HTMLElement} */
  get current() {
    return this.item(this.#selected) ?? this.#list.firstElementChild;
  }

  /** Only the current item and its tags are tab stops; the arrow keys reach the others. @param {string} id */
  select(id) {
    this.#selected = id;
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.item(id)?.setAttribute("aria-current", "true");
    for (const button of this.#list.querySelectorAll('button:not([tabindex="-1"])')) button.tabIndex = -1;
    for (const button of this.current?.querySelectorAll("button") ?? []) button.tabIndex = 0;
  }

  /** @param {() => unknown} work */
  #inTurn(work) {
    const outcome = this.#turn.then(work);
    this.#turn = outcome.catch(() => {}); // its caller reports the failure
    return outcome;
  }

  async #load() {
    const search = this.#search;
    const isNew = search !== this.#shown;
    // Pages that were saved meanwhile must not push those in view off the end.
    const limit = isNew ? AT_ONCE : this.#length;
    let found = await call("search", { ...search, offset: 0, limit });
    const growth = isNew || !byId("scroller").scrollTop ? 0 : found.total - this.found.total;
    if (growth > 0 && found.next) found = await call("search", { ...search, offset: 0, limit: limit + growth });
    if (search !== this.#search) return;
    const focused = this.#list.contains(document.activeElement) && document.activeElement.closest("li");
    this.#replace(found.rows);
    if (isNew) byId("scroller").scrollTop = 0;
    this.#shown = search;
    this.#length = limit + Math.max(0, growth);
    this.#finish(found);
    // Without the focus, the arrow keys would stop working.
    if (focused && !this.#list.contains(document.activeElement)) {
      const heir = isNew ? null : (this.item(focused.dataset.id) ?? this.current);
      (heir?.firstChild ?? byId("search")).focus({ preventScroll: true });
    }
  }

  async #extend() {
    const search = this.#search;
    if (search !== this.#shown || !this.found.next) return;
    const found = await call("search", { ...search, offset: this.found.next, limit: AT_ONCE });
    if (search !== this.#search) return;
    // A page saved meanwhile pushes rows that are already shown into this batch.
    this.#list.append(...found.rows.filter((row) => !this.item(row.id ?? row.url)).map((row) => this.#draw(row)));
    this.#length += AT_ONCE;
    this.#finish(found);
  }

  /** Unchanged items stay in place, so the browser holds the scroll to them. @param {object[]} rows */
  #replace(rows) {
    const spare = new Map([...this.#list.children].map((item) => [JSON.stringify(this.#rows.get(item)), item]));
    const items = new Set(rows.map((row) => spare.get(JSON.stringify(row)) ?? this.#draw(row)));
    for (const item of [...this.#list.children]) if (!items.has(item)) item.remove();
    let next = this.#list.firstChild;
    for (const item of items) {
      if (item === next) next = next.nextSibling;
      else this.#list.insertBefore(item, next);
    }
  }

  /** @param {any} row */
  #draw(row) {
    const item = row.id ? listItem(row) : crawlItem(row);
    this.#rows.set(item, row);
    return item;
  }

  /** @param {object} found */
  #finish(found) {
    this.found = found;
    this.select(this.#selected);
    byId("empty").hidden = this.#list.childElementCount > 0;
    byId("empty").textContent = say(Object.values(this.#search).some(Boolean) ? "no_match" : "empty");
    this.#end.disconnect(); // observing anew reports an end that is still in view
    this.#end.observe(byId("list-end"));
  }
}
