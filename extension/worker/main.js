/** The service worker: answers the requests of docs/protocol.md. */

import { fetchPastChallenge } from "./challenge.js";
import { BridgeError, tooLarge } from "./errors.js";
import { Guard, Stopped } from "./guard.js";
import { stayConnected, VERSION } from "./host.js";
import { lastUse, locateTab, lookAtTab } from "./open-tab.js";
import { servePages } from "./panel.js";
import { withPictures } from "./pictures.js";
import { render } from "./render.js";
import { closeIdleTabs } from "./tabs.js";

/** @type {Map<string, (request: any, signal: AbortSignal) => Promise<object>>} */
const OPERATIONS = new Map([
  ["ping", async () => ({ version: VERSION })],
  [
    "fetch",
    async (request, signal) => {
      const response = await fetchPastChallenge(request, new Guard(request.guard, request.fence), signal);
      // A picture is wanted only in its scaled form.
      return request.pictures ? { ...(await withPictures(response)), base64: "" } : response;
    },
  ],
  ["render", (request, signal) => render(request, new Guard(request.guard, request.fence), signal).then(withPictures)],
  ["focus", lastUse],
  ["locate", locateTab],
  ["look", (request) => lookAtTab(request, new Guard(request.guard))],
]);

/** @type {Map<unknown, AbortController>} */
const running = new Map();

/** @param {{id: unknown, op: string}} request @param {(message: object) => void} reply */
async function onRequest(request, reply) {
  const { id, op } = request;
  if (op === "cancel") return running.get(id)?.abort();
  const controller = new AbortController();
  running.set(id, controller);
  const answer = await perform(request, controller.signal).then(
    (result) => ({ id, result }),
    (error) => failure(id, error),
  );
  if (running.get(id) === controller) running.delete(id);
  if (controller.signal.aborted) return;
  try {
    reply(answer);
  } catch {
    reply(failure(id, tooLarge())); // escaping took it past Chrome's limit on a message
  }
}

/** @param {{op: string}} request @param {AbortSignal} signal */
async function perform(request, signal) {
  const operation = OPERATIONS.get(request.op);
  if (!operation) throw new BridgeError("version_mismatch", `the extension has no operation "${request.op}"`);
  return operation(request, signal);
}

/** @param {unknown} id @param {Error} error */
function failure(id, error) {
  if (error instanceof Stopped) return { id, result: { stopped: error.origin } };
  const { code, step } = error instanceof BridgeError ? error : { code: "internal_error" };
  return { id, error: { code, cause: error.message, step } };
}

function onDisconnect() {
  for (const controller of running.values()) controller.abort();
  closeIdleTabs();
}

console.log("[Web2MD] Service worker started");
stayConnected({ onRequest, onDisconnect });
servePages();
