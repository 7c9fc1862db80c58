/** Network rules that last for one request. The standing rules of setup.js have the low ids. */

let nextId = 1000;

export const newRuleId = () => nextId++;

/** Keeps a rule in force for as long as the work takes.
 * @template T @param {object} rule @param {() => Promise<T>} work @returns {Promise<T>} */
export async function withRule(rule, work) {
  const id = newRuleId();
  await chrome.declarativeNetRequest.updateSessionRules({ addRules: [{ ...rule, id }] });
  try {
    return await work();
  } finally {
    await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: [id] });
  }
}

/** @param {URL} url @returns {string} a `urlFilter` for this address alone */
export const exactly = ({ origin, pathname, search }) => `|${(origin + pathname + search).replace(/[|^]/g, "*")}|`;
