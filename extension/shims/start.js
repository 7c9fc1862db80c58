/** Installs the parts if page/activity.js asks. In any other tab, this leaves the page as it was. */
{
  const parts = globalThis.web2mdParts;
  delete globalThis.web2mdParts;

  const install = () => {
    const wake = /** @type {import("./shared.js").Wake} */ ({});
    for (const part of parts) part(wake);
    wake.hear("sleep", () => (wake.awake = false));
    wake.hear("leave", () => (wake.awake = wake.ours = false));
  };
  // Chrome does not promise which world's scripts run first.
  performance.addEventListener("web2md:start", install, { once: true });
  performance.dispatchEvent(new CustomEvent("web2md:ready"));
}
