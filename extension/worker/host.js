/** The link to the native host: connects, reconnects, and joins messages that come in pieces. */

import { showState } from "./badge.js";
import { BridgeError } from "./errors.js";
import { setLimits } from "./limits.js";

const HOST_NAME = "com.web2md.bridge";
const VERSION = chrome.runtime.getManifest().version;
const RETRY_ALARM = "reconnect";
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4_000;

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
/** The calls of the popup and the dashboard that await a reply. @type {Map<number, PromiseWithResolvers<object>>} */
const calls = new Map();
let lastCall = 0;

/** Call at the worker's top level, where Chrome requires waking events to be registered.
 * @param {HostListener} listener */
export function stayConnected(listener) {
  const profile = profileId();
  retry = async () => connect(listener, await profile);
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
  const answer = Promise.withResolvers();
  port.postMessage({ op: "call", id: ++lastCall, name, arguments: args });
  calls.set(lastCall, answer);
  return answer.promise;
}

/** @param {{id: number, result?: object, error?: {code: string, message: string}}} reply */
function settleCall({ id, result, error }) {
  if (error) calls.get(id)?.reject(new BridgeError(error.code, error.message));
  else calls.get(id)?.resolve(result);
  calls.delete(id);
}

/** @param {HostListener} listener @param {string} profile */
function connect(listener, profile) {
  if (port) return;
  clearTimeout(retryTimer);
  const link = (port = chrome.runtime.connectNative(HOST_NAME));
  const reply = (/** @type {object} */ message) => link === port && link.postMessage(message);
  let pieces = "";
  let hasHeard = false;
  let isOtherVersion = false;

  link.onMessage.addListener((message) => {
    // connectNative succeeds even with no host, so only a message proves the link.
    if (!hasHeard) console.log("[Web2MD] Connected to native host");
    hasHeard = true;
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
    showState(isOtherVersion ? "broken" : message.paused ? "paused" : "ready");
  });

  link.onDisconnect.addListener(() => {
    const diagnosis = diagnose(chrome.runtime.lastError?.message ?? "");
    if (diagnosis.message !== problem) console.warn(`[Web2MD] ${diagnosis.message}`);
    problem = diagnosis.message;
    port = null;
    showState("broken");
    for (const id of calls.keys()) settleCall({ id, error: diagnosis });
    listener.onDisconnect();
    retryTimer = setTimeout(retry, retryMs);
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  });

  link.postMessage({ op: "hello", version: VERSION, profile });
}

/** @param {string} reason Chrome's own words */
function diagnose(reason) {
  const run = "In the Web2MD Bridge folder (usually ~/.web2md), run: python3";
  if (reason.includes("not found")) {
    return { code: "host_missing", message: `Native host not installed. ${run} install.py` };
  }
  if (reason.includes("forbidden")) {
    const message = `Native host not installed for this extension. ${run} install.py ${chrome.runtime.id}`;
    return { code: "host_forbidden", message };
  }
  if (reason.includes("administrator")) {
    const message = `Native host blocked by policy. Ask your administrator to allow ${HOST_NAME}.`;
    return { code: "host_blocked", message };
  }
  const detail = reason && !reason.includes("has exited") ? ` (${reason})` : "";
  const message = `Native host has exited${detail}. Reconnecting. ${run} web2md_bridge.py doctor`;
  return { code: "host_exited", message };
}

/** @returns {Promise<string>} a random id that tells this browser profile from others */
async function profileId() {
  const stored = await chrome.storage.local.get("profile");
  if (stored.profile) return stored.profile;
  const profile = crypto.randomUUID();
  await chrome.storage.local.set({ profile });
  return profile;
}
