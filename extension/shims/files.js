/** Stops the download that starts when a page points a frame at a blob: or data: file, which no network rule sees. */
globalThis.web2mdParts.push(
  /** @param {import("./shared.js").Shim} shim */
  function files(shim) {
    /** Types that a frame shows. The page may need them intact, to run or to draw. */
    const SHOWN =
      /^(text\/(html|plain|css|vtt)|(text|application)\/(javascript|json|xml|xhtml\+xml)|image\/(png|jpeg|gif|webp|svg\+xml))?(;|$)/i;
    /** A frame shows this as a broken picture. Whatever else reads the blob gets the same bytes. */
    const INERT = "image/png";

    const create = URL.createObjectURL;
    shim.wrap(URL, "createObjectURL", (call, [blob]) => {
      // WebAssembly is compiled only under its own type.
      const isFile = shim.ours && blob instanceof Blob && !SHOWN.test(blob.type) && blob.type !== "application/wasm";
      return isFile ? create(blob.slice(0, blob.size, INERT)) : call();
    });

    /** @param {unknown[]} args of a call @param {number} index of the address among them */
    function disarm(args, index) {
      if (shim.ours && !SHOWN.test(/^data:([^,]*)/i.exec(args[index])?.[1] ?? "")) args[index] = `data:${INERT},`;
    }
    const src = Object.getOwnPropertyDescriptor(HTMLIFrameElement.prototype, "src");
    shim.before(src, "set", (args) => disarm(args, 0));
    Object.defineProperty(HTMLIFrameElement.prototype, "src", src);
    shim.before(Element.prototype, "setAttribute", (args, self) => args[0] === "src" && self instanceof HTMLIFrameElement && disarm(args, 1));
  },
);
