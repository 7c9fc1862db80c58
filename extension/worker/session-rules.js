/** Changes to the browser's network rules. None outlasts the browser's session. */

const rulesApi = chrome.declarativeNetRequest;
/** Rules outlive the worker that made them, so a new worker first removes them all. */
const cleared = rulesApi
  .getSessionRules()
  .then((stale) => rulesApi.updateSessionRules({ removeRuleIds: stale.map(({ id }) => id) }));
let nextId = 1;

/** Rules that are replaced together, in one step. */
export class RuleSet {
  /** @type {number[]} */
  #ids = [];
  #latest = "[]";
  #inForce = cleared;

  /** @param {object[]} rules @returns {Promise<void>} settles once they are in force */
  replace(rules) {
    const text = JSON.stringify(rules);
    if (text === this.#latest) return this.#inForce;
    this.#latest = text;
    const update = async () => {
      const addRules = rules.map((rule) => ({ ...rule, id: nextId++ }));
      try {
        await rulesApi.updateSessionRules({ removeRuleIds: this.#ids, addRules });
      } catch (error) {
        this.#latest = "";
        throw error;
      }
      this.#ids = addRules.map(({ id }) => id);
    };
    return (this.#inForce = this.#inForce.then(update, update));
  }
}

/** Keeps rules in force for as long as the work takes.
 * @template T @param {object[]} rules @param {() => Promise<T>} work @returns {Promise<T>} */
export async function withRules(rules, work) {
  const set = new RuleSet();
  await set.replace(rules);
  try {
    return await work();
  } finally {
    await set.replace([]);
  }
}

/** @param {URL} url @returns {string} a `urlFilter` for this address alone; rules see its fragment too */
export function exactly({ href }) {
  const url = Object.assign(new URL(href), { username: "", password: "" });
  return `|${url.href.replace(/[|^]/g, "*")}|`;
}
