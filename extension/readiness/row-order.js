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
  /** The places of the first look. @type {?unknown[]} */
  #top = null;
  /** How long the list has been at each look. @type {number[]} */
  #lengths = [];

  /** @param {[unknown, string][]} look each row's place, such as its index, and its text
   * @param {number} [length] of the list in pixels, if its rows are known by their places */
  see(look, length) {
    this.#top ??= look.map(([place]) => place);
    // One that learns its rows' heights changes length all the way. Any other has lost rows.
    const hasShrunk = this.#lengths.length > 1 && this.#lengths.every((earlier) => earlier === this.#lengths[0]) && length < this.#lengths[0];
    this.#lengths.push(length);
    const counts = Map.groupBy(look, ([, text]) => text);
    const isSingle = (/** @type {string} */ text) => this.#places.get(text)?.size === 1 && !(counts.get(text)?.length > 1);
    for (const [place, text] of look) {
      const before = this.#texts.get(place);
      const hasLeft = before !== text && isSingle(before);
      if (hasLeft) this.#departed.add(before);
      const hasCome = isSingle(text) && !this.#places.get(text).has(place);
      this.hasChanged ||= (hasLeft && (hasCome || hasShrunk)) || (hasCome && this.#departed.has(text));
    }
    for (const [place, text] of look) {
      this.#texts.set(place, text);
      this.#places.set(text, (this.#places.get(text) ?? new Set()).add(place));
    }
  }

  /** @param {string[]} texts the rows at the top, once the end has been reached
   * @returns {boolean} whether they are rows that were seen elsewhere, or other rows altogether */
  hasNewTop(texts) {
    // The later ones may be pinned, or drawn only because they have the focus.
    const first = texts.slice(0, Math.min(texts.length, this.#top?.length ?? 0) / 2);
    const before = (/** @type {number} */ n) => this.#texts.get(this.#top[n]);
    const words = (/** @type {string} */ text) => text.replace(/\P{L}/gu, "");
    const moved = first.filter((text, n) => text !== before(n) && this.#places.has(text));
    return new Set(moved).size >= 2 || (new Set(first).size >= 2 && first.every((text, n) => words(text) !== words(before(n))));
  }
}
