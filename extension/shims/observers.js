/** Lets the page believe that it is looked at: visibility, intersection and resize observers. */
globalThis.web2mdParts.push(
  /** @param {import("./shared.js").Shim} shim */
  function observers(shim) {
    const { wrap } = shim;
    const { DOMRectReadOnly, performance, reportError } = globalThis;

    for (const [name, value] of Object.entries({ hidden: false, webkitHidden: false, visibilityState: "visible" })) {
      const descriptor = Object.getOwnPropertyDescriptor(Document.prototype, name);
      wrap(descriptor, "get", (call) => (shim.awake ? value : call()));
      if (descriptor) Object.defineProperty(Document.prototype, name, descriptor);
    }
    wrap(Document.prototype, "hasFocus", (call) => shim.awake || call());

    /** For pages that wait for the event without checking the state. */
    let announced = false;
    function announceVisible() {
      if (announced) return;
      announced = true;
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
      dispatchEvent(new FocusEvent("focus"));
    }

    /**
     * @typedef {object} Watch
     * @property {Function} callback
     * @property {(observer: any, target: Element, last: any) => any} measure the entry to report, if any
     * @property {Map<Element, any>} targets each with the last entry reported
     */
    /** @type {WeakMap<object, Watch>} */
    const watches = new WeakMap();
    /** @type {Set<object>} */
    const observing = new Set();
    let queued = false;

    /** Reports to a kind of observer in the browser's stead, since a hidden tab never does.
     * @param {string} name @param {Watch["measure"]} measure */
    function emulate(name, measure) {
      const { prototype } = globalThis[name];
      wrap(globalThis, name, (call, [callback]) => {
        const observer = call();
        watches.set(observer, { callback, measure, targets: new Map() });
        return observer;
      });
      wrap(prototype, "observe", (call, [target], self) => {
        call();
        const targets = watches.get(self)?.targets;
        if (!shim.awake || !targets || targets.has(target)) return;
        targets.set(target, null);
        observing.add(self);
        queueReport();
      });
      shim.before(prototype, "unobserve", ([target], self) => watches.get(self)?.targets.delete(target));
      shim.before(prototype, "disconnect", (_, self) => {
        watches.get(self)?.targets.clear();
        observing.delete(self);
      });
    }

    function queueReport() {
      if (queued || !observing.size) return;
      queued = true;
      shim.later("frame", 0, () => {
        queued = false;
        report();
      });
    }

    /** @param {Watch["measure"]} [measureInstead] for intersection observers only @returns {boolean} whether any was told */
    function report(measureInstead) {
      let told = false;
      for (const observer of [...observing]) {
        const { callback, measure, targets } = watches.get(observer);
        if (measureInstead && measure !== intersection) continue;
        const entries = [...targets]
          .map(([target, last]) => (measureInstead ?? measure)(observer, target, last))
          .filter(Boolean);
        if (!entries.length) continue;
        for (const entry of entries) targets.set(entry.target, entry);
        told = true;
        try {
          callback.call(observer, entries, observer);
        } catch (error) {
          reportError(error);
        }
      }
      if (told) shim.markActive();
      return told;
    }

    /** @param {IntersectionObserver} observer */
    function rootRect({ root }) {
      return root instanceof Element
        ? root.getBoundingClientRect()
        : new DOMRectReadOnly(0, 0, innerWidth, innerHeight);
    }

    /** How far down its scrolled content an element lies. @param {Element} target */
    function depthOf(target) {
      let depth = target.getBoundingClientRect().top;
      for (let node = target; (node = node.parentNode ?? node.host);) depth += node.scrollTop ?? 0;
      return depth;
    }

    /** @param {IntersectionObserver} observer @param {Element} target @param {boolean} isIntersecting */
    function intersectionEntry(observer, target, isIntersecting) {
      const boundingClientRect = target.getBoundingClientRect();
      const intersectionRect = isIntersecting ? boundingClientRect : new DOMRectReadOnly();
      const entry = { target, isIntersecting, isVisible: isIntersecting, intersectionRatio: Number(isIntersecting) };
      return {
        ...entry,
        boundingClientRect,
        intersectionRect,
        rootBounds: rootRect(observer),
        time: performance.now(),
        depth: depthOf(target),
      };
    }

    /** Reports what comes into view. Nothing is reported as leaving, since the page might then remove its text.
     * @type {Watch["measure"]} */
    function intersection(observer, target, last) {
      if (last?.isIntersecting) return null;
      const [box, view] = [target.getBoundingClientRect(), rootRect(observer)];
      const inView = target.getClientRects().length > 0 && box.bottom >= view.top && box.top <= view.bottom;
      return inView || !last ? intersectionEntry(observer, target, inView) : null;
    }

    /** @type {Watch["measure"]} */
    function resize(_, target, last) {
      const style = getComputedStyle(target);
      const pixels = (/** @type {string} */ name) => parseFloat(style[name]) || 0;
      const { width, height } = target.getBoundingClientRect();
      const outer = { inlineSize: target.offsetWidth ?? width, blockSize: target.offsetHeight ?? height };
      const before = last?.borderBoxSize[0] ?? { inlineSize: 0, blockSize: 0 };
      if (outer.inlineSize === before.inlineSize && outer.blockSize === before.blockSize) return null;
      const inlineSize = Math.max((target.clientWidth || width) - pixels("paddingLeft") - pixels("paddingRight"), 0);
      const blockSize = Math.max((target.clientHeight || height) - pixels("paddingTop") - pixels("paddingBottom"), 0);
      const contentRect = new DOMRectReadOnly(pixels("paddingLeft"), pixels("paddingTop"), inlineSize, blockSize);
      const inner = [{ inlineSize, blockSize }];
      return { target, contentRect, borderBoxSize: [outer], contentBoxSize: inner, devicePixelContentBoxSize: inner };
    }

    emulate("IntersectionObserver", intersection);
    emulate("ResizeObserver", resize);

    shim.hear("changed", queueReport);
    // A feed's end marker that new items have pushed down must leave the view before it can return.
    shim.hear("rearm", () => {
      const isMarker = (/** @type {Element} */ target) =>
        target.textContent.length < 80 && !target.querySelector("img");
      report((observer, target, last) =>
        last?.isIntersecting && isMarker(target) && depthOf(target) > last.depth + 1
          ? intersectionEntry(observer, target, false)
          : null,
      );
    });
    shim.hear("reveal", () => {
      announceVisible();
      const told = report((observer, target, last) =>
        !last?.isIntersecting && target.getClientRects().length ? intersectionEntry(observer, target, true) : null,
      );
      if (told) shim.tell("revealed");
    });

    // MathJax 3 and later keep a formula's TeX only in their own objects.
    shim.hear("annotate", () => {
      for (const { typesetRoot, math } of globalThis.MathJax?.startup?.document?.math ?? []) {
        if (typesetRoot && !math.startsWith("<") && !typesetRoot.hasAttribute("data-tex")) {
          typesetRoot.setAttribute("data-tex", math);
        }
      }
    });
  },
);
