/** The dashboard's reading view. A very long page is drawn as far as the user scrolls. */

import { byId, call } from "./common.js";
import { about } from "./entry.js";
import { drawMarkdown } from "./markdown.js";

const CHARS_AT_ONCE = 150_000;

export class Reader {
  /** The answer to `read` that is on show, or null. */
  page = null;
  /** The id of the page that is on show or on its way, or "". */
  wanted = "";
  /** @type {?Generator<number>} */
  #drawing = null;
  #end = new IntersectionObserver((sightings) => sightings.at(-1).isIntersecting && this.#drawMore(), {
    root: byId("reader"),
    rootMargin: "3000px",
  });

  /** @param {string} id */
  async open(id) {
    this.wanted = id;
    const page = await call("read", { id }).catch((error) => {
      if (id === this.wanted) this.close();
      throw error;
    });
    if (id !== this.wanted) return;
    this.page = page;
    byId("title").textContent = page.title || page.url;
    byId("about").replaceChildren(...about(page));
    byId("text").replaceChildren();
    // "auto" looks for the first letter at each insertion, which takes quadratic time in a table of figures.
    byId("text").dir = /\p{L}/u.test(page.markdown.slice(0, 1000)) ? "auto" : "ltr";
    byId("reader").hidden = false;
    byId("reader").scrollTop = 0;
    this.#drawing = drawMarkdown(page.markdown, byId("text"), page.url);
    this.#drawMore();
  }

  close() {
    this.page = this.#drawing = null;
    this.wanted = "";
    byId("reader").hidden = true;
    for (const id of ["title", "about", "text"]) byId(id).replaceChildren();
  }

  #drawMore() {
    this.#end.disconnect();
    for (let chars = 0; chars < CHARS_AT_ONCE; ) {
      const step = this.#drawing?.next();
      if (!step || step.done) return;
      chars += step.value;
    }
    this.#end.observe(byId("text-end"));
  }
}
