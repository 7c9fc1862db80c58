/* exported PageReader */

/** Reads one document in one of our tabs: waits for it, scrolls it, captures it, and tells the worker. */
class PageReader {
  static MARK = "web2md";

  clock = new Clock();
  activity = new Activity(this.clock);
  pending = new Pending(this);
  waiter = new Waiter(this);
  scrolling = new Scrolling(this);
  expander = new Expander(this);
  overflow = new Overflow(this);
  /** @type {{waitFor?: ?string, expand?: boolean, pictures?: boolean, links?: boolean, refresh?: string, idleScripts?: string[], longPolls?: string[]}} */
  job = {};
  deadline = 0;
  /** Whether to wait for a blank page until the deadline. Not so in a frame beside other text. */
  needsText = true;
  isOnDark = false;
  /** @type {Set<ShadowRoot>} */
  shadowRoots = new Set();

  #frames = new FrameReader(this);
  #size = new PageSize(this);
  #port = chrome.runtime.connect({ name: "page" });
  /** Settles once the worker has confirmed that the tab is ours. */
  #confirmed = Promise.withResolvers();
  /** @type {((requests: object[]) => void)[]} */
  #askers = [];
  /** @type {?{version: number, at: number, cost: number, capture: Capture, html: string}} */
  #latest = null;
  /** @type {"working" | "resting" | "left" | "dismissed"} */
  #phase = "working";
  #token = "";
  /** Whether a capture was cut short, as any later one would be. */
  #isOutOfTime = false;
  /** Set once `expand` is about to click. @type {?PromiseWithResolvers<boolean>} */
  #sealing = null;

  constructor() {
    this.#port.onMessage.addListener((message) => this.#onMessage(message));
    this.#port.onDisconnect.addListener(() => this.#dismiss());
    this.#listen();
    this.activity.hear("kept-out", () => this.send({ op: "kept-out" }));
    globalThis.navigation?.addEventListener("navigate", (event) => this.#onNavigate(event));
    if (window === top) this.#confirmed.promise.then(() => this.#readPage());
    // document.open() removes the listeners of the window, as it replaces the root element.
    else new MutationObserver(() => this.#listen()).observe(document, { childList: true });
  }

  /** Whether this document seems to be in one of our tabs, by its window's name or its Server-Timing header.
   * Both can be read before the page's scripts run. A page can forge them, so the worker has to confirm. */
  static isMarked() {
    const timings = performance.getEntriesByType("navigation")[0]?.serverTiming ?? [];
    if (timings.some(({ name }) => name === PageReader.MARK)) return true;
    // The other signs stay on in a tab that the user has taken.
    if (!document.hidden) return false;
    if (window.name === PageReader.MARK) return true;
    try {
      return window !== top && Object.hasOwn(parent, "web2mdReader");
    } catch {
      return false; // the parent is another site's
    }
  }

  /** @param {object} message */
  send(message) {
    if (this.#phase === "working") this.#port.postMessage(message);
  }

  /** @returns {Promise<{kind: string, url: string, start: number, mayAnswer?: boolean}[]>} this frame's recent requests */
  requests() {
    this.send({ op: "requests" });
    return new Promise((resolve) => this.#askers.push(resolve));
  }

  /** @returns {Promise<boolean>} whether nothing that could change the site can now leave the tab */
  seal() {
    this.#sealing = Promise.withResolvers();
    this.send({ op: "seal" });
    return this.#sealing.promise;
  }

  /** @returns {Capture} one that has written nothing yet, and knows what was learned by watching the page */
  newCapture() {
    const { faded, readings } = this.scrolling;
    return new Capture({ faded, rows: this.scrolling.rows(), readings, isOnDark: this.isOnDark, expanded: this.expander });
  }

  status() {
    return performance.getEntriesByType("navigation")[0]?.responseStatus ?? 0;
  }

  /** The page as it stands. A busy page is not captured so often that this slows it.
   * @param {boolean} [exact] @returns {Capture} */
  capture(exact = false) {
    const { activity } = this;
    const latest = this.#latest;
    const age = Date.now() - latest?.at;
    // Shadow roots that are not yet known, and the parser, make changes that nothing announces.
    const isCurrent = latest?.version === activity.version && age < Math.max(BUDGETS.recheck, latest.cost * 5);
    if (
      isCurrent ||
      this.#isOutOfTime ||
      (!exact && latest?.capture.meter.state === "content" && !latest.capture.meter.hasSpinner && age < latest.cost * 5)
    ) {
      return latest.capture;
    }
    const start = Date.now();
    this.overflow.fit();
    activity.tell("annotate");
    this.scrolling.finishAnimations();
    const capture = this.newCapture();
    const until = (this.deadline || Infinity) + BUDGETS.lateCapture - document.all.length * BUDGETS.handover;
    const html = capture.page(new Cutoff(until, this.overflow));
    this.#isOutOfTime = capture.isCutShort;
    if (capture.isCutShort && latest?.capture.meter.length > capture.meter.length) {
      latest.capture.notes.add(Capture.notRead("the page's last changes, since it is too large to read again in time."));
      return latest.capture;
    }
    for (const root of capture.shadowRoots) {
      if (!this.shadowRoots.has(root)) activity.watch(root);
      this.shadowRoots.add(root);
    }
    if (document.readyState === "loading" && capture.meter.length > latest?.capture.meter.length) {
      activity.progressAt = Date.now();
    }
    this.#latest = { version: activity.version, at: Date.now(), cost: Date.now() - start, capture, html };
    return capture;
  }

  /** Gives the worker the start of a large page, for it to return should the whole never come. */
  sendStart() {
    if (window !== top) return;
    const capture = this.newCapture();
    const html = capture.page(new Cutoff(0, { share: 1, hasUnknownEnd: true }));
    if (capture.meter.hasContent) this.send({ op: "start", url: location.href, html, notes: [...capture.notes], ...this.#facts() });
  }

  /** Makes the first capture early, if it is small enough to throw away should the page change. */
  captureAhead() {
    if (this.#latest || document.all.length > BUDGETS.earlyElements) return;
    this.capture();
    this.#latest.cost = 0; // so that any change outdates it
  }

  async #readPage() {
    try {
      const isPage = /html/.test(document.contentType);
      const page = isPage ? await this.#read() : { url: location.href, notes: [] };
      if (page.timedOut) {
        const shown = this.capture().meter.hasSpinner
          ? "never showed more than a loading sign"
          : "was still empty when the time ran out";
        this.send({ op: "failed", code: "tab_timeout", cause: `the page on ${location.host} ${shown}` });
        return;
      }
      this.#sendLarge({
        op: "page",
        ...page,
        ...this.#facts(),
        finished: this.waiter.finished,
        lessons: this.waiter.lessons(),
      });
      this.#rest();
    } catch (error) {
      this.send({ op: "failed", code: "extraction_failed", cause: `the page could not be read (${error.message})` });
    }
  }

  #facts() {
    return { status: this.status(), contentType: document.contentType, shows: location.href };
  }

  /** @param {object} message */
  #sendLarge(message) {
    try {
      this.send(message);
    } catch {
      this.send({ op: "failed", code: "too_large", cause: "the page is over 40 MiB" });
    }
  }

  /** @returns {Promise<{url: string, html: string, length: number, notes: string[], drawings: Drawing[], hasOpenRequest: boolean, timedOut: boolean}>} */
  async #read() {
    const { waiter } = this;
    let inTime = await waiter.settle();
    let url = location.href; // scrolling may rewrite it
    if (inTime && this.status() < 400) {
      this.#frames.read(this.capture()); // they settle meanwhile
      await this.scrolling.scrollThrough();
      const { state, hasSpinner } = this.capture().meter;
      if ((state === "blank" || hasSpinner) && this.needsText && !this.scrolling.stoppedShort) {
        const { editedAt } = this.activity;
        inTime = await waiter.settle({ forText: true });
        url = location.href;
        if (inTime && this.activity.editedAt !== editedAt) await this.scrolling.scrollThrough();
      }
      const [since, { frames }] = [Date.now(), this.capture()];
      if (frames.length) await this.#frames.read(this.capture()).then(() => waiter.react(since));
    }
    const drawings = this.job.pictures ? await Drawings.take(this) : [];
    const { capture, html: unfilled, closed } = await this.#lastCapture(inTime && this.status() < 400);
    const links = this.job.links ? UnseenLinks.comment(capture) : "";
    const { html, length } = await this.#frames.fill(unfilled + links, capture);
    for (const frame of await this.#frames.read(capture)) drawings.push(...(frame.drawings ?? []));
    const { state } = capture.meter;
    const { notes, hasOpenRequest } = waiter.shortfall(!inTime);
    // Scrolling that stopped short has already said that the page is incomplete, and why.
    for (const note of this.scrolling.stoppedShort ? [] : notes) waiter.notes.add(note);
    // A page that is only menus and frames is as empty as they are.
    const isEmpty = !length && (state === "blank" || (!capture.meter.hasContent && capture.frames.length > 0));
    const ranOut = !inTime || Date.now() > this.deadline - BUDGETS.recheck * 2;
    const timedOut = isEmpty && this.status() < 400 && (ranOut || capture.meter.isOnlySpinner);
    const all = [...waiter.notes, ...capture.notes, ...closed];
    return { url, html, length: length + capture.meter.length, notes: all, drawings, hasOpenRequest, timedOut };
  }

  /** @param {boolean} mayExpand @returns {Promise<{capture: Capture, html: string, closed: string[]}>} */
  async #lastCapture(mayExpand) {
    const take = () => {
      const capture = this.capture(true);
      return { capture, html: this.#latest.html, closed: this.expander.notes(capture) };
    };
    const before = take();
    this.scrolling.checkLists();
    if (!mayExpand || !this.job.expand || !before.closed.length) return before;
    await this.expander.expand();
    if (this.expander.hasStrayed) return before;
    this.activity.markActive();
    return take();
  }

  #listen() {
    addEventListener("message", this.#onCall, true);
    for (const type of ["pagehide", "freeze"]) addEventListener(type, this.#onPageHide, true);
    document.addEventListener("visibilitychange", this.#onShown, true);
  }

  /** The parent's FrameReader asks for this frame's content. @param {MessageEvent} event */
  #onCall = async (event) => {
    if (window === top || event.source !== parent || !event.data?.web2md) return;
    event.stopImmediatePropagation();
    const { web2md: token, deadline, needsText, isOnDark, pictures, links } = event.data;
    if (this.#token === token) return;
    this.#token = token;
    await this.#confirmed.promise;
    this.send({ op: "frame", token });
    this.deadline = Math.min(this.deadline, deadline);
    Object.assign(this, { needsText, isOnDark });
    Object.assign(this.job, { pictures, links });
    const frame = await this.#read().catch(() => null);
    const failed = !frame || this.#size.excess || this.status() >= 400 || (frame.timedOut && this.capture().meter.hasSpinner);
    this.#sendLarge(failed ? { op: "frame", token, failed } : { op: "frame", token, ...frame });
  };

  /** @param {any} message from the worker */
  #onMessage(message) {
    switch (message.op) {
      case "job":
        this.job = message;
        this.deadline = message.deadline;
        if (message.isSealed) this.activity.tell("seal"); // a frame that a click brought
        this.#size.watch(message.maxBytes);
        return this.#confirmed.resolve();
      case "requests":
        return this.#askers.shift()(message.requests);
      case "arrived":
        return this.activity.markActive();
      case "frame":
        return this.#frames.onAnswer(message);
      case "sealed":
        return this.#sealing.resolve(message.isSealed);
      case "rest":
        return this.#rest();
      case "leave":
        return this.#leave();
    }
  }

  /** @param {NavigateEvent} event */
  #onNavigate(event) {
    if (this.#phase === "dismissed") return;
    const { url, sameDocument } = event.destination;
    // Downloads, and addresses that would start another program.
    const isUnwanted = event.downloadRequest !== null || !/^(https?|about):/.test(url);
    if (isUnwanted || this.#phase !== "working") return event.preventDefault();
    if (sameDocument) return;
    if (this.#sealing) return event.preventDefault();
    this.pending.leftAt = Date.now();
    const capture = window === top && this.capture(true);
    if (capture && capture.meter.state === "content") {
      this.send({ op: "leaving", url: location.href, html: this.#latest.html, notes: [...capture.notes], ...this.#facts() });
    }
  }

  /** Stops keeping the page running. */
  #rest() {
    if (this.#phase !== "working") return;
    this.#phase = "resting";
    this.activity.tell("sleep");
    this.activity.stop();
    if (window === top) window.name = PageReader.MARK;
    this.#clearStorage();
  }

  /** Runs the page's farewells ahead of the next navigation, which one that never ends would hold up for good. */
  async #leave() {
    this.#rest();
    dispatchEvent(new Event("beforeunload", { cancelable: true }));
    dispatchEvent(new PageTransitionEvent("pagehide"));
    dispatchEvent(new Event("unload"));
    this.#phase = "left";
    this.#clearStorage();
    const workers = await Promise.resolve()
      .then(() => (window === top && navigator.serviceWorker?.getRegistrations()) || [])
      .catch(() => null);
    this.#port.postMessage({ op: "left", mayHaveServiceWorker: workers?.length !== 0 });
  }

  /** The page has had its farewell, and is not to have a second. @param {Event} event */
  #onPageHide = (event) => {
    if (this.#phase !== "left") return;
    event.stopImmediatePropagation();
    this.#clearStorage();
  };

  /** So that the next page in this tab cannot read it. */
  #clearStorage() {
    try {
      if (sessionStorage.length) sessionStorage.clear();
    } catch {
      // A sandboxed page has no storage.
    }
  }

  /** The user has come to look at a page that was already read. */
  #onShown = () => {
    if (!document.hidden && this.#phase === "resting") this.#dismiss();
  };

  /** The tab is not ours, or no longer. */
  #dismiss() {
    void chrome.runtime.lastError;
    if (window.name === PageReader.MARK && !document.hidden) window.name = "";
    this.#phase = "dismissed";
    this.deadline = 0;
    this.activity.tell("leave");
    this.activity.stop();
  }
}

/** The worker calls this too, for a document in our tab that bears no mark. */
function startReader() {
  // An element with this id would also show as a global.
  if (!(globalThis.web2mdReader instanceof PageReader)) globalThis.web2mdReader = new PageReader();
}

if (globalThis.web2mdIsCalled === true || PageReader.isMarked()) startReader();
