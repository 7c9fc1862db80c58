/**
 * A hidden tab runs timers once a second, and animation frames never. Each is still given to the
 * browser, and also queued here, to be run on time by the alarm of readiness/clock.js. The browser's
 * copy takes over whenever we stop, so the page then works as usual.
 */
globalThis.web2mdParts.push(
  /** @param {import("./shared.js").Shim} shim */
  function timers(shim) {
    const { Date, MessageChannel, performance, reportError } = globalThis;
    const { postMessage } = MessagePort.prototype;
    const sourceOf = Function.prototype.call.bind(Function.prototype.toString);
    const FRAME_MS = 16;
    const THROTTLED_MS = 1050;
    const SHORTEST_REPEAT_MS = 4;
    const LONGEST_HURRIED_MS = 300;
    /** A few equal timeouts in a row are more likely steps than a heartbeat. */
    const RUNS_OF_A_HEARTBEAT = 5;

    /** @typedef {{run: () => void, at: number, job: import("./shared.js").Job, period?: number}} Task */
    /** @type {Map<string, Task>} */
    const tasks = new Map();
    /** How often each callback has run, to tell one that sets itself again. @type {Map<string, number>} */
    const runs = new Map();
    const channel = new MessageChannel();
    let alarmAt = Infinity;
    let lastFrame = -Infinity;
    let nextFrame = 0;
    /** While we scroll, short timers run at once: they only debounce the scroll events of a real user. */
    let hurried = false;

    /** @param {string} key @param {Task} task */
    function queue(key, task) {
      task.job.due = Date.now() + task.at - performance.now();
      tasks.set(key, task);
      shim.jobs.add(task.job);
      setAlarm(task.at);
    }

    /** @param {string} key */
    function cancel(key) {
      if (!shim.jobs.delete(tasks.get(key)?.job)) return;
      tasks.delete(key);
      shim.tell("check");
    }

    /** @param {number} at */
    function setAlarm(at) {
      if (at >= alarmAt || !shim.awake) return;
      alarmAt = at;
      const delay = at - performance.now();
      if (delay > 0) shim.tell("alarm", delay);
      else postMessage.call(channel.port2, null);
    }

    /** Runs one task, so that promises settle between tasks as they do in the browser. */
    function runNext() {
      alarmAt = Infinity;
      if (!shim.awake) return;
      const first = earliest();
      if (first?.at <= performance.now()) attempt(first);
      setAlarm(earliest()?.at ?? Infinity);
    }

    /** The browser's own timer fired before ours: runs that task now, after any that were due before it.
     * @param {string} key */
    function runThrough(key) {
      while (tasks.has(key) && shim.awake) attempt(earliest());
    }

    /** @param {Task} task */
    function attempt(task) {
      try {
        task.run();
      } catch (error) {
        reportError(error);
      }
    }

    function earliest() {
      let first;
      for (const task of tasks.values()) if (!first || task.at < first.at) first = task;
      return first;
    }

    /**
     * Replaces one of the browser's scheduling functions.
     * @param {string} name
     * @param {string} family functions of one family share their ids
     * @param {(delay: number, repeats: boolean) => number} timeOf when to run, on the performance clock
     * @param {(args: any[]) => any[]} argumentsOf what the callback is given
     */
    function takeOver(name, family, timeOf, argumentsOf) {
      const isInterval = name === "setInterval";
      const cancelInBrowser = globalThis[CANCELLERS[name]];
      shim.wrap(globalThis, name, (call, args) => {
        const [callback, wait] = args;
        if (!shim.awake) return call();
        const delay = family === "timer" ? Math.max(Number(wait) || 0, 0) : 0;
        // Code given as a string can only be left to the browser.
        if (typeof callback !== "function") {
          shim.later("timer", delay + THROTTLED_MS, shim.markActive);
          return call();
        }

        const signature = `${delay} ${sourceOf(callback).slice(0, 200)}`;
        const start = Date.now();
        const job = {
          kind: family,
          start,
          signature,
          ranAt: start,
          repeats: runs.get(signature) >= RUNS_OF_A_HEARTBEAT,
        };
        const run = () => {
          runs.set(signature, (runs.get(signature) ?? 0) + 1);
          if (isInterval) {
            Object.assign(job, { repeats: true, ranAt: Date.now() });
            queue(key, { run, job, at: timeOf(delay, true) });
          } else {
            cancelInBrowser(id);
            cancel(key);
          }
          if (!job.repeats) shim.markActive();
          callback.apply(globalThis, argumentsOf(args));
        };
        args[0] = (/** @type {any[]} */ ...given) => {
          if (shim.awake) return void (isInterval || runThrough(key));
          cancel(key);
          callback.apply(globalThis, given);
        };
        const id = call();
        const key = `${family} ${id}`;
        queue(key, { run, job, at: timeOf(delay, job.repeats) });
        return id;
      });
    }

    /** @param {number} delay @param {boolean} repeats */
    const timerTime = (delay, repeats) =>
      performance.now() +
      (hurried && delay <= LONGEST_HURRIED_MS ? 0 : Math.max(delay, repeats ? SHORTEST_REPEAT_MS : 0));

    /** A lone frame comes at once; a run of them comes at the rate of a screen. */
    function frameTime() {
      if (nextFrame <= lastFrame) nextFrame = Math.max(performance.now(), lastFrame + (hurried ? 1 : FRAME_MS));
      return nextFrame;
    }

    function frameArguments() {
      if (nextFrame <= performance.now()) lastFrame = nextFrame;
      return [lastFrame];
    }

    function idleArguments() {
      const end = performance.now() + FRAME_MS;
      return [{ didTimeout: false, timeRemaining: () => Math.max(end - performance.now(), 0) }];
    }

    const CANCELLERS = {
      setTimeout: "clearTimeout",
      setInterval: "clearInterval",
      requestAnimationFrame: "cancelAnimationFrame",
      requestIdleCallback: "cancelIdleCallback",
    };
    for (const [name, family, timeOf, argumentsOf] of [
      ["setTimeout", "timer", timerTime, (args) => args.slice(2)],
      ["setInterval", "timer", timerTime, (args) => args.slice(2)],
      ["requestAnimationFrame", "frame", frameTime, frameArguments],
      ["requestIdleCallback", "idle", timerTime, idleArguments],
    ]) {
      takeOver(name, family, timeOf, argumentsOf);
      shim.before(globalThis, CANCELLERS[name], ([id]) => cancel(`${family} ${id}`));
    }

    let ownTasks = 0;
    /** Runs a function of ours after a delay, as a job of the given kind. */
    shim.later = (/** @type {string} */ kind, /** @type {number} */ delay, /** @type {() => void} */ callback) => {
      const key = `own ${ownTasks++}`;
      const run = () => {
        cancel(key);
        callback();
      };
      queue(key, { run, at: performance.now() + delay, job: { kind, start: Date.now() } });
    };

    channel.port1.onmessage = runNext;
    shim.hear("ring", runNext);
    shim.hear("hurry", () => (hurried = true));
    shim.hear("unhurry", () => (hurried = false));
  },
);
