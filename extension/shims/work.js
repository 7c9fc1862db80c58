/** Notes whatever the page has started and is waiting for, since any of it may bring more text. */
globalThis.web2mdParts.push(
  /** @param {import("./shared.js").Shim} shim */
  function work(shim) {
    const { wrap, before, begin, markActive } = shim;
    const { then } = Promise.prototype;
    const { addEventListener } = EventTarget.prototype;
    const { Promise: NativePromise, URL } = globalThis;
    /** A worker that has answered may well have more to say. */
    const WORKER_FOLLOW_UP_MS = 700;

    /** @param {EventTarget} target @param {string[]} types @param {(event: any) => void} listener */
    function on(target, types, listener) {
      for (const type of types) addEventListener.call(target, type, listener);
    }

    /** @param {any} owner @param {string[]} names @param {(args: any[], self: any) => () => void} start */
    function followPromises(owner, names, start = () => begin("task")) {
      for (const name of names) {
        wrap(owner, name, (call, args, self) => {
          const promise = call();
          if (!shim.awake) return promise;
          const end = start(args, self);
          then.call(promise, end, end);
          return promise;
        });
      }
    }

    /** @param {any} resource @param {{isAwaited: boolean}} use */
    function beginRequest(resource, use = { isAwaited: true }) {
      const url = URL.parse(resource?.url ?? resource, document.baseURI)?.href ?? "";
      const end = begin("request", { url, use });
      return () => {
        shim.tell("answered", url);
        end();
      };
    }

    /** Notes whether any code waits for the result: both `then` and `await` ask a promise for its constructor.
     * @param {Promise<unknown>} promise @param {{isAwaited: boolean}} use */
    function watchUse(promise, use) {
      const noteAwaited = () => {
        use.isAwaited = true;
        return NativePromise;
      };
      const onlyCatch = (/** @type {any} */ handler) => {
        const { isAwaited } = use;
        const next = then.call(promise, undefined, handler);
        use.isAwaited = isAwaited;
        return watchUse(next, use);
      };
      return Object.defineProperties(promise, {
        constructor: { get: noteAwaited, configurable: true },
        catch: { value: onlyCatch, configurable: true, writable: true },
      });
    }

    wrap(globalThis, "fetch", (call, [resource, options]) => {
      const promise = call();
      if (!shim.awake) return promise;
      const use = { isAwaited: false };
      const end = beginRequest(resource, use);
      then.call(promise, end, end);
      // An opaque answer holds nothing to show.
      return options?.mode === "no-cors" ? promise : watchUse(promise, use);
    });
    followPromises(Response.prototype, ["arrayBuffer", "blob", "bytes", "formData", "json", "text"], (_, { url }) =>
      begin("request", { url, use: { isAwaited: true } }),
    );
    const beginRead = () => begin("stream", { use: { isAwaited: true } });
    followPromises(ReadableStreamDefaultReader.prototype, ["read"], beginRead);
    followPromises(Object.getPrototypeOf(new ReadableStream().values()), ["next"], beginRead); // for await
    followPromises(ReadableStream.prototype, ["pipeTo"], beginRead);
    followPromises(Blob.prototype, ["arrayBuffer", "text"]);
    followPromises(globalThis.WebAssembly, ["compile", "compileStreaming", "instantiate", "instantiateStreaming"]);
    followPromises(globalThis.SubtleCrypto?.prototype, ["decrypt", "deriveBits", "deriveKey", "digest", "importKey"]);
    followPromises(globalThis.CacheStorage?.prototype, ["match", "open"]);
    followPromises(globalThis.Cache?.prototype, ["match"]);
    followPromises(globalThis.ServiceWorkerContainer?.prototype, ["register"]);
    followPromises(globalThis.Scheduler?.prototype, ["postTask", "yield"]);

    /** @type {WeakMap<XMLHttpRequest, string>} */
    const addresses = new WeakMap();
    before(XMLHttpRequest.prototype, "open", ([, url], self) => addresses.set(self, url));
    wrap(XMLHttpRequest.prototype, "send", (call, _, self) => {
      const result = call();
      if (self.readyState !== XMLHttpRequest.DONE) on(self, ["loadend"], beginRequest(addresses.get(self)));
      return result;
    });

    /** @param {any} owner @param {string} name @param {string} kind @param {string[]} lastEvents */
    function followEvents(owner, name, kind, lastEvents, ends = new WeakMap()) {
      wrap(owner, name, (call, _, self) => {
        const target = call() ?? self;
        ends.set(target, begin(kind));
        on(target, lastEvents, ends.get(target));
        return target;
      });
      return ends;
    }

    for (const name of ["EventSource", "WebSocket"]) {
      const ends = followEvents(globalThis, name, "stream", ["close", "error"]);
      before(globalThis[name].prototype, "close", (_, self) => ends.get(self)?.());
    }
    followEvents(IDBFactory.prototype, "open", "task", ["success", "error", "blocked"]);
    followEvents(IDBDatabase.prototype, "transaction", "task", ["complete", "abort"]);
    followEvents(FileReader.prototype, "readAsText", "task", ["loadend"]);

    /** @type {WeakMap<object, () => void>} */
    const workerJobs = new WeakMap();
    /** Ends the worker's job, and gives it another if it is still expected to speak.
     * @param {object} worker @param {boolean} expected */
    function expectWorker(worker, expected) {
      workerJobs.get(worker)?.();
      if (expected) workerJobs.set(worker, begin("task"));
    }
    for (const name of ["Worker", "SharedWorker"]) {
      wrap(globalThis, name, (call) => {
        const worker = call();
        const port = worker.port ?? worker;
        expectWorker(port, true);
        on(worker, ["error"], () => expectWorker(port, false));
        on(port, ["message"], () => {
          expectWorker(port, true);
          shim.later("pause", WORKER_FOLLOW_UP_MS, workerJobs.get(port));
        });
        return worker;
      });
    }
    before(Worker.prototype, "postMessage", (_, self) => expectWorker(self, true));
    before(Worker.prototype, "terminate", (_, self) => expectWorker(self, false));
    // Frameworks slice long renders into messages to themselves, with nothing to see until the last.
    before(MessagePort.prototype, "postMessage", markActive);
    on(globalThis, ["message"], markActive);

    /** Events that the page listens for, of those that only come if we wait for them or scroll. */
    const listened = new Set();
    before(EventTarget.prototype, "addEventListener", ([type], self) => {
      if (type === "scroll" || type === "scrollend") listened.add("scroll");
      else if ((type === "load" || type === "pageshow") && (self ?? globalThis) === globalThis) listened.add("load");
      else if (type === "message" && (self ?? globalThis) === globalThis) listened.add("message");
      else if (type === "readystatechange" && self === document) listened.add("load");
    });

    const handler = Object.getOwnPropertyDescriptor(HTMLElement.prototype, "onscroll");
    before(handler, "set", () => listened.add("scroll"));
    Object.defineProperty(HTMLElement.prototype, "onscroll", handler);

    shim.hear("ask", () => {
      const awaitsLoad =
        listened.has("load") || Boolean(globalThis.onload ?? globalThis.onpageshow ?? document.onreadystatechange);
      const watchesScroll = listened.has("scroll") || Boolean(globalThis.onscroll ?? document.onscroll);
      const listensToFrames = listened.has("message") || Boolean(globalThis.onmessage);
      shim.tell("answer", { jobs: [...shim.jobs], awaitsLoad, watchesScroll, listensToFrames });
    });
  },
);
