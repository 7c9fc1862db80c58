/* exported readDiagram */

/** Diagrams, as their source or as nodes and arrows.
 * @param {Element} root @param {Label[]} labels @param {boolean} [isDirected] @returns {?WidgetReading} */
function readDiagram(root, labels, isDirected) {
  const graph = labels.length > 1 ? new Graph(root, labels, isDirected) : null;
  if (!graph?.isDiagram) return null;
  const html = `<p>Diagram: ${Markup.text(Figure.title(root))}</p>${graph.html}`;
  return { html, notRead: graph.strays ? "some lines of a diagram. Use `pictures` to see it." : undefined };
}

Widgets.add("[data-processed], pre:has(> svg)", (element, capture) => {
  const svg = element.querySelector("svg");
  if (!svg || !Figure.isSizeable(svg)) return null;
  const source = Widgets.ask("mermaid", element);
  if (typeof source === "string") {
    const indent = /^(?:\s*\n)?([ \t]*)/.exec(source)[1];
    const text = source.replace(new RegExp(`^${indent}`, "gm"), "").trim();
    return { html: `<pre><code class="language-mermaid">${Markup.text(text)}</code></pre>` };
  }
  // In a `pre`, the drawing would be taken for code.
  return element.localName === "pre" && element.textContent.trim() === svg.textContent.trim() ? { html: capture.row(svg) } : null;
});

// These draw their nodes in HTML, over lines in SVG.
Widgets.add(".react-flow__viewport, .svelte-flow__viewport, .vue-flow__transformationpane", (element, capture) => {
  const hasLines = element.querySelector("[class*=edge] path");
  return readDiagram(element, Figure.labels(element, capture), true) ?? (hasLines && { notRead: Figure.UNREAD });
});

// So do others, by no known name: their lines are drawings laid over or under the boxes.
Widgets.add("div:has(> svg):has(> div)", (element, capture) => {
  const isLaid = (/** @type {Element} */ part) => getComputedStyle(part).position === "absolute";
  const isLine = (/** @type {SVGPathElement} */ path) => getComputedStyle(path).fill === "none" && Math.max(path.getBBox().width, path.getBBox().height) > 30;
  const layers = [...element.querySelectorAll(":scope > svg")].filter((svg) => isLaid(svg) && !svg.querySelector("text"));
  if (layers.flatMap((svg) => [...svg.querySelectorAll("path")]).filter(isLine).length < 2) return null;
  const labels = Figure.labels(element, capture);
  const isInBox = (/** @type {Element} */ part) => part !== element && (isLaid(part) || isInBox(part.parentElement));
  return labels.every((label) => isInBox(label.element)) ? readDiagram(element, labels) : null;
});
