/**
 * Our tabs get a stand-in for every image, which a page's security policy may refuse. Pages wait for
 * images and replace those that fail, so each is said to have loaded.
 */
globalThis.web2mdParts.push(
  /** @param {import("./shared.js").Wake} wake */
  function images(wake) {
    const { addEventListener } = EventTarget.prototype;

    /** @param {Event} event */
    function excuse(event) {
      const image = event.target;
      if (!wake.ours || !(image instanceof HTMLImageElement) || /^(data|blob):/.test(image.src)) return;
      event.stopImmediatePropagation();
      if (wake.awake) image.dispatchEvent(new Event("load"));
    }

    addEventListener.call(globalThis, "error", excuse, true);
    // The window does not hear of an image that is in a shadow root, or in no tree at all.
    const source = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src");
    wake.wrap(source, "set", (call, _, image) => {
      addEventListener.call(image, "error", excuse, true);
      if (image.onload && !image.isConnected) {
        const end = wake.begin("image");
        for (const type of ["load", "error"]) addEventListener.call(image, type, end);
      }
      return call();
    });
    Object.defineProperty(HTMLImageElement.prototype, "src", source);
    wake.wrap(HTMLImageElement.prototype, "decode", (call) => (wake.ours ? call().catch(() => {}) : call()));
  },
);
