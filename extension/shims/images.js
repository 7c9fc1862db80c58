/**
 * Our tabs get a stand-in for every image, which a page's security policy may refuse. Pages wait for
 * images and replace those that fail, so each is said to have loaded.
 */
globalThis.web2mdParts.push(
  /** @param {import("./shared.js").Shim} shim */
  function images(shim) {
    const { addEventListener } = EventTarget.prototype;

    /** @param {Event} event */
    function reportLoaded(event) {
      const image = event.target;
      if (!shim.ours || !(image instanceof HTMLImageElement) || /^(data|blob):/.test(image.src)) return;
      event.stopImmediatePropagation();
      if (shim.awake) image.dispatchEvent(new Event("load"));
    }

    addEventListener.call(globalThis, "error", reportLoaded, true);
    // The window does not hear of an image that is in a shadow root, or in no tree at all.
    const source = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src");
    shim.wrap(source, "set", (call, _, image) => {
      addEventListener.call(image, "error", reportLoaded, true);
      if (image.onload && !image.isConnected) {
        const end = shim.begin("image");
        for (const type of ["load", "error"]) addEventListener.call(image, type, end);
      }
      return call();
    });
    Object.defineProperty(HTMLImageElement.prototype, "src", source);
    shim.wrap(HTMLImageElement.prototype, "decode", (call) => (shim.ours ? call().catch(() => {}) : call()));
  },
);
