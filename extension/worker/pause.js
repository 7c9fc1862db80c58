/** The pause switch as this profile last knew it. The switch itself is a file, which only a host can write. */

/** `owedSince` is when the user moved it, in seconds, for as long as no host has been told.
 * @typedef {{paused: boolean, owedSince?: number}} Pause */

/** @returns {Promise<Pause>} */
export async function knownPause() {
  return (await chrome.storage.local.get("pause")).pause ?? { paused: false };
}

/** @param {(old: Pause) => Pause} change @returns {Promise<Pause>} */
const update = (change) =>
  navigator.locks.request("pause", async () => {
    const pause = change(await knownPause());
    await chrome.storage.local.set({ pause });
    return pause;
  });

/** @param {boolean} paused as the host reports it */
export const notePause = (paused) => update((old) => (old.owedSince ? old : { paused }));

/** @param {boolean} paused as the user has just set it */
export const owePause = (paused) => update(() => ({ paused, owedSince: Date.now() / 1000 }));

/** Tells a host of the user's choice, if that is still owed. It stays owed if no host answers.
 * @param {Pause} pause @param {(args: {paused: boolean, at: number}) => Promise<{paused: boolean}>} tell */
export async function deliverPause({ paused, owedSince }, tell) {
  if (!owedSince) return;
  const status = await tell({ paused, at: owedSince });
  await update((old) => (old.owedSince === owedSince ? { paused: status.paused } : old));
}
