/** Takes the calls of the popup and the dashboard, and passes them to the host. */

import { callHost, switchPause } from "./host.js";
import { repairOf } from "./repair.js";

/** Call at the worker's top level. */
export function servePages() {
  chrome.runtime.onMessage.addListener((message, sender, respond) => {
    // A content script has our id too, but the origin of the site that it runs in.
    if (sender.origin !== location.origin || !sender.url?.startsWith(chrome.runtime.getURL("ui/"))) return false;
    (message.name === "pause" ? switchPause(message.args.paused) : callHost(message.name, message.args)).then(
      (result) => respond({ result }),
      async (error) => {
        const code = typeof error.code === "string" ? error.code : "internal_error";
        respond({ error: { code, message: error.message, cause: error.cause, repair: await repairOf(code) } });
      },
    );
    return true;
  });
}
