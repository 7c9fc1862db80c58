/** The popup: the state of the chain, the pause switch, and "Convert this page". */

import { byId, call, copy, download, element, reporting, say, showProblem, translatePage } from "./common.js";

const POLL_MS = 400;
/** Poll more slowly while the link is down, since each try starts a host process. */
const BROKEN_POLL_MS = 2000;
const SILENCE_MS = 8000;
const LISTED_URLS = 4;

/** Counts clicks on the pause switch, so that a status requested before a click cannot move the switch back. */
let switches = 0;

async function poll() {
  const before = switches;
  const silence = setTimeout(showBroken, SILENCE_MS, { code: "host_silent" });
  try {
    const status = await call("status");
    if (status.version !== status.extension) showBroken({ code: "host_version" });
    else if (before === switches) showStatus(status);
  } catch (error) {
    showBroken(error);
  }
  clearTimeout(silence);
  setTimeout(poll, byId("broken").hidden ? POLL_MS : BROKEN_POLL_MS);
}

/** @param {"ready" | "paused" | "broken"} state */
function showState(state) {
  if (document.body.dataset.state === state) return;
  document.body.dataset.state = state;
  byId("state").textContent = say(`state_${state}`);
  byId("agents").hidden = byId("convert").hidden = byId("whole").hidden = byId("facts").hidden = state === "broken";
}

/** @param {{code?: string, message?: string}} error */
function showBroken(error) {
  showState("broken");
  showProblem(byId("broken"), error);
}

/** @param {{paused: boolean, port: number, profile: string, reading: string[], crawls?: Record<string, number>}} status */
function showStatus({ paused, port, profile, reading, crawls = {} }) {
  // Settings that cannot be read fail every tool call, though the link is up.
  if (!["ready", "paused"].includes(document.body.dataset.state)) reporting(() => call("overview"))();
  showState(paused ? "paused" : "ready");
  showProblem(byId("broken"), null);
  byId("pause").checked = paused;
  const facts = `${say("port")} ${port} · ${say("profile")} ${profile}`;
  if (byId("facts").textContent !== facts) byId("facts").textContent = facts;

  // A crawl is one line, in place of the pages that it has open.
  const roots = Object.keys(crawls);
  const urls = [...new Set([...roots, ...reading.filter((url) => !roots.some((root) => url.startsWith(root)))])];
  const count = (/** @type {string} */ url) => (url in crawls ? `${say("crawling", String(crawls[url]))} ` : "");
  const lines = urls
    .slice(0, LISTED_URLS)
    .map((url) => element("li", { title: url }, count(url) + url.replace(/^\w+:\/\//, "")));
  const rest = urls.length ? urls.length > LISTED_URLS && "reading_more" : "reading_nothing";
  if (rest) lines.push(element("li", { className: "quiet" }, say(rest, urls.length - LISTED_URLS)));
  const text = lines.map((line) => line.textContent).join("");
  if (byId("reading").textContent !== text) byId("reading").replaceChildren(...lines);
}

async function convert() {
  const button = byId("convert");
  button.disabled = byId("result").hidden = true;
  button.textContent = say("converting");
  showProblem(byId("problem"), null);
  try {
    const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
    showResult(await call("convert", { tabId: tab.id, full: byId("full").checked }));
  } finally {
    button.disabled = false;
    button.textContent = say("convert");
    if (byId("result").hidden) button.focus(); // disabling it took the focus away
  }
}

/** @param {{id: string, title: string, words: number, text: string, stored: boolean, denied: boolean, warnings: string[]}} page */
function showResult({ id, title, words, text, stored, denied, warnings }) {
  byId("result-title").textContent = title;
  byId("result-facts").textContent = `${say("words", words)} · ${say(stored ? "saved_as" : "not_saved", id)}`;
  byId("result-denied").hidden = !denied;
  byId("result-warnings").textContent = warnings.join(" ");
  byId("copy").onclick = reporting(() => copy(byId("copy"), text));
  byId("download").onclick = reporting(() => download(id));
  byId("result").hidden = false;
  byId("copy").focus();
}

translatePage();
byId("convert").onclick = reporting(convert);
byId("history").onclick = () => chrome.runtime.openOptionsPage();
byId("pause").onchange = reporting(async () => {
  switches++;
  showStatus(await call("pause", { paused: byId("pause").checked }));
});
poll();
