/** Adds to an API explorer its OpenAPI document, or where that may be, for web2md/sites/api_explorer.py. */
{
  const EXPLORERS =
    ".swagger-ui, redoc, .redoc-wrap, rapi-doc, rapi-doc-mini, openapi-explorer, elements-api, .sl-elements, .scalar-api-reference";
  const LIKELY_URL = /\.(json|ya?ml)\b|openapi|swagger|api-?docs|schema|spec/i;
  /** @type {WeakMap<Element, object>} */
  const documents = new WeakMap();
  let isInside = false;

  Widgets.add(EXPLORERS, (element, capture) => {
    if (isInside) return null;
    const held = documents.get(element) ?? Widgets.ask("api-explorer", element);
    if (held) documents.set(element, held);
    const urls = performance
      .getEntriesByType("resource")
      .filter(({ initiatorType, name }) => /fetch|xmlhttprequest/.test(initiatorType) && LIKELY_URL.test(name))
      .map(({ name }) => name);
    const choices = element.querySelectorAll(".download-url-wrapper option").length; // Swagger UI's menu of APIs
    const found = JSON.stringify({ document: held, urls: [...new Set(urls)], choices }).replaceAll("<", "\\u003c");
    isInside = true;
    try {
      // What the explorer shows is kept too, for `full` and `selector`.
      return { html: `<script type="application/x-web2md-api">${found}</script>${capture.row(element)}` };
    } finally {
      isInside = false;
    }
  });
}
