/** Takes the calls of the popup and the dashboard, and passes them to the host. */

import { callHost } from "./host.js";

/** Call at the worker's top level. */
export function servePages() {
  chrome.runtime.onMessage.addListener((message, sender, respond) => {
    // A content script has our id too, but the origin of the site that it runs in.
    if (sender.origin !== location.origin || !sender.url?.startsWith(chrome.runtime.getURL("ui/"))) return false;
    callHost(message.name, message.args).then(
      (result) => respond({ result }),
      (error) => respond({ error: { code: error.code ?? "internal_error", message: error.message } }),
    );
    return true;
  });
}
