function startAgent() {
  const port = chrome.runtime.connect({ name: "page" });
  addEventListener("load", async () => {
    const cell = new Int32Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer);
    await Atomics.waitAsync(cell, 0, 0, 300).value;
    const status = performance.getEntriesByType("navigation")[0].responseStatus;
    port.postMessage({ op: "page", url: location.href, status, html: document.documentElement.outerHTML.toWellFormed(), notes: [], finished: true });
  });
}
if (window.name === "web2md") startAgent();
