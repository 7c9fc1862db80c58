/**
 * The scripts of this folder run in the page's own world, before the page's. Each only adds a function
 * to `web2mdParts`; start.js deletes that global, and calls the functions if the tab is ours.
 *
 * @typedef {object} Job something that the page is waiting for
 * @property {string} kind "request", "stream", "timer", "frame", "idle", "image", "task", or "pause" (never waited for)
 * @property {number} start Date.now() when it began
 * @property {number} [due] when a timer fires
 * @property {string} [signature] what a timer has in common with its next occurrence
 * @property {boolean} [repeats] whether a timer has been set again often enough to be a heartbeat
 * @property {number} [ranAt] when a timer last ran
 * @property {string} [url]
 * @property {{isAwaited: boolean}} [use] of a request, or a read of its body: whether any code waits for the result
 *
 * @typedef {object} Shim what the parts share
 * @property {boolean} awake false once the page has been read, or the tab is the user's
 * @property {boolean} ours false once the tab is the user's
 * @property {Set<Job>} jobs
 * @property {(kind: string, fields?: object) => () => void} begin adds a job; call the result to end it
 * @property {() => void} markActive says that the page has just done something
 * @property {(name: string, detail?: unknown) => void} tell sends to readiness/activity.js
 * @property {(name: string, listener: (detail: any) => void) => void} hear listens to readiness/activity.js
 * @property {(owner: any, name: string, around: (call: () => any, args: any[], self: any) => any) => void} wrap
 *   replaces a function with `around`, which is given the original call
 * @property {(owner: any, name: string, notice: (args: any[], self: any) => void) => void} before
 *   runs `notice` before each call of a function
 * @property {(kind: string, delay: number, callback: () => void) => void} later
 *   runs a callback on time, as a job
 * @property {(name: string, read: (element: Element) => unknown) => void} widget
 *   answers `Widgets.ask` of capture/widgets.js
 * @property {(property: string, notice: (owner: object) => void) => void} onAssigned
 *   runs `notice` when any object is first given a property of this name. The object gets it as usual
 */
globalThis.web2mdParts = [
  /** @param {Shim} shim */
  function shared(shim) {
    // Pages and their libraries replace built-ins, so keep the originals.
    const { CustomEvent, Date, Proxy, performance } = globalThis;
    const { stringify } = JSON;
    const { apply, construct, defineProperty } = Reflect;
    const { addEventListener, dispatchEvent } = EventTarget.prototype;

    shim.awake = shim.ours = true;
    shim.jobs = new Set();
    // Both worlds see `performance`, and document.open() leaves its listeners alone.
    shim.tell = (name, detail) => apply(dispatchEvent, performance, [new CustomEvent(`web2md:${name}`, { detail })]);
    shim.hear = (name, listener) =>
      apply(addEventListener, performance, [`web2md:${name}`, (event) => listener(event.detail)]);
    shim.markActive = () => shim.awake && shim.tell("active");

    shim.widget = (name, read) => {
      const answer = (/** @type {Event} */ event) => {
        try {
          shim.tell("widget-data", stringify(read(event.composedPath()[0]) ?? null));
        } catch {
          // With no answer the capture says what it lacks. The page's own error reporting must not hear of it.
        }
      };
      apply(addEventListener, globalThis, [`web2md:widget:${name}`, answer, true]);
    };

    shim.onAssigned = (property, notice) =>
      defineProperty(Object.prototype, property, {
        configurable: true,
        set(value) {
          if (Object(this) !== this) return;
          defineProperty(this, property, { value, writable: true, enumerable: true, configurable: true });
          if (shim.ours) notice(this);
        },
      });

    shim.begin = (kind, fields) => {
      const job = { kind, start: Date.now(), ...fields };
      if (shim.awake) shim.jobs.add(job);
      return () => void (shim.jobs.delete(job) && shim.markActive());
    };

    // A proxy keeps the name, length, prototype and native look of the function or class.
    shim.wrap = (owner, name, around) => {
      if (!owner?.[name]) return;
      owner[name] = new Proxy(owner[name], {
        apply: (target, self, args) => around(() => apply(target, self, args), args, self),
        construct: (target, args, newTarget) => around(() => construct(target, args, newTarget), args, null),
      });
    };

    shim.before = (owner, name, notice) =>
      shim.wrap(owner, name, (call, args, self) => {
        notice(args, self);
        return call();
      });
  },
];
