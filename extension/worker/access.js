/** The user can narrow the sites that an extension may touch. The browser then fails without saying why. */

import { BridgeError } from "./errors.js";

/** @param {string} url */
export async function requireAccess(url) {
  const { protocol, hostname, host } = new URL(url);
  const port = new URL(url).port || (protocol === "https:" ? 443 : 80);
  if (await chrome.permissions.contains({ origins: [`${protocol}//${hostname}:${port}/*`] })) return;
  throw new BridgeError("site_access", `the extension's site access, set in the browser, leaves out ${host}`);
}
