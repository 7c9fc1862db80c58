/* exported Activity */

/** Watches a document: what it is waiting for, when it was last active, and when its text last grew. */
class Activity {
  /** Requests or lines that differ only in their numbers count as progress this many times, and then no more. */
  static #MOST_REPEATS = 6;

  /** Rises with everything that might change a capture. */
  version = 0;
  parsedAt = 0;
  /** When the page last did anything. */
  activeAt = Date.now();
  /** When it last gained text, or finished a request that it had not made before. */
  progressAt = Date.now();
  /** When its text last changed, tickers and counters aside. */
  editedAt = Date.now();
  /** When its text last changed at all, tickers and counters included. */
  touchedAt = 0;
  /** Whether a script has set a timer, made a request or the like. */
  hasRunScript = false;
  /** The characters that scripts have added, less those removed, at their highest. */
  growth = 0;
  /** The endpoints that have answered a request. @type {Set<string>} */
  answered = new Set();
  /** Called with each batch of changes. @type {(records: MutationRecord[]) => void} */
  onMutations = () => {};

  #clock;
  #observer = new MutationObserver((records) => this.#mutated(records));
  #balance = 0;
  #changed = Promise.withResolvers();
  /** How often each node's text has been replaced. @type {WeakMap<Node, number>} */
  #rewrites = new WeakMap();
  /** When each figure that was once zero last changed. @type {WeakMap<Node, number>} */
  #figures = new WeakMap();
  #firstFigureAt = 0;
  /** How often each request has been made, or each short text added, numbers aside. @type {Map<string, number>} */
  #repeats = new Map();
  /** The addresses of script elements that have run. @type {Set<string>} */
  #ran = new Set();
  #moduleRanAt = 0;
  /** Scripts that have not run yet, with when each was asked for. @type {Map<HTMLScriptElement, number>} */
  #scripts = new Map();
  /** @type {WeakSet<EventTarget>} */
  #loaded = new WeakSet();

  /** @param {Clock} clock */
  constructor(clock) {
    this.#clock = clock;
    this.hear("active", () => this.markActive());
    this.hear("answered", (url) => this.#onAnswer(url));
    this.hear("check", () => this.notify());
    for (const name of ["active", "alarm"]) this.hear(name, () => (this.hasRunScript = true), { once: true });
    this.hear("alarm", (delay) => clock.sleep(delay).then(() => this.tell("ring")));
    this.hear("ready", () => this.tell("start"));
    this.tell("start");

    for (const type of ["load", "error"]) document.addEventListener(type, (event) => this.#arrived(event.target), true);
    document.addEventListener("DOMContentLoaded", () => this.markActive());
    addEventListener("load", () => this.markActive());
    // Watching the parser build the page would cost much and tell nothing.
    if (document.readyState !== "loading") this.#parsed();
    document.addEventListener("readystatechange", () =>
      document.readyState === "interactive" ? this.#parsed() : this.markActive(),
    );
  }

  /** Sends to the scripts of shims/. @param {string} name */
  tell(name) {
    performance.dispatchEvent(new CustomEvent(`web2md:${name}`));
  }

  /** @param {string} name @param {(detail: any) => void} listener */
  hear(name, listener, options = {}) {
    performance.addEventListener(`web2md:${name}`, (event) => listener(event.detail), options);
  }

  /** @returns {{jobs: import("../shims/shared.js").Job[], awaitsLoad: boolean, watchesScroll: boolean, listensToFrames: boolean}} */
  ask() {
    let answer = { jobs: [], awaitsLoad: false, watchesScroll: false, listensToFrames: false };
    this.hear("answer", (detail) => (answer = detail ?? answer), { once: true });
    this.tell("ask");
    for (const [script, start] of this.#scripts) {
      if (this.#loaded.has(script)) this.#scripts.delete(script);
      else answer.jobs.push({ kind: "script", url: script.src, start, optional: script.async });
    }
    return answer;
  }

  /** @param {Node} root the document, or a shadow root in it */
  watch(root) {
    this.#observer.observe(root, {
      subtree: true,
      childList: true,
      characterData: true,
      characterDataOldValue: true,
      attributes: true,
    });
  }

  stop() {
    this.#observer.disconnect();
  }

  markActive() {
    this.activeAt = Date.now();
    this.version++;
    this.notify();
  }

  /** Whether a script that arrived at that time is known to have run, by itself or as an import.
   * @param {string} url @param {number} arrivedAt */
  hasRun(url, arrivedAt) {
    return this.#ran.has(url) || this.#moduleRanAt >= arrivedAt;
  }

  notify() {
    this.#changed.resolve();
  }

  /** Waits until the page does anything, for at most `ms`. @param {number} ms */
  next(ms) {
    this.#changed = Promise.withResolvers();
    this.#clock.sleep(ms).then(this.#changed.resolve);
    return this.#changed.promise;
  }

  /** A chain of requests is progress; the same one over and over is a heartbeat.
   * @param {string} url */
  #onAnswer(url) {
    this.answered.add(Addresses.endpoint(url));
    if (!Addresses.isSameSite(url, origin)) return;
    const endpoint = url.split("?")[0];
    const isNew = !this.#repeats.has(`=${endpoint}`) && !this.#isRepeat(endpoint);
    this.#repeats.set(`=${endpoint}`, 1);
    if (isNew) this.progressAt = Date.now();
  }

  /** @param {string} text */
  #isRepeat(text) {
    const pattern = text.replace(/\d+/g, "0");
    this.#repeats.set(pattern, (this.#repeats.get(pattern) ?? 0) + 1);
    return this.#repeats.get(pattern) > Activity.#MOST_REPEATS;
  }

  #parsed() {
    this.watch(document);
    this.parsedAt = this.progressAt = Date.now();
    for (const script of document.readyState === "complete" ? [] : document.scripts) {
      if (script.async || script.defer || script.type === "module") this.#expect(script);
    }
    this.markActive();
  }

  /** @param {HTMLScriptElement} script */
  #expect(script) {
    const runs = /^(module|(text|application)\/(x-)?(java|ecma)script)?$/i.test(script.type) && !script.noModule;
    if (runs && script.src && !this.#scripts.has(script)) this.#scripts.set(script, Date.now());
  }

  /** @param {EventTarget} target */
  #arrived(target) {
    if (target instanceof HTMLImageElement) return;
    this.#loaded.add(target);
    if (target instanceof HTMLScriptElement) this.#ran.add(target.src);
    if (target.type === "module") this.#moduleRanAt = Date.now();
    this.markActive();
  }

  /** @param {MutationRecord[]} records */
  #mutated(records) {
    let edited = false;
    const before = this.#balance;
    for (const record of records) {
      if (record.type === "attributes") continue;
      for (const node of record.addedNodes) {
        if (node.localName !== "script") continue;
        this.#expect(node);
        // A script that is removed again still runs, but its load event no longer reaches the document's listener.
        for (const type of ["load", "error"]) node.addEventListener(type, () => this.#arrived(node));
      }
      edited = this.#countEdit(record) || edited;
    }
    if (this.#balance > this.growth + 3) {
      this.growth = this.#balance;
      if (!this.#isLogLine(records, this.#balance - before)) this.progressAt = Date.now();
    }
    if (edited) this.editedAt = this.activeAt = Date.now();
    this.version++;
    this.onMutations(records);
    this.tell("changed");
    this.notify();
  }

  /** Whether this is one more of those short numbered lines that a page can add for ever.
   * @param {MutationRecord[]} records @param {number} gain */
  #isLogLine(records, gain) {
    if (gain > 30) return false;
    const text = records.flatMap(({ addedNodes }) => [...addedNodes].map((node) => node.textContent)).join("");
    return /\d/.test(text) && this.#isRepeat(text) && !this.ask().jobs.some(({ kind }) => kind === "stream");
  }

  /** @param {MutationRecord} record @returns {boolean} whether it changed the text, tickers and counters aside */
  #countEdit({ type, target, oldValue, addedNodes, removedNodes }) {
    const isCode = (/** @type {Node} */ node) => /^(script|style|head|#comment)$/i.test(node.nodeName);
    if (isCode(target)) return false;
    const textOf = (/** @type {NodeList} */ nodes) =>
      [...nodes].map((node) => (isCode(node) ? "" : node.textContent)).join("");
    const [added, removed] =
      type === "characterData" ? [target.nodeValue, oldValue] : [textOf(addedNodes), textOf(removedNodes)];
    const isClock = added.length < 80 && /\d:\d\d|\d{10}/.test(added) && !/(\p{L}+\P{L}+){5}/u.test(added);
    if (added === removed || isClock) return false;
    this.touchedAt = Date.now();
    this.#balance += added.length - removed.length;
    this.#watchFigure(target, removed);
    if (!removed || added.startsWith(removed)) return true;
    // Text that is replaced once or twice is content arriving. Replaced more often, it is a ticker.
    const rewrites = (this.#rewrites.get(target) ?? 0) + 1;
    this.#rewrites.set(target, rewrites);
    if (rewrites > 2 || added.replace(/\d+/g, "") === removed.replace(/\d+/g, "")) return false;
    this.progressAt = Date.now();
    return true;
  }

  /** Dashboards show zeros until their figures arrive, and may then count up to them. Live values pass through
   * zero too, so this is progress only for a while. @param {Node} node @param {string} removed its former text */
  #watchFigure(node, removed) {
    const now = Date.now();
    const fillsZero = !this.#figures.has(node) && removed.includes("0") && !/[1-9]/.test(removed);
    const isCounting = now - this.#figures.get(node) < BUDGETS.countingStep;
    if (fillsZero || this.#figures.has(node)) this.#figures.set(node, now);
    if (fillsZero) this.#firstFigureAt ||= now;
    if ((fillsZero || isCounting) && now - this.#firstFigureAt < BUDGETS.figures) this.progressAt = now;
    if (isCounting) this.editedAt = now;
  }
}
