/** The dashboard's reading view: one version of a page, or its changes. */

import { readableAddress } from "./addresses.js";
import { byId, call } from "./common.js";
import { about } from "./entry.js";
import { placeOf } from "./markdown-links.js";
import { NOTHING_SOUGHT } from "./marks.js";
import { Places } from "./places.js";
import { action } from "./problems.js";
import { TextView } from "./text-view.js";
import { drawChanges, showVersions } from "./versions.js";

/** The rest of a long page is not fetched for someone who only passes it with the arrow keys. */
const LINGER_MS = 300;

export class Reader {
  /** The answer to `read` that is on show, or null. */
  page = null;
  /** The id of the page that is on show or on its way, or "". */
  wanted = "";
  view = new TextView();
  places = new Places(this.view);
  /** The answer to `text` that is on show. */
  #text = null;
  /** The whole text, once it has been asked for. @type {?Promise<string>} */
  #whole = null;
  #sought = NOTHING_SOUGHT;
  /** Counts openings and closings, so that a late answer is dropped. */
  #visit = 0;

  /** @param {string} id @param {string} query @param {import("./marks.js").Sought} listed as the list shows it */
  async open(id, query, { marks, snippet } = NOTHING_SOUGHT) {
    this.wanted = id;
    const visit = ++this.#visit;
    const answers = Promise.all([call("read", { id }), call("text", { id, query, whole: false })]);
    const [page, text] = await answers.catch((error) => {
      if (visit === this.#visit) this.close();
      throw error;
    });
    if (visit !== this.#visit) return;
    if (page.current !== this.page?.current) byId("comparing").checked = false;
    this.#text = text;
    this.#whole = text.is_whole ? Promise.resolve(text.markdown) : null;
    this.#sought = { marks: [...marks, ...text.marks], snippet };
    this.#showFacts(page);
    byId("reader").hidden = false;
    this.view.show(text.markdown, page.url);
    this.view.highlight(this.#sought.marks);
    const compared = this.compare();
    byId("reader").scrollTop = 0;
    this.#findPlaces(text.is_whole);
    if (!text.is_whole) setTimeout(() => visit === this.#visit && action(() => this.markdown())(), LINGER_MS);
    await compared;
  }

  close() {
    this.#visit++;
    this.page = this.#text = this.#whole = null;
    this.wanted = "";
    byId("reader").hidden = true;
    this.view.show("", "");
    for (const id of ["title", "about", "changes"]) byId(id).replaceChildren();
  }

  /** The search that its matches came from has ended. */
  unmark() {
    this.#sought = NOTHING_SOUGHT;
    this.view.highlight([]);
    this.places.findMatches("", NOTHING_SOUGHT);
  }

  /** Shows a new summary, tags or versions. The text stays as it is, even if it is no longer the newest. */
  async refresh() {
    const visit = this.#visit;
    if (this.page?.id !== this.wanted) return;
    const page = await call("read", { id: this.wanted }).catch((error) => {
      if (error.code !== "unknown_page") throw error;
    });
    if (visit !== this.#visit) return;
    if (!page) this.close();
    else if (JSON.stringify(page) !== JSON.stringify(this.page)) this.#showFacts(page);
  }

  /** The whole text of the page on show. @returns {Promise<string>} */
  markdown() {
    const text = this.#text;
    return (this.#whole ??= call("text", { id: this.page.id, query: "", whole: true }).then(
      ({ markdown }) => {
        if (text !== this.#text) return markdown;
        text.markdown = markdown;
        this.view.complete(markdown);
        this.#findPlaces(true);
        return markdown;
      },
      (error) => {
        if (text === this.#text) this.close(); // or its opening would pass for the whole
        throw error;
      },
    ));
  }

  /** A place that the whole text lacks is opened on the site. @param {HTMLAnchorElement} link to the page itself */
  async follow(link) {
    const visit = this.#visit;
    await this.markdown();
    if (visit !== this.#visit) return;
    const place = await this.view.drawTo(placeOf(link));
    if (place === null) await chrome.tabs.create({ url: link.href });
    if (!place) return;
    place.tabIndex = -1;
    place.scrollIntoView();
    place.focus({ preventScroll: true });
  }

  /** Shows the changes or the text, as the switch says. */
  async compare() {
    const visit = this.#visit;
    const isOn = byId("comparing").checked;
    byId("changes").replaceChildren();
    byId("changes").hidden = !isOn;
    byId("body").hidden = byId("matches").inert = byId("pages").inert = isOn;
    if (!isOn) return;
    const changes = await call("changes", { id: this.page.id });
    if (visit === this.#visit) byId("changes").replaceChildren(...drawChanges(changes));
  }

  /** @param {boolean} isWhole counts from the opening alone would be wrong */
  #findPlaces(isWhole) {
    this.places.findPages(isWhole ? this.#text.markdown : "");
    this.places.findMatches(this.#text.markdown, isWhole ? this.#sought : NOTHING_SOUGHT);
  }

  /** @param {any} page */
  #showFacts(page) {
    const controls = () => [...byId("about").querySelectorAll("a, button")];
    const focused = controls().indexOf(document.activeElement);
    this.page = page;
    byId("title").textContent = page.title || readableAddress(page.url);
    byId("about").replaceChildren(...about(page));
    showVersions(page);
    if (focused >= 0) (controls()[focused] ?? byId("reader")).focus({ preventScroll: true });
  }
}
