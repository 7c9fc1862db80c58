/* exported PageSize */

/** Tells, while a document is still arriving, that it is too large to read. Laying it out would take gigabytes. */
class PageSize {
  /** More take too long, and too much memory, even to parse. */
  static #MOST_ELEMENTS = 1_500_000;
  /** Scripts and inline pictures are not captured, so a page's source may be this many times the limit. */
  static #SOURCE_SHARE = 4;
  /** Elements gained between two checks, by a parser that is hard at work. */
  static #BURST = 1000;

  /** Why the document was given up, or "". */
  excess = "";
  #reader;

  /** @param {PageReader} reader */
  constructor(reader) {
    this.#reader = reader;
  }

  /** Stops and empties a document that outgrows the limit. @param {number} limit in bytes */
  async watch(limit) {
    const { activity, clock, overflow } = this.#reader;
    const onParsed = () => {
      this.#check(limit);
      overflow.fit(true);
    };
    document.addEventListener("readystatechange", onParsed, { once: true });
    let elements = 0;
    while (document.readyState === "loading" && Date.now() < this.#reader.deadline) {
      await clock.sleep(BUDGETS.sizeCheck);
      this.#check(limit);
      if (document.readyState === "loading") overflow.watch();
      // Or the reader would lay the page out, to see whether it is still growing.
      if (document.all.length > elements + PageSize.#BURST) activity.progressAt = Date.now();
      elements = document.all.length;
    }
  }

  /** @param {number} limit */
  #check(limit) {
    // A tab that the user has taken is theirs to wait for.
    if (this.excess || !this.#reader.deadline) return;
    if (document.all.length > PageSize.#MOST_ELEMENTS) this.excess = "the page has over 1.5 million elements";
    else if (PageSize.#isOver(limit)) this.excess = `the page is over ${limit / 2 ** 20} MiB`;
    else return;
    this.#reader.send({ op: "failed", code: "too_large", cause: this.excess });
    this.#reader.activity.stop();
    document.documentElement?.remove();
    window.stop();
  }

  /** @param {number} limit */
  static #isOver(limit) {
    // It is 0 until the last byte has come.
    const source = performance.getEntriesByType("navigation")[0]?.decodedBodySize;
    if (source > limit * PageSize.#SOURCE_SHARE) return true;
    if (!document.body || (source && source < limit)) return false;
    return PageSize.textLength() > limit;
  }

  /** The body's characters, scripts and styles aside. */
  static textLength() {
    let { length } = document.body.textContent;
    for (const unseen of document.body.querySelectorAll("script, style")) length -= unseen.textContent.length;
    return length;
  }
}
