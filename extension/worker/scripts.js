/** The scripts that run in pages, in the order in which they load. To add one, add its line here. */

/** Run in the page's own world, where they keep a hidden page running and report its unfinished work. */
export const SHIM_SCRIPTS = [
  "shims/shared.js",
  "shims/timers.js",
  "shims/work.js",
  "shims/observers.js",
  "shims/images.js",
  "shims/interruptions.js",
  "shims/files.js",
  "capture/widgets/editors.page.js",
  "shims/seal.js",
  "capture/widgets/api-explorer.page.js",
  "capture/widgets/chart-objects.page.js",
  "capture/widgets/chart-records.page.js",
  "capture/widgets/mermaid.page.js",
  "shims/start.js", // last: it installs the others
];

/** Turn a document into HTML without changing it, so they can also run in the user's own tab. */
export const CAPTURE_SCRIPTS = [
  "capture/vocabulary.js",
  "capture/selectors.js",
  "capture/styles.js",
  "capture/visibility.js",
  "capture/branches.js",
  "capture/panels.js",
  "capture/folds.js",
  "capture/openable.js",
  "capture/code-marks.js",
  "capture/undrawn.js",
  "capture/secrets.js",
  "capture/markup.js",
  "capture/drawn-fields.js",
  "capture/content-meter.js",
  "capture/grid.js",
  "capture/sheet.js",
  "capture/drawn-tables.js",
  "capture/widgets.js",
  // The widgets' readers, the most particular first.
  "capture/widgets/editors.js",
  "capture/widgets/api-explorer.js",
  "capture/widgets/pdf-pages.js",
  "capture/widgets/schedules.js",
  "capture/widgets/grids.js",
  "capture/widgets/slide-copies.js",
  "capture/widgets/figure.js",
  "capture/widgets/graph.js",
  "capture/widgets/diagrams.js",
  "capture/widgets/chart-table.js",
  "capture/widgets/axes.js",
  "capture/widgets/charts.js", // it takes any large canvas or SVG that is left
  "capture/widgets/bare-charts.js",
  "capture/links.js",
  "capture/cutoff.js",
  "capture/capture.js",
];

/** Read the user's own tab, with the scripts above. They change nothing either. */
export const OPEN_TAB_SCRIPTS = ["readiness/controls.js", "readiness/open-page.js"];

/** Wait for a page, scroll it and read its frames, in our own tabs only. */
export const READINESS_SCRIPTS = [
  "readiness/budgets.js",
  "readiness/addresses.js",
  "readiness/decision.js",
  "readiness/clock.js",
  "readiness/activity.js",
  "readiness/pending.js",
  "readiness/size.js",
  "readiness/overflow.js",
  "readiness/waiter.js",
  "readiness/anchor.js",
  "readiness/row-order.js",
  "readiness/feed.js",
  "readiness/virtual-list.js",
  "readiness/list-sweep.js",
  "readiness/grid-sweep.js",
  "readiness/wheeled-list.js",
  "readiness/sliding-list.js",
  "readiness/scrolling.js",
  "readiness/drawings.js",
  "readiness/frames.js",
  ...OPEN_TAB_SCRIPTS,
  "readiness/expander.js",
  "readiness/reader.js", // last: it starts the others
];
