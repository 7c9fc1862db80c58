/**
 * Once `expand` is about to click, keeps the page from sending anything that could change the site. The network
 * rules of worker/seal.js stop requests; this closes the ways out that no rule sees. It is never undone.
 */
globalThis.web2mdParts.push(
  /** @param {import("./shared.js").Shim} shim */
  function seal(shim) {
    const { DOMException, Promise, TypeError, WeakRef, WeakSet } = globalThis;
    let isSealed = false;
    /** What can send without calling anything in this document. @type {WeakRef<any>[]} */
    const senders = [];
    /** Workers, and the ports that may lead to one. */
    const outward = new WeakSet();
    /** @type {WeakMap<MessagePort, MessagePort>} */
    const twins = new WeakMap();
    /** @type {WeakMap<XMLHttpRequest, string>} */
    const methods = new WeakMap();
    const writes = (/** @type {unknown} */ method) => !/^(GET|HEAD)$/i.test(String(method ?? "GET"));

    /** @param {any} owner @param {string} name @param {(args: any[], self: any) => boolean} [isOutward]
     * @param {() => unknown} [refusal] */
    function stop(owner, name, isOutward = () => true, refusal = () => undefined) {
      shim.wrap(owner, name, (call, args, self) => {
        if (!isSealed || !isOutward(args, self)) return call();
        shim.tell("kept-out");
        return refusal();
      });
    }

    /** @param {string} name of a class @param {(made: any) => unknown} notice */
    function onMade(name, notice) {
      shim.wrap(globalThis, name, (call) => {
        const made = call();
        notice(made);
        return made;
      });
    }

    for (const name of ["WebSocket", "RTCDataChannel"]) stop(globalThis[name]?.prototype, "send");
    // These reach the site's shared workers and the user's own tabs, which have connections of their own.
    for (const name of ["ServiceWorker", "BroadcastChannel"]) stop(globalThis[name]?.prototype, "postMessage");
    for (const kind of [Worker, MessagePort]) stop(kind.prototype, "postMessage", (_, self) => outward.has(self));
    onMade("SharedWorker", ({ port }) => outward.add(port));
    onMade("MessageChannel", ({ port1, port2 }) => twins.set(port1, port2).set(port2, port1));
    for (const name of ["ServiceWorker", "MessagePort"]) {
      shim.before(globalThis[name]?.prototype, "postMessage", ([, options]) => {
        const moved = options?.transfer ?? options;
        for (const port of Array.isArray(moved) ? moved : []) if (twins.has(port)) outward.add(twins.get(port));
      });
    }
    for (const name of ["Worker", "WebSocketStream", "WebTransport"]) onMade(name, (made) => senders.push(new WeakRef(made)));

    // A service worker would see these before any rule does, and could keep them to send later.
    const failure = () => Promise.reject(new TypeError("Failed to fetch"));
    stop(globalThis, "fetch", ([resource, options]) => writes(options?.method ?? resource?.method), failure);
    shim.wrap(Navigator.prototype, "sendBeacon", (call) => !isSealed && call());
    shim.before(XMLHttpRequest.prototype, "open", ([method], self) => methods.set(self, method));
    const refuse = () => {
      throw new DOMException("Failed to send", "NetworkError");
    };
    stop(XMLHttpRequest.prototype, "send", (_, self) => writes(methods.get(self)), refuse);

    shim.hear("seal", () => {
      isSealed = true;
      for (const sender of senders.splice(0).map((reference) => reference.deref()).filter(Boolean)) {
        outward.add(sender);
        if (sender.terminate) sender.terminate();
        else sender.close();
      }
      shim.tell("sealed");
    });
  },
);
