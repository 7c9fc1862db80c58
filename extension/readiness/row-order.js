/* exported RowOrder */

/**
 * Notices rows that change places while they are gathered, as when a list is sorted anew or loses its first rows.
 * A row whose text only changes, as a price or a placeholder does, has not moved.
 */
class RowOrder {
  hasChanged = false;
  /** What each place last showed. @type {Map<unknown, string>} */
  #texts = new Map();
  /** Where each text has been seen. @type {Map<string, Set<unknown>>} */
  #places = new Map();
  /** Texts that were seen in one place alone, and have left it. @type {Set<string>} */
  #departed = new Set();
  /** The first look. @type {?string[]} */
  #top = null;

  /** @param {[unknown, string][]} look each row's place, such as its index, and its text */
  see(look) {
    this.#top ??= look.map(([, text]) => text);
    const counts = Map.groupBy(look, ([, text]) => text);
    const isSingle = (/** @type {string} */ text) => this.#places.get(text)?.size === 1 && !(counts.get(text)?.length > 1);
    for (const [place, text] of look) {
      const before = this.#texts.get(place);
      const hasLeft = before !== text && isSingle(before);
      if (hasLeft) this.#departed.add(before);
      const hasCome = isSingle(text) && !this.#places.get(text).has(place);
      this.hasChanged ||= hasCome && (hasLeft || this.#departed.has(text));
    }
    for (const [place, text] of look) {
      this.#texts.set(place, text);
      this.#places.set(text, (this.#places.get(text) ?? new Set()).add(place));
    }
  }

  /** @param {string[]} texts the rows at the top, once the end has been reached
   * @returns {boolean} whether rows that were seen elsewhere have come there */
  hasNewTop(texts) {
    // The later ones may be pinned, or drawn only because they have the focus.
    const first = texts.slice(0, Math.min(texts.length, this.#top?.length ?? 0) / 2);
    return new Set(first.filter((text, n) => text !== this.#top[n] && this.#places.has(text))).size >= 2;
  }
}
