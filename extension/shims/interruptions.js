/** Keeps a page that nobody is looking at from getting the user's attention. */
globalThis.web2mdParts.push(
  /** @param {import("./shared.js").Shim} shim */
  function interruptions(shim) {
    /** @param {any} owner @param {Record<string, unknown>} answers what each function returns instead */
    function silence(owner, answers) {
      for (const [name, answer] of Object.entries(answers)) {
        shim.wrap(owner, name, (call) => (shim.ours ? answer : call()));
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
    // Going back would reach the page that this tab read before.
    silence(History.prototype, { back: undefined });
    shim.wrap(History.prototype, "go", (call, [steps]) => (shim.ours && steps < 0 ? undefined : call()));
    shim.wrap(globalThis, "open", (call, [, target]) =>
      !shim.ours || /^_(self|top|parent)$/.test(target) ? call() : null,
    );

    /** Whether a link or form with this target would open a tab, where the user allows pop-ups.
     * @param {?string} own */
    function opensTab(own) {
      const target = own || document.querySelector("base[target]")?.getAttribute("target") || "_self";
      const isFrame = (/** @type {Window} */ holder) => {
        try {
          return holder[target]?.window === holder[target] && Boolean(holder[target]);
        } catch {
          return false; // another site's window has no frame of that name
        }
      };
      return shim.ours && !/^_(self|top|parent)$/i.test(target) && ![globalThis, parent, top].some(isFrame);
    }

    // A link need not be in the document to be clicked, and then no listener of ours would hear.
    const savesOrOpens = (/** @type {any} */ link) =>
      shim.ours && link instanceof HTMLAnchorElement && (link.hasAttribute("download") || opensTab(link.target));
    shim.wrap(HTMLElement.prototype, "click", (call, _, self) => (savesOrOpens(self) ? undefined : call()));
    shim.wrap(
      EventTarget.prototype,
      "dispatchEvent",
      (call, [event], self) => (event?.type === "click" && savesOrOpens(self)) || call(),
    );
    shim.wrap(HTMLFormElement.prototype, "submit", (call, _, form) =>
      opensTab(form.getAttribute("target")) ? undefined : call(),
    );
    /** @param {any} event */
    function keepInThisTab(event) {
      const leaves =
        event.type === "submit"
          ? opensTab(event.submitter?.getAttribute("formtarget") ?? event.target.getAttribute("target"))
          : event.composedPath().some(savesOrOpens);
      if (leaves) event.preventDefault();
    }
    for (const type of ["submit", "click"]) addEventListener(type, keepInThisTab, true);
  },
);
