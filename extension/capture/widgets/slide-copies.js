/** A carousel that loops has copies of some slides, which are read once. */
Widgets.add('[class*="clone"], [class*="duplicate"]', (slide) => (Panels.isCopy(slide) ? { html: "" } : null));
