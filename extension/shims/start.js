/** Installs the parts if readiness/activity.js asks. In any other tab, this leaves the page as it was. */
{
  const parts = globalThis.web2mdParts;
  delete globalThis.web2mdParts;

  const install = () => {
    const shim = /** @type {import("./shared.js").Shim} */ ({});
    for (const part of parts) part(shim);
    shim.hear("sleep", () => (shim.awake = false));
    shim.hear("leave", () => (shim.awake = shim.ours = false));
  };
  // Chrome does not promise which world's scripts run first.
  performance.addEventListener("web2md:start", install, { once: true });
  performance.dispatchEvent(new CustomEvent("web2md:ready"));
}
