/* exported Widgets */

/**
 * @typedef {object} WidgetReading
 * @property {string} [html] plain HTML that stands for the element and all inside it. Without it, the element is
 *   captured as usual
 * @property {string} [notRead] what the element has that the capture lacks, and how to get it
 */

/**
 * Readers for parts of a page whose markup does not say what they show, such as editors, grids and charts.
 * Each file of widgets/ adds one. A reader changes nothing, since it also runs in the user's own tab.
 */
class Widgets {
  /** @type {{selector: string, read: (element: Element, capture: Capture) => ?WidgetReading}[]} */
  static #readers = [];
  /** @type {Set<Element>} */
  static #reading = new Set();

  /** The first reader to give a reading for an element wins.
   * @param {string} selector @param {(element: Element, capture: Capture) => ?WidgetReading} read */
  static add(selector, read) {
    Widgets.#readers.push({ selector, read });
  }

  /** One query for all readers, so that an ordinary page pays next to nothing.
   * @param {Document | ShadowRoot} root @returns {Iterable<Element>} */
  static within(root) {
    return root.querySelectorAll(Widgets.#readers.map(({ selector }) => selector).join() || ":not(*)");
  }

  /** @param {Element} element @param {Capture} capture @returns {?WidgetReading} */
  static read(element, capture) {
    // A reader may ask for the plain capture of its own element.
    if (Widgets.#reading.has(element)) return null;
    for (const { selector, read } of Widgets.#readers) {
      Widgets.#reading.add(element);
      try {
        const reading = element.matches(selector) && read(element, capture);
        if (reading) return reading;
      } catch {
        // A library's next version may be built differently, which must cost no more than this element.
        return { notRead: "some of an embedded component, which may be incomplete here. Open the page to see it." };
      } finally {
        Widgets.#reading.delete(element);
      }
    }
    return null;
  }

  /** Gets data that only a library's own object holds, from a function given to `shim.widget` in the page's world.
   * The page can forge the answer, so escape it like any text of the page.
   * @param {string} name @param {Element} element @returns {any} null if there is none, as in the user's own tab */
  static ask(name, element) {
    let answer = "null";
    const listener = (/** @type {CustomEvent} */ event) => (answer = event.detail);
    performance.addEventListener("web2md:widget-data", listener);
    element.dispatchEvent(new CustomEvent(`web2md:widget:${name}`, { composed: true }));
    performance.removeEventListener("web2md:widget-data", listener);
    return JSON.parse(answer);
  }
}
