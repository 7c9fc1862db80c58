/** A frame that is sent to a file made in the page saves it. No network rule sees a blob: or data: address. */
globalThis.web2mdParts.push(
  /** @param {import("./shared.js").Wake} wake */
  function files(wake) {
    /** Types that a frame shows. The page may need them intact, to run or to draw. */
    const SHOWN =
      /^(text\/(html|plain|css|vtt)|(text|application)\/(javascript|json|xml|xhtml\+xml)|image\/(png|jpeg|gif|webp|svg\+xml))?(;|$)/i;
    /** A frame shows this as a broken picture. Whatever else reads the blob gets the same bytes. */
    const INERT = "image/png";

    const create = URL.createObjectURL;
    wake.wrap(URL, "createObjectURL", (call, [blob]) => {
      // WebAssembly is compiled only under its own type.
      const isFile = wake.ours && blob instanceof Blob && !SHOWN.test(blob.type) && blob.type !== "application/wasm";
      return isFile ? create(blob.slice(0, blob.size, INERT)) : call();
    });

    const isDataFile = (/** @type {unknown} */ url) => wake.ours && !SHOWN.test(/^data:([^,]*)/i.exec(url)?.[1] ?? "");
    const src = Object.getOwnPropertyDescriptor(HTMLIFrameElement.prototype, "src");
    wake.wrap(src, "set", (call, [url]) => (isDataFile(url) ? undefined : call()));
    Object.defineProperty(HTMLIFrameElement.prototype, "src", src);
    wake.wrap(Element.prototype, "setAttribute", (call, [name, url], self) =>
      name === "src" && self instanceof HTMLIFrameElement && isDataFile(url) ? undefined : call(),
    );
  },
);
