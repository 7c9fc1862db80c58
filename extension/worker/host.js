/** The link to the native host: connects, reconnects, and joins messages that come in pieces. */

import { showState } from "./badge.js";
import { BridgeError } from "./errors.js";
import { setLimits } from "./limits.js";
import { deliverPause, knownPause, notePause, owePause } from "./pause.js";
import { diagnose, HOST_NAME } from "./repair.js";

/** Not the manifest's: after an upgrade, the browser can run a stored worker beside the new files. */
export const VERSION = "0.2.0";
const RETRY_ALARM = "reconnect";
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4_000;
const BEAT_MS = 2_000;
/** Counted, not timed, so that a computer's sleep is not taken for the host's silence. */
const MOST_SILENT_BEATS = 4;
const SILENT = { code: "host_silent", message: "Native host does not answer." };
/** A silent host may only be busy, and still carries these out. To report that they failed would be false. */
const WORK = ["convert", "export", "delete", "delete_crawl", "clear", "set_history"];

/**
 * @typedef {object} HostListener
 * @property {(request: any, reply: (message: object) => void) => void} onRequest
 * @property {() => void} onDisconnect
 */

/** @type {chrome.runtime.Port | null} */
let port = null;
let retryMs = FIRST_RETRY_MS;
let retryTimer = 0;
/** Why the link is down, or "" while it is up. */
let problem = "";
/** Connects, unless the link is up. @type {() => Promise<void>} */
let retry;
/** The calls of the popup and the dashboard that await a reply.
 * @type {Map<number, PromiseWithResolvers<object> & {name: string}>} */
const calls = new Map();
let lastCall = 0;
/** Beats since the host last said anything. */
let silentBeats = 0;

/** Call at the worker's top level, where Chrome requires waking events to be registered.
 * @param {HostListener} listener */
export function stayConnected(listener) {
  const profile = profileId();
  retry = async () => connect(listener, await profile, await knownPause());
  // Timers die with an idle worker; these events start it again.
  chrome.runtime.onStartup.addListener(retry);
  chrome.runtime.onInstalled.addListener(retry);
  chrome.alarms.onAlarm.addListener(retry);
  chrome.alarms.create(RETRY_ALARM, { periodInMinutes: 0.5 });
  retry();
}

/** Asks the host, starting it if need be. With no host, this fails with the diagnosis.
 * @param {string} name @param {object} args @returns {Promise<object>} */
export async function callHost(name, args) {
  await retry();
  if (silentBeats > MOST_SILENT_BEATS) throw new BridgeError(SILENT.code, SILENT.message);
  return post(name, args);
}

/** Moves the pause switch through a host started for that alone, which works even if the usual one hangs.
 * If none can start, the choice waits for the next host that answers. @param {boolean} paused */
export async function switchPause(paused) {
  let refusal;
  await deliverPause(await owePause(paused), async (args) => {
    const call = { op: "call", id: 0, name: "pause", arguments: args };
    const { result, error } = await chrome.runtime.sendNativeMessage(HOST_NAME, call);
    refusal = error;
    return result ?? { paused: !paused };
  }).catch(payPause);
  if (refusal) throw failureOf(refusal);
}

/** A failure leaves the choice owed, and the popup says so. */
const payPause = async () => deliverPause(await knownPause(), (args) => callHost("pause", args)).catch(() => {});

/** @param {string} name @param {object} args @returns {Promise<any>} */
function post(name, args) {
  const answer = Promise.withResolvers();
  port.postMessage({ op: "call", id: ++lastCall, name, arguments: args });
  calls.set(lastCall, { ...answer, name });
  return answer.promise;
}

/** @param {{code: string, message: string, cause?: string}} error */
const failureOf = ({ code, message, cause }) => Object.assign(new BridgeError(code, message), { cause });

/** @param {{id: number, result?: object, error?: {code: string, message: string}}} reply */
function settleCall({ id, result, error }) {
  if (error) calls.get(id)?.reject(failureOf(error));
  else calls.get(id)?.resolve(result);
  calls.delete(id);
}

/** @param {{code: string, message: string}} error */
function showBroken(error) {
  showState("broken");
  for (const [id, { name }] of calls) if (error !== SILENT || !WORK.includes(name)) settleCall({ id, error });
}

/** An open link proves nothing, since a host that hangs keeps it open. */
function beat() {
  if (++silentBeats === 1) post("status", {}).catch(() => {});
  if (silentBeats > MOST_SILENT_BEATS) showBroken(SILENT);
}

/** @param {HostListener} listener @param {string} profile @param {import("./pause.js").Pause} pause */
function connect(listener, profile, pause) {
  if (port) return;
  clearTimeout(retryTimer);
  const link = (port = chrome.runtime.connectNative(HOST_NAME));
  const reply = (/** @type {object} */ message) => link === port && link.postMessage(message);
  let pieces = "";
  let hasHeard = false;
  let isOtherVersion = false;
  let isPaused = false;
  const showLink = () => showState(isOtherVersion ? "broken" : isPaused ? "paused" : "ready");
  const heart = setInterval(beat, BEAT_MS);

  link.onMessage.addListener((message) => {
    // connectNative succeeds even with no host, so only a message proves the link.
    if (!hasHeard) console.log("[Web2MD] Connected to native host");
    hasHeard = true;
    const wasSilent = silentBeats > MOST_SILENT_BEATS;
    silentBeats = 0;
    if (wasSilent) {
      showLink();
      payPause();
    }
    if (message.op === "piece") {
      pieces += message.text;
      if (!message.last) return;
      message = JSON.parse(pieces);
      pieces = "";
    }
    if (!message.op) return settleCall(message);
    if (message.op !== "ready" && message.op !== "paused") return listener.onRequest(message, reply);
    if (message.op === "ready") {
      console.log(`[Web2MD] Native host TCP relay ready on port ${message.port}`);
      setLimits(message);
      isOtherVersion = message.version !== VERSION;
      retryMs = FIRST_RETRY_MS;
      problem = "";
    }
    isPaused = message.paused;
    notePause(isPaused);
    showLink();
  });

  link.onDisconnect.addListener(() => {
    const diagnosis = diagnose(chrome.runtime.lastError?.message ?? "");
    if (diagnosis.message !== problem) console.warn(`[Web2MD] ${diagnosis.message}`);
    problem = diagnosis.message;
    port = null;
    clearInterval(heart);
    silentBeats = 0;
    showBroken(diagnosis);
    listener.onDisconnect();
    retryTimer = setTimeout(retry, retryMs);
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  });

  // The host serves nobody until it is greeted, so a pause that is owed goes first.
  deliverPause(pause, (args) => post("pause", args)).catch(() => {});
  link.postMessage({ op: "hello", version: VERSION, profile });
}

/** @returns {Promise<string>} a random id that tells this browser profile from others */
async function profileId() {
  const stored = await chrome.storage.local.get("profile");
  if (stored.profile) return stored.profile;
  const profile = crypto.randomUUID();
  await chrome.storage.local.set({ profile });
  return profile;
}
