/** PDF.js paints a page on a canvas, and lays its words over that in transparent text. It paints only the pages near the view. */
{
  const PAGE = ".pdfViewer .page, .react-pdf__Page";

  Widgets.add(`:is(${PAGE}) > .textLayer`, (layer) => {
    if (!layer.parentElement.querySelector("canvas")?.checkVisibility()) return null;
    const runs = [...layer.querySelectorAll("span, br")].filter((run) => !run.firstElementChild);
    const gap = layer.querySelector("br") ? "" : " "; // old versions do not mark the ends of lines
    const html = runs.map((run) => (run.localName === "br" ? "<br>" : Markup.text(run.textContent))).join(gap);
    return layer.textContent.trim() ? { html: `<p>${html}</p>` } : null;
  });

  Widgets.add(PAGE, (page) =>
    page.querySelector(".textLayer")?.textContent.trim()
      ? null
      : { notRead: "pages of a PDF that its viewer has not drawn as text. Download the file, and read that." },
  );
}
