/** The dashboard's failures. Each is on show until the same kind of work succeeds. */

import { byId, showProblem } from "./common.js";

/** @type {Map<string, Error>} */
const failures = new Map();

/** @param {"action" | "loading"} kind @param {(...args: any[]) => unknown} work */
function reported(kind, work) {
  return async (/** @type {any[]} */ ...args) => {
    try {
      await work(...args);
      failures.delete(kind);
    } catch (error) {
      failures.set(kind, error);
    }
    showProblem(byId("problem"), failures.get("loading") ?? failures.get("action"));
  };
}

/** A handler for what the user asks. @param {(...args: any[]) => unknown} work */
export const action = (work) => reported("action", work);

/** A handler for what the page loads by itself, and tries again. @param {(...args: any[]) => unknown} work */
export const loading = (work) => reported("loading", work);

export const hasLoadingFailed = () => failures.has("loading");
