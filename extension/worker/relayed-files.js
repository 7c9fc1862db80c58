import { exactly, RuleSet } from "./session-rules.js";
import { fileRules } from "./setup.js";

/**
 * A site's service worker fetches pages outside any tab, where the rules of our tabs do not reach.
 * This keeps such a fetch of the URL that one tab is going to from becoming a download.
 */
export class RelayGuard {
  #rules = new RuleSet();
  #address = "";
  #onFile = () => {};

  #listener = (/** @type {chrome.webRequest.WebResponseErrorDetails} */ { url, error }) => {
    if (url.split("#")[0] === this.#address && error === "net::ERR_BLOCKED_BY_CLIENT") this.#onFile();
  };

  constructor() {
    chrome.webRequest.onErrorOccurred.addListener(this.#listener, {
      urls: ["<all_urls>"],
      tabId: chrome.tabs.TAB_ID_NONE,
    });
  }

  /** @param {URL} url @param {() => void} onFile called if it turns out to be a file */
  aim(url, onFile) {
    this.#address = url.origin + url.pathname + url.search;
    this.#onFile = onFile;
    const scope = { urlFilter: exactly(url), tabIds: [chrome.tabs.TAB_ID_NONE] };
    const rules = fileRules(["xmlhttprequest"]);
    return this.#rules.replace(rules.map((rule) => ({ ...rule, condition: { ...rule.condition, ...scope } })));
  }

  /** Our own fetch of the file must wait for this, or it would be stopped too. */
  stop() {
    chrome.webRequest.onErrorOccurred.removeListener(this.#listener);
    return this.#rules.replace([]);
  }
}
