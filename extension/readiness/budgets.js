/* exported BUDGETS */

/** Every limit on waiting for a page, in milliseconds unless it is a count. docs/rendering.md explains them. */
const BUDGETS = Object.freeze({
  // How long unfinished work is waited for, counted from the page's last progress.
  work: 2600, // any work that no other line covers
  answer: 7000, // an import, or a request whose answer the page awaits
  announced: 8000, // work that the page shows to be under way, but that may never end
  errorPage: 1000, // anything on a page with an HTTP error
  heartbeat: 1000, // a repeating timer that changes no text
  scrollTimer: 1600, // a timer that our scrolling set off
  unseenWork: 1500, // a spinner, a `waitFor` selector or a frame's message, with no work to explain it

  // Figures that take the place of zeros.
  figures: 4000, // they are progress for this long after the first
  countingStep: 200, // one that changes faster is still counting up to its value

  // How often the page is looked at.
  quiet: 12, // it must have done nothing for this long, which covers the gaps between its steps
  recheck: 250, // for changes that raise no event
  earlyElements: 1000, // a page of at most this many is captured during the quiet time, not after it
  sizeCheck: 100, // while it is still arriving

  // Work that the browser does not report, and that is assumed to take this long.
  compile: 200, // a script that has arrived, once the page's text has changed since
  slowCompile: 900, // the same, with no sign that it ran: a busy machine starves a hidden tab
  navigationStart: 1500, // from a page's asking to leave until the request shows
  firstLoad: 1000, // a document request that began this early is the page's own, not a move to another
  refresh: 10_000, // the longest delay of a `Refresh` that is followed

  // Capturing a large page.
  lateCapture: 600, // past the deadline; the worker waits a little longer
  handover: 0.002, // kept back from that for each element, to find controls and send the page

  // Scrolling.
  feed: 8000, // a feed that is still growing after this long is endless
  feedLoads: 30, // or after this many loads
  afterScrolling: 1000, // kept back from the deadline, for frames and the capture

  // `expand`.
  clicks: 300,
  afterExpanding: 1500, // kept back from the deadline, for the last click's answer and the capture

  // Frames.
  thirdPartyFrame: 2800, // another site's frame beside the page's own text, which is mostly an advertisement
  largeThirdPartyFrame: 8400, // the same, if it fills much of the window
  silentFrame: 1500, // a frame that has loaded and does not answer: our scripts are not in it
  loadingFrame: 5600, // one that is still loading, beside the page's own text
  frameHandover: 250, // for a frame to send what it has before its parent stops waiting
  frameCall: 100, // between calls to a frame that has not answered
});
