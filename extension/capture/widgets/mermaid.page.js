/** Keeps the source of each Mermaid diagram, which the library reads from an element and then draws over. */
globalThis.web2mdParts.push((/** @type {import("../../shims/shared.js").Shim} */ shim) => {
  /** @type {WeakMap<Element, string>} */
  const sources = new WeakMap();
  const property = Object.getOwnPropertyDescriptor(Element.prototype, "innerHTML");
  shim.before(property, "get", (_, element) => {
    const isSource = element.hasAttribute("data-processed") && !element.querySelector("svg");
    if (isSource && element.textContent.trim()) sources.set(element, element.textContent);
  });
  Object.defineProperty(Element.prototype, "innerHTML", property);
  shim.widget("mermaid", (element) => sources.get(element));
});
