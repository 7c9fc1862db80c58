/** The popup: the state of the chain, the pause switch, and "Convert this page". */

import { readableAddress, shortAddresses } from "./addresses.js";
import { byId, call, copy, download, element, reporting, say, showProblem, translatePage } from "./common.js";
import { isLack, wordNote } from "./wording.js";

const POLL_MS = 400;
/** For what costs more: each try of a broken link starts a host process, and an overview opens the history. */
const SLOW_POLL_MS = 2000;
const LISTED_URLS = 4;
const LETTERS_A_LINE = 44;
const OTHER_VERSION = { code: "host_version" };
/** From the file, since the worker and its host go on as they were after an upgrade, until the extension is reloaded. */
const installedVersion = fetch("/manifest.json").then(async (response) => (await response.json()).version);

/** Moves of the pause switch that are under way. Until they end, it shows the user's choice. */
let switching = 0;

async function poll() {
  try {
    const status = await call("status");
    if (status.version === status.extension && status.version === (await installedVersion)) showStatus(status);
    else showBroken(OTHER_VERSION);
  } catch (error) {
    showBroken(error);
  }
  setTimeout(poll, byId("broken").hidden ? POLL_MS : SLOW_POLL_MS);
}

/** Settings that cannot be read fail every tool call, though the link is up. */
async function watchFiles() {
  const fault = await Promise.all([call("settings"), call("overview")]).then(
    () => null,
    (error) => (error.repair ? null : error),
  );
  // A conversion that failed for this reason says the same, and must go when this does.
  if (byId("problem").dataset.code === "invalid_settings") showProblem(byId("problem"), null);
  showProblem(byId("files"), fault);
  setTimeout(watchFiles, SLOW_POLL_MS);
}

/** @param {"ready" | "paused" | "broken"} state */
function showState(state) {
  if (document.body.dataset.state === state) return;
  document.body.dataset.state = state;
  byId("state").textContent = say(`state_${state}`);
  byId("agents").hidden = byId("convert").hidden = byId("whole").hidden = byId("facts").hidden = state === "broken";
}

/** @param {import("./common.js").Failure} error */
function showBroken(error) {
  showState("broken");
  showProblem(byId("broken"), error);
}

/** The worker keeps the switch's position, so that it shows and moves with no host. */
async function showPause() {
  const { pause = {} } = await chrome.storage.local.get("pause");
  if (switching) return;
  byId("pause").checked = Boolean(pause.paused);
  byId("pause-owed").textContent = pause.owedSince ? say(pause.paused ? "pause_owed" : "resume_owed") : "";
}

async function switchPause() {
  switching++;
  showProblem(byId("problem"), null);
  try {
    await call("pause", { paused: byId("pause").checked });
  } finally {
    switching--;
    showPause();
  }
}

/** @param {{paused: boolean, port: number, profile: string, reading: string[], crawls?: Record<string, number>, tab?: string}} status */
function showStatus({ paused, port, profile, reading, crawls = {}, tab }) {
  showState(paused ? "paused" : "ready");
  showProblem(byId("broken"), null);
  const facts = `${say("port")} ${port} · ${say("profile")} ${profile}`;
  if (byId("facts").textContent !== facts) byId("facts").textContent = facts;

  // A crawl is one line, in place of the pages that it has open.
  const roots = Object.keys(crawls);
  const others = reading.filter((url) => !roots.some((root) => url.startsWith(root)));
  const urls = [...new Set([tab, ...roots, ...others].filter(Boolean))];
  const lines = shortAddresses(urls.slice(0, LISTED_URLS), LETTERS_A_LINE).map((short, at) => {
    const url = urls[at];
    const kind = url in crawls ? say("crawling", crawls[url]) : url === tab && say("your_tab");
    return element("li", { title: readableAddress(url) }, short, kind && element("small", { className: "quiet" }, ` ${kind}`));
  });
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
  byId("result-title").textContent = readableAddress(title); // a page with no title goes by its address
  byId("result-facts").textContent = `${say("words", words)} · ${say(stored ? "saved_as" : "not_saved", id)}`;
  byId("result-denied").hidden = !denied;
  const notes = warnings.map((note) => element("li", { className: isLack(note) ? "lack" : "quiet" }, wordNote(note)));
  byId("result-warnings").replaceChildren(...notes);
  byId("copy").onclick = reporting(() => copy(byId("copy"), text));
  byId("download").onclick = reporting(() => download(id));
  byId("result").hidden = false;
  byId("copy").focus();
}

translatePage();
byId("convert").onclick = reporting(convert);
byId("history").onclick = () => chrome.runtime.openOptionsPage();
byId("pause").onchange = reporting(switchPause);
chrome.storage.local.onChanged.addListener(showPause);
showPause();
poll();
watchFiles();
