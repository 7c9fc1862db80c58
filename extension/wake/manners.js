/** Keeps a page that nobody is looking at from getting the user's attention. */
globalThis.web2mdParts.push(
  /** @param {import("./shared.js").Wake} wake */
  function manners(wake) {
    /** @param {any} owner @param {Record<string, unknown>} answers what each function returns instead */
    function silence(owner, answers) {
      for (const [name, answer] of Object.entries(answers)) {
        wake.wrap(owner, name, (call) => (wake.ours ? answer : call()));
      }
    }

    silence(globalThis, {
      alert: undefined,
      confirm: false,
      prompt: null,
      print: undefined,
      focus: undefined,
      close: undefined,
    });
    silence(globalThis.SpeechSynthesis?.prototype, { speak: undefined });
    silence(globalThis.Notification, { requestPermission: Promise.resolve("default") });
    // What lies back there is the page that was read before this one.
    silence(History.prototype, { back: undefined });
    wake.wrap(History.prototype, "go", (call, [steps]) => (wake.ours && steps < 0 ? undefined : call()));
    wake.wrap(globalThis, "open", (call, [, target]) =>
      !wake.ours || /^_(self|top|parent)$/.test(target) ? call() : null,
    );

    // A link need not be in the document to be clicked, and then no listener of ours would hear.
    const savesOrOpens = (/** @type {any} */ link) =>
      wake.ours && link instanceof HTMLAnchorElement && (link.hasAttribute("download") || link.target === "_blank");
    wake.wrap(HTMLElement.prototype, "click", (call, _, self) => (savesOrOpens(self) ? undefined : call()));
    wake.wrap(
      EventTarget.prototype,
      "dispatchEvent",
      (call, [event], self) => (event?.type === "click" && savesOrOpens(self)) || call(),
    );
  },
);
