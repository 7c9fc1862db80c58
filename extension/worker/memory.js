/** What earlier pages showed to be not worth waiting for. It lasts only as long as the worker. */

/**
 * @typedef {object} Lessons what one page showed
 * @property {string[]} idleScripts other sites' scripts that ran and added no text
 * @property {string[]} longPolls endpoints that had a full wait, and did not answer
 * @property {string[]} answered endpoints that were taken for long polls, and have now answered
 */

const MAX_ENTRIES = 200;
/** An endpoint may only have been down, so in time it gets another full wait. */
const LONG_POLL_MS = 30 * 60_000;

/** @type {Set<string>} */
const idleScripts = new Set();
/** By origin and endpoint, so that no site's pages can affect another's.
 * @type {Map<string, {origin: string, endpoint: string, until: number}>} */
const longPolls = new Map();

/** @param {string} origin of the page about to be read @returns {{idleScripts: string[], longPolls: string[]}} */
export function recall(origin, now = Date.now()) {
  const known = [...longPolls.values()].filter((poll) => poll.origin === origin && now < poll.until);
  return { idleScripts: [...idleScripts], longPolls: known.map(({ endpoint }) => endpoint) };
}

/** @param {string} origin of the page that was read @param {Lessons} lessons */
export function remember(origin, lessons, now = Date.now()) {
  for (const script of lessons.idleScripts) idleScripts.add(script);
  for (const endpoint of lessons.answered) longPolls.delete(`${origin} ${endpoint}`);
  for (const endpoint of lessons.longPolls) {
    longPolls.set(`${origin} ${endpoint}`, { origin, endpoint, until: now + LONG_POLL_MS });
  }
  for (const entries of [idleScripts, longPolls]) {
    for (const oldest of [...entries.keys()].slice(0, -MAX_ENTRIES)) entries.delete(oldest);
  }
}
